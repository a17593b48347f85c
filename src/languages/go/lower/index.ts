/**
 * Lowers Go. A file is a module whose top level only defines its functions, types and constants. Its variables and its
 * `init` are functions, which the file with `main` calls for the whole program. A pointer is the value that it points to.
 */
import { Builder } from "../../../ir/builder.js";
import { directivesOf } from "../../../ir/directives.js";
import type { Lowered } from "../../../ir/emitter.js";
import { DATA, either, member } from "../../../ir/expressions.js";
import { findGoComments } from "../../../tree-sitter/comments.js";
import type { Node } from "../../../tree-sitter/nodes.js";
import type { GoFile } from "../file.js";
import { isProgram } from "../outline.js";
import { declaredNearby, WITH_INIT, WITH_METHODS, WITH_VARIABLES } from "../specifiers.js";
import { lastName, namesDeclaredBy, specificationsOf } from "../syntax.js";
import { lowerFunction } from "./functions.js";
import { GoLowering, keyOf } from "./lowering.js";
import { declareValues } from "./statements.js";
import { defineMethod, defineTypes } from "./types.js";

/** A file with a build tag, or with a system in its name, may have twins that declare the same names. */
const PLATFORM_FILE = /_(?:linux|darwin|windows|\w+bsd|js|wasm|amd64|arm64)\.go$/;

export function lower(name: string, file: GoFile): Lowered {
  const { text, root } = file.tree;
  const builder = new Builder(directivesOf(text, () => findGoComments(text)));
  const lowering = new GoLowering(builder, file);
  const declarations = (kind: string): Node[] => root.ofType(`${kind}_declaration`);
  const functions = declarations("function").filter((node) => nameOf(node) !== "init");
  const types = declarations("type").flatMap(specificationsOf);
  const values = [...declarations("const"), ...declarations("var")].flatMap(specificationsOf);
  for (const own of [...functions, ...types, ...values].flatMap(namesDeclaredBy))
    builder.exports.set(keyOf(own.text), { slot: builder.declare(own.text).slot });

  for (const node of functions) builder.assign(builder.declare(nameOf(node)), lowerFunction(lowering, node));
  defineTypes(lowering, types);
  for (const node of declarations("method")) defineMethod(lowering, node);
  for (const node of declarations("const")) declareValues(lowering, node);
  if (types.length > 0) lowering.load(WITH_METHODS);
  if (PLATFORM_FILE.test(name) || /^\/\/go:build /m.test(text)) joinTwins(lowering, functions.map(nameOf));

  const setVariables = builder.function([0, 0], {}, [], () => {
    for (const node of declarations("var")) builder.statement(node.range, () => declareValues(lowering, node, true));
  });
  const inits = declarations("function").flatMap((node) =>
    nameOf(node) === "init" ? lowerFunction(lowering, node) : [],
  );
  const phases = { [WITH_VARIABLES]: setVariables, [WITH_INIT]: either([...inits, DATA]) };
  for (const [phase, value] of Object.entries(phases)) {
    builder.assign(builder.declare(phase), value);
    builder.exports.set(phase, { slot: builder.declare(phase).slot });
  }
  if (isProgram(file.outline)) runProgram(lowering, Object.keys(phases));
  return builder.finish();
}

function nameOf(declaration: Node): string {
  return lastName(declaration.get("name"));
}

function joinTwins(lowering: GoLowering, names: readonly string[]): void {
  for (const name of names.filter((each) => each !== "main")) {
    const own = lowering.builder.declare(name);
    lowering.builder.assign(own, either([own, member(lowering.load(declaredNearby(name)), keyOf(name))]));
  }
}

/** Each phase runs in all files before the next. The calls stand just past the end of the text. */
function runProgram(lowering: GoLowering, phases: readonly string[]): void {
  const { builder, file } = lowering;
  const range = [file.tree.text.length, file.tree.text.length + 1] as const;
  const run = (): void => {
    for (const phase of phases) {
      const all = builder.keep(either([member(lowering.load(phase), phase), lowering.name(phase)]));
      builder.loop({ isForEach: true, body: () => builder.call(range, all, []) });
    }
    builder.call(range, builder.declare("main"), []);
  };
  builder.if(-1, () => ({ kind: "module", part: "is-main" }), -1, { range, lower: run });
}
