/** Lowers Java. A file is a module whose value is its class, and whose top level is that class's static initialiser. */
import path from "node:path";
import { TOOL } from "../../../catalog/jvm/frameworks.js";
import { START } from "../../../catalog/jvm/runtime.js";
import { Builder } from "../../../ir/builder.js";
import { directivesOf } from "../../../ir/directives.js";
import type { Lowered } from "../../../ir/emitter.js";
import { UNKNOWN } from "../../../ir/expressions.js";
import { findJavaComments, withoutJavaComments } from "../../../tree-sitter/comments.js";
import type { Node, SyntaxTree } from "../../../tree-sitter/nodes.js";
import { hidesStart } from "../../jvm/lowering.js";
import type { Outline } from "../../jvm/outline.js";
import { JavaFile } from "../file.js";
import { declarationsOf, hasModifier, isAnnotated, nameOf, TYPE_DECLARATION } from "../syntax.js";
import { bodiesIn, completeClasses, createClasses } from "./classes.js";
import { Lowering } from "./lowering.js";

export function lower(file: string, tree: SyntaxTree, outline: Outline): Lowered | undefined {
  const { text, root } = tree;
  const builder = new Builder(directivesOf(text, () => findJavaComments(text)));
  const lowering = new Lowering(builder, file, outline, new JavaFile(tree));
  const declarations = declarationsOf(root);
  const types = declarations.filter(({ type }) => TYPE_DECLARATION.test(type));
  // Methods outside any class make the file itself a class.
  const isCompact = declarations.some(({ type }) => type === "method_declaration");
  const bodies = isCompact ? bodiesIn(root) : types.flatMap((type) => bodiesIn(type.get("body")));
  const members = bodies.flatMap(declarationsOf);
  const named = types.find((type) => nameOf(type) === path.basename(file, ".java")) ?? types[0];
  const own = isCompact ? root : named?.get("body");

  if (members.some((member) => isAnnotated(member, TOOL))) lowering.startFramework();
  // A base class that names this one while it loads is told when there is more to know.
  lowering.export(UNKNOWN);
  createClasses(lowering, bodies);
  if (own) lowering.export(lowering.classOf(own));
  completeClasses(lowering, bodies);
  lowering.callMain(
    text,
    members.filter(isMain).map((main) => (range) => {
      const type = lowering.classOf(lowering.file.scopes.of(main).owner.node);
      return hasModifier(main, "static") ? type : builder.call(range, type, [], { form: "new" });
    }),
  );

  const lowered = builder.finish();
  return tree.hasError && START.test(withoutJavaComments(text)) && hidesStart(text, START, lowered)
    ? undefined
    : lowered;
}

function isMain(declaration: Node): boolean {
  return declaration.type === "method_declaration" && nameOf(declaration) === "main";
}
