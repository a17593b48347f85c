import type { Scan } from "../../reach/codebase.js";
import type { Condition, Flow, Summary } from "../../reach/summary.js";
import type { UnitTerms } from "../../reach/terms.js";
import { Conditions } from "../../syntax/conditions.js";
import type { Node } from "../../syntax/nodes.js";
import { PathPatterns } from "../../syntax/path-patterns.js";
import { Values } from "../../syntax/values.js";
import { Anchors } from "./anchors.js";
import { bind } from "./binder.js";
import { Guards } from "./guards.js";
import { parse } from "./parse.js";
import { type CallSite, type Fate, Recorder } from "./recorder.js";
import { Redirects } from "./redirects.js";
import { Terms } from "./terms.js";
import { forEachChild } from "./tree.js";
import { Units } from "./units.js";
import { DEFINITION_VISITORS } from "./visit-definitions.js";
import { FLOW_VISITORS } from "./visit-flow.js";
import { MODULE_VISITORS } from "./visit-modules.js";
import { USE_VISITORS } from "./visit-uses.js";
import type { Walk } from "./walk.js";

type Visitor = (walk: Walk, node: Node, fate: Fate, site?: CallSite) => void;

interface Reading {
  summary: Summary;
  terms: (UnitTerms | undefined)[] | undefined;
}

const WRAPPERS = [
  "ChainExpression",
  "TSAsExpression",
  "TSInstantiationExpression",
  "TSNonNullExpression",
  "TSSatisfiesExpression",
  "TSTypeAssertion",
];
const TYPES = ["TSDeclareFunction", "TSInterfaceDeclaration", "TSTypeAliasDeclaration", "TSTypeAnnotation"];

const lookInside: Visitor = (walk, node, fate, site) =>
  walk.visit((node as { expression: Node }).expression, fate, site);

const VISITORS = new Map<string, Visitor>([
  ...(Object.entries({ ...DEFINITION_VISITORS, ...FLOW_VISITORS, ...MODULE_VISITORS, ...USE_VISITORS }) as [
    string,
    Visitor,
  ][]),
  ...WRAPPERS.map((type) => [type, lookInside] as const),
  ...TYPES.map((type) => [type, () => undefined] as const),
]);

/** Returns nothing for a file that does not parse. */
export function summarise(file: string, text: string, { isQuiet }: Scan): Summary | undefined {
  // Terms are a sixth of the work, and few files that print nothing are ever asked for theirs.
  const first = read(file, text, !isQuiet);
  let terms = first?.terms;
  return first && { ...first.summary, terms: () => (terms ??= read(file, text, true)?.terms ?? []) };
}

function read(file: string, text: string, withTerms: boolean): Reading | undefined {
  const parsed = parse(file, text);
  if (!parsed) return undefined;

  const values = new Values(bind(parsed.program));
  const units = new Units(values);
  const top = Object.assign(units.of(parsed.program), { start: 0, end: text.length + 1 });
  const paths = new PathPatterns(values, file);
  const anchors = new Anchors(values, paths, text);
  const summary: Summary = {
    units: units.list,
    exports: new Map(),
    reexports: [],
    isProgram: false,
    answersMethods: false,
    loadsFolders: anchors.frameworks.flatMap(({ loadsFolders }) => loadsFolders ?? []),
  };
  const visitChild = (child: Node): void => walk.visit(child);
  const walk: Walk = {
    file,
    summary,
    values,
    units,
    paths,
    anchors,
    conditions: new Conditions(values, (node) => units.referenceOf(node)),
    redirects: new Redirects(values),
    guards: withTerms ? new Guards(values, new Terms(values, units, text)) : undefined,
    record: new Recorder(top),
    visit(node, fate = "pass", site) {
      const visitor = node && VISITORS.get(node.type);
      if (visitor) visitor(walk, node, fate, site);
      else if (node) forEachChild(node, visitChild);
    },
  };

  walk.visit(parsed.program);
  anchors.finish();
  const terms = walk.guards?.finish();
  for (const { uses, marks } of units.list) {
    if (uses.length > 1) uses.sort(byOffset);
    if (marks.length > 1) marks.sort(byOffset);
  }
  summary.isProgram = top.flow.some(asksIfMain);
  summary.answersMethods = anchors.answersMethods;
  return { summary, terms: terms && units.list.map((unit) => terms.get(unit)) };
}

function byOffset(a: { at: number }, b: { at: number }): number {
  return a.at - b.at;
}

function asksIfMain(flow: Flow): boolean {
  return flow.kind === "branch" && flow.arms.some(({ when }) => involvesMain(when));
}

function involvesMain(condition: Condition | undefined): boolean {
  if (!condition) return false;
  if (condition.kind === "fact") return condition.fact === "main";
  if (condition.kind === "result") return involvesMain(condition.fallback);
  return condition.kind === "not" ? involvesMain(condition.operand) : condition.operands.some(involvesMain);
}
