/** Lowers Kotlin. A file's value is the class that Java knows as `NameKt`, and the file's other classes are members of it. */
import { TOOL } from "../../../catalog/jvm/frameworks.js";
import { START } from "../../../catalog/kotlin/runtime.js";
import { Builder } from "../../../ir/builder.js";
import { directivesOf } from "../../../ir/directives.js";
import type { Lowered } from "../../../ir/emitter.js";
import { findKotlinComments } from "../../../tree-sitter/comments.js";
import { hidesStart } from "../../jvm/lowering.js";
import type { Outline } from "../../jvm/outline.js";
import type { KotlinFile } from "../file.js";
import { facadeOf } from "../head.js";
import { kindOf } from "../syntax.js";
import { classesIn, completeClasses, createClasses } from "./classes.js";
import { isStatic, Lowering } from "./lowering.js";

export function lower(path: string, file: KotlinFile, outline: Outline): Lowered | undefined {
  const { text, code, root, annotations, hasError } = file.tree;
  const directives = [...directivesOf(text, () => findKotlinComments(text))];
  // An annotation is no part of the declaration after it.
  const builder = new Builder(new Map(directives.map(([at, kind]) => [at + code.slice(at).search(/\S/), kind])));
  const lowering = new Lowering(builder, path, outline, file);
  const classes = classesIn(root);

  if (annotations.some(({ name }) => TOOL.test(name))) lowering.startFramework();
  createClasses(lowering, [root]);
  lowering.export(lowering.classOf(root));
  builder.store(lowering.classOf(root), facadeOf(text, path), lowering.classOf(root), true);
  createClasses(lowering, classes.slice(0, -1));
  completeClasses(lowering, classes);
  const programs = classes.filter(
    (owner) =>
      (isStatic(owner) || owner.type === "object_declaration") &&
      file.declaredIn(owner, "main").some((each) => kindOf(each) === "function"),
  );
  lowering.callMain(
    text,
    programs.map((owner) => () => lowering.thisOf(owner)),
  );

  const lowered = builder.finish();
  return hasError && START.test(code) && hidesStart(code, START, lowered) ? undefined : lowered;
}
