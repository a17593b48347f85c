import type { Reference, Summary } from "../../reach/summary.js";
import { Guards } from "../tree-sitter/guards.js";
import type { Node, SyntaxTree } from "../tree-sitter/nodes.js";
import { anchor, createSummary, isServerMethod, mayHideAnchor, Walk } from "../tree-sitter/walk.js";
import { shapeOf } from "./shapes.js";
import { lastName, stringOf } from "./syntax.js";
import { Values } from "./values.js";
import { DEFINITION_VISITORS } from "./visit-definitions.js";
import { FLOW_VISITORS } from "./visit-flow.js";
import { IMPORT_VISITORS, recordLoad } from "./visit-imports.js";
import { USE_VISITORS } from "./visit-uses.js";

const VISITORS = { ...DEFINITION_VISITORS, ...FLOW_VISITORS, ...IMPORT_VISITORS, ...USE_VISITORS };
const START = /\b(?:FastMCP|MCPServer|stdio_server|mcp\.run)\(/;
const MAIN_TEST = /\b__name__\s*==|==\s*__name__\b/;

export function summarise(file: string, tree: SyntaxTree): Summary | undefined {
  const values = new Values(tree);
  const { units, scopes } = values;
  const walk = new Walk(values, units, new Guards((node) => shapeOf(values, node)), VISITORS);
  // A module's package runs before it does.
  recordLoad(walk, ".", 0, true);
  walk.visit(tree.root);

  const answersMethods = tree.nodes.some(answersMethod);
  markStdinReads(values, answersMethods);
  if (tree.hasError && mayHideAnchor(units, tree.text, START)) return undefined;

  const exports = new Map<string, Reference>();
  for (const [name, definitions] of scopes.top.names) {
    const target = values.referenceOfDefinition(values.followed(definitions));
    if (target) exports.set(name, target);
  }
  const isProgram = file.endsWith("__main__.py") || MAIN_TEST.test(tree.text);
  return createSummary(units, {
    exports,
    reexports: values.starImports,
    isProgram,
    answersMethods,
    namesSubmodules: true,
  });
}

function answersMethod(node: Node): boolean {
  const isTested = node.field === "key" || /^(?:comparison_operator|case_pattern)$/.test(node.parent?.type ?? "");
  return isTested && isServerMethod(stringOf(node) ?? lastName(node));
}

function readsLines(values: Values, node: Node): boolean {
  if (!/^(?:attribute|identifier)$/.test(node.type) || !node.text.endsWith("stdin") || node.field === "attribute")
    return false;
  const member = node.parent?.get("attribute")?.text ?? "";
  const isRead =
    !/^(?:assignment|dotted_name)$/.test(node.parent?.type ?? "") && /^(?:readlines?|buffer|)$/.test(member);
  return isRead && values.apiOf(node) === "sys.stdin";
}

/** Reading stdin is an anchor only in view of the whole file. */
function markStdinReads(values: Values, answersMethods: boolean): void {
  const { tree, units, scopes } = values;
  if (!/stdin|\binput\(\)/.test(tree.text) || START.test(tree.text)) return;
  const isLoop = answersMethods || (/jsonrpc/i.test(tree.text) && !/\binput\(|\bPopen\(/.test(tree.text));
  for (const node of tree.nodes.filter(
    (other) => readsLines(values, other) || (answersMethods && other.text === "input()"),
  )) {
    const scope = scopes.of(node);
    (scope === scopes.top ? units.top : units.of(scope.node)).marks.push(anchor(isLoop ? "loop" : "stdin", node));
  }
}
