import path from "node:path";
import { CLIENT, QUARKUS_PACKAGE, SYSTEM_OUT, TOOL_ANNOTATION } from "../../catalog/java.js";
import { CONSTRUCTOR, type Reference, type Summary, type Unit, WHOLE_MODULE } from "../../reach/summary.js";
import { extend } from "../javascript/units.js";
import { Guards, MAIN } from "../tree-sitter/guards.js";
import type { Node, SyntaxTree } from "../tree-sitter/nodes.js";
import { anchor, createSummary, isServerMethod, mayHideAnchor, Walk } from "../tree-sitter/walk.js";
import { shapeOf } from "./shapes.js";
import { QUARKUS_QUIET, QUARKUS_STDIO, SPRING_STDIO } from "./specifiers.js";
import { hasModifier, isAnnotated, nameOf, stringOf } from "./syntax.js";
import { Values } from "./values.js";
import { CLASS_VISITORS } from "./visit-classes.js";
import { FLOW_VISITORS } from "./visit-flow.js";
import { USE_VISITORS } from "./visit-uses.js";

const VISITORS = { ...CLASS_VISITORS, ...FLOW_VISITORS, ...USE_VISITORS };
const START = /\bnew\s+\w*Stdio\w*ServerTransport|SpringApplication\.run/;

export function summarise(file: string, tree: SyntaxTree): Summary | undefined {
  const values = new Values(tree);
  const { units, scopes } = values;
  const walk = new Walk(values, units, new Guards((node) => shapeOf(values, node)), VISITORS);
  walk.visit(tree.root);

  const methods = tree.nodes.filter(({ type }) => type === "method_declaration");
  const mains = methods.filter((method) => nameOf(method) === "main");
  const answersMethods = tree.nodes.some(answersMethod);
  recordTools(walk, methods);
  recordMains(walk, mains);
  markStdinReads(values, answersMethods);
  if (tree.hasError && mayHideAnchor(units, tree.text, START)) return undefined;

  const body = scopes.of(tree.root).types.get(path.basename(file, ".java"))?.get("body") ?? tree.root;
  const exports = new Map<string, Reference>([[WHOLE_MODULE, units.at(body)]]);
  return createSummary(units, { exports, isProgram: mains.length > 0, answersMethods });
}

/** `main` runs after the static initialisers, if this class is the program. */
function recordMains({ file, units, record }: Walk<Values>, mains: readonly Node[]): void {
  if (mains.length === 0) return;
  const at = file.tree.text.length;
  const arm = record.block({ range: [at, at + 1] }, () => {
    for (const main of mains) {
      const owner = units.at(file.scopes.of(main).owner.node);
      if (!hasModifier(main, "static")) record.reference(extend(owner, CONSTRUCTOR), "call", { at });
      record.reference(extend(owner, "main"), "call", { at });
    }
  });
  record.flow({ kind: "branch", start: arm.start, end: arm.end, arms: [{ ...arm, when: MAIN }] });
}

/** Quarkus has no `main`, and Spring's may be out of sight: then a class with tools is where serving starts. */
function recordTools({ file, units, record }: Walk<Values>, methods: readonly Node[]): void {
  const tools = methods.filter((method) => isAnnotated(method, TOOL_ANNOTATION));
  if (!tools[0]) return;
  for (const body of new Set(tools.map((tool) => file.scopes.of(tool).owner.node)))
    record.reference(units.at(body), "mention", { at: body.range[1] - 1 });
  if (file.tree.text.includes(QUARKUS_PACKAGE)) {
    record.mark({ ...anchor("transport", tools[0]), requires: QUARKUS_STDIO });
    record.mark({ kind: "redirect", at: tools[0].range[1], channels: [SYSTEM_OUT], requires: QUARKUS_QUIET });
  } else record.mark({ ...anchor("framework-value", tools[0]), requires: SPRING_STDIO });
}

function answersMethod(node: Node): boolean {
  const { parent } = node;
  const word = /^(?:identifier|field_access)$/.test(node.type) ? nameOf(node) : stringOf(node);
  if (!parent || !isServerMethod(word)) return false;
  const call = parent.type === "argument_list" ? parent.parent : parent;
  return (
    parent.type === "switch_label" ||
    nameOf(call).startsWith("equals") ||
    (nameOf(call) === "put" && parent.children[0] === node)
  );
}

/** Reading stdin is an anchor only in view of the whole file. */
function markStdinReads(values: Values, answersMethods: boolean): void {
  const { text, nodes } = values.tree;
  if (!text.includes("System.in") || START.test(text)) return;
  const isLoop = answersMethods || (/jsonrpc/i.test(text) && !CLIENT.test(text));
  for (const node of nodes)
    if (node.type === "field_access" && values.staticFieldOf(node) === "System.in")
      unitAround(values, node).marks.push(anchor(isLoop ? "loop" : "stdin", node));
}

function unitAround({ units }: Values, { range: [at] }: Node): Unit {
  const around = units.list.filter(({ kind, start, end }) => kind !== "class" && start <= at && at < end);
  return around.reduce((outer, unit) => (unit.start > outer.start ? unit : outer));
}
