/**
 * Lowers Go. A file is a module whose top level only defines its functions, types and constants. Its variables and its
 * `init` are functions, which the file with `main` calls for the whole program. A pointer is the value that it points to.
 */
import { Builder } from "../../../ir/builder.js";
import { directivesOf } from "../../../ir/directives.js";
import type { Lowered } from "../../../ir/emitter.js";
import { DATA, either, member } from "../../../ir/expressions.js";
import type { Expression } from "../../../ir/ir.js";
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
  const [types, constants, variables] = ["type", "const", "var"].map((kind) => root.ofType(`${kind}_declaration`)) as [
    Node[],
    Node[],
    Node[],
  ];
  const isInit = (node: Node): boolean => lastName(node.get("name")) === "init";
  const functions = root.ofType("function_declaration").filter((node) => !isInit(node));
  const specifications = [...types, ...constants, ...variables].flatMap(specificationsOf);
  for (const { text: own } of [...functions, ...specifications].flatMap(namesDeclaredBy))
    builder.exports.set(keyOf(own), { slot: builder.declare(own).slot });

  for (const node of functions)
    builder.assign(builder.declare(lastName(node.get("name"))), lowerFunction(lowering, node));
  defineTypes(lowering, types.flatMap(specificationsOf));
  for (const node of root.ofType("method_declaration")) defineMethod(lowering, node);
  for (const node of constants) declareValues(lowering, node);
  if (types.length > 0) lowering.load(WITH_METHODS);
  if (PLATFORM_FILE.test(name) || /^\/\/go:build /m.test(text)) joinTwins(lowering, functions);

  const exported = (key: string, value: Expression): Expression => {
    const variable = builder.variable(key);
    builder.assign(variable, value);
    builder.exports.set(key, { slot: variable.slot });
    return variable;
  };
  const setVariables = builder.function([0, 0], {}, [], () => {
    for (const node of variables) builder.statement(node.range, () => declareValues(lowering, node, true));
  });
  const inits = root
    .ofType("function_declaration")
    .filter(isInit)
    .map((node) => lowerFunction(lowering, node));
  const own = {
    [WITH_VARIABLES]: exported(WITH_VARIABLES, setVariables),
    [WITH_INIT]: exported(WITH_INIT, inits.length > 0 ? either(inits) : DATA),
  };
  if (isProgram(file.outline)) runProgram(lowering, own);
  return builder.finish();
}

function joinTwins(lowering: GoLowering, functions: readonly Node[]): void {
  for (const name of functions.map((node) => lastName(node.get("name"))).filter((each) => each !== "main")) {
    const own = lowering.builder.declare(name);
    lowering.builder.assign(own, either([own, member(lowering.load(declaredNearby(name)), keyOf(name))]));
  }
}

/** `own` has this file's function for each phase of start-up. The calls stand just past the end of the text. */
function runProgram(lowering: GoLowering, own: Record<string, Expression>): void {
  const { builder, file } = lowering;
  const range = [file.tree.text.length, file.tree.text.length + 1] as const;
  const run = (): void => {
    for (const [phase, function_] of Object.entries(own)) {
      const all = builder.keep(either([member(lowering.load(phase), phase), function_]));
      builder.loop({ isForEach: true, body: () => builder.call(range, all, []) });
    }
    builder.call(range, builder.declare("main"), []);
  };
  builder.if(-1, () => ({ kind: "module", part: "is-main" }), -1, { range, lower: run });
}
