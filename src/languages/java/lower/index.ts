/** Lowers Java. A file is a module whose value is its class, and whose top level is that class's static initialiser. */
import path from "node:path";
import { FRAMEWORK_START, TOOL } from "../../../catalog/java/frameworks.js";
import { COMMAND_LINE, START } from "../../../catalog/java/runtime.js";
import { Builder } from "../../../ir/builder.js";
import { directivesOf } from "../../../ir/directives.js";
import type { Lowered } from "../../../ir/emitter.js";
import { global, member, positional, UNKNOWN } from "../../../ir/expressions.js";
import type { Expression, Semantics } from "../../../ir/ir.js";
import { findJavaComments, withoutJavaComments } from "../../../tree-sitter/comments.js";
import type { Node, SyntaxTree } from "../../../tree-sitter/nodes.js";
import { JavaFile } from "../file.js";
import { declarationsOf, hasModifier, isAnnotated, nameOf, TYPE_DECLARATION } from "../syntax.js";
import { bodiesIn, completeClasses, createClasses } from "./classes.js";
import { Lowering } from "./lowering.js";

export const SEMANTICS: Semantics = {
  passesSelf: false,
  hasUndefined: false,
  isEmptyFalse: false,
  hasOverloads: true,
  hasSubmodules: false,
  hasFunctionalInterfaces: true,
};

const HOLDER: Expression = { kind: "module", part: "holder" };

/** Returns nothing if a syntax error has swallowed the place where the file starts serving. */
export function lower(file: string, tree: SyntaxTree): Lowered | undefined {
  const { text, root } = tree;
  const builder = new Builder(directivesOf(text, () => findJavaComments(text)));
  const lowering = new Lowering(builder, new JavaFile(tree));
  const declarations = declarationsOf(root);
  const types = declarations.filter(({ type }) => TYPE_DECLARATION.test(type));
  // Methods outside any class make the file itself a class.
  const isCompact = declarations.some(({ type }) => type === "method_declaration");
  const bodies = isCompact ? bodiesIn(root) : types.flatMap((type) => bodiesIn(type.get("body")));
  const members = bodies.flatMap(declarationsOf);
  const named = types.find((type) => nameOf(type) === path.basename(file, ".java")) ?? types[0];
  const own = isCompact ? root : named?.get("body");

  if (members.some((member) => isAnnotated(member, TOOL))) builder.call(undefined, global(FRAMEWORK_START), []);
  // A base class that names this one while it loads is told when there is more to know.
  builder.store(HOLDER, "exports", UNKNOWN);
  createClasses(lowering, bodies);
  if (own) builder.store(HOLDER, "exports", lowering.classOf(own));
  completeClasses(lowering, bodies);
  callMains(lowering, members.filter(isMain));

  const lowered = builder.finish();
  return tree.hasError && hidesStart(text, lowered) ? undefined : lowered;
}

function isMain(declaration: Node): boolean {
  return declaration.type === "method_declaration" && nameOf(declaration) === "main";
}

/** The calls stand just past the end of the text. */
function callMains(lowering: Lowering, mains: readonly Node[]): void {
  if (mains.length === 0) return;
  const { builder, file } = lowering;
  const range = [file.tree.text.length, file.tree.text.length + 1] as const;
  const call = (main: Node): void => {
    const type = lowering.classOf(file.scopes.of(main).owner.node);
    const owner = hasModifier(main, "static") ? type : builder.call(range, type, [], { form: "new" });
    builder.call(range, member(owner, "main"), positional(global(COMMAND_LINE)));
  };
  const cases = mains.map((main, index) => ({
    range,
    test: index > 0 ? () => UNKNOWN : undefined,
    lower: () => call(main),
  }));
  builder.if(-1, () => ({ kind: "module", part: "is-main" }), -1, { range, lower: () => builder.switch(cases, false) });
}

function hidesStart(text: string, { module, positions }: Lowered): boolean {
  const isCall = ({ index: offset }: RegExpExecArray): boolean => {
    const { code, index } = positions.pointAt(offset);
    return module.functions[code]?.instructions[index]?.kind === "call";
  };
  return START.test(withoutJavaComments(text)) && ![...text.matchAll(new RegExp(START, "g"))].some(isCall);
}
