/** Runs the catalog's tests on the arguments of a call. */
import { GIVEN, type Match, MISSING, STDOUT, type Test, UNKNOWN, type Usage } from "../../catalog/leak.js";
import { STDOUT as STDOUT_API } from "../../catalog/python/writers.js";
import type { Node } from "../../tree-sitter/nodes.js";
import { entanglementsOf } from "./entanglements.js";
import { argumentOf, calleeOf, mayHide, stringOf } from "./syntax.js";
import type { Values } from "./values.js";

/** What a test reads. A missing value names the call or the dictionary that lacks it. */
export type Option = { kind: "found"; value: Node } | { kind: "missing"; holder: Node } | { kind: "unknown" };

const LITERALS: Readonly<Record<string, Match>> = { true: true, false: false, none: null };

export function isUsage(values: Values, call: Node, { when = [], unless = [] }: Usage): boolean {
  const holds = (test: Test): boolean => {
    const option = optionOf(values, call, test);
    return test.matches.some((match) => isMatch(values, option, match));
  };
  return when.every(holds) && !unless.some(holds);
}

export function optionOf(values: Values, call: Node, { keyword = "", argument, path: [key] }: Test): Option {
  const option = argumentOption(call, keyword, argument);
  if (key === undefined || option.kind !== "found") return option;
  if (mayChange(values, option.value)) return { kind: "unknown" };
  const holder = values.settled(option.value);
  if (holder.type === "dictionary") return entryOption(holder, key);
  const [made, own] = [holder, call].map((each) => values.apiOf(each) ?? "");
  const isOptions =
    made === "builtins.dict()" || (/\.[A-Z]\w*\(\)$/.test(made ?? "") && made?.split(".")[0] === own?.split(".")[0]);
  return holder.type === "call" && isOptions
    ? argumentOption(holder, key, made === "builtins.dict()" ? 0 : undefined)
    : { kind: "unknown" };
}

function argumentOption(call: Node, keyword: string, position: number | undefined): Option {
  const value = argumentOf(call, { keyword, position });
  if (value) return { kind: "found", value };
  return mayHide(call, { keyword, position }) ? { kind: "unknown" } : { kind: "missing", holder: call };
}

/** Of two entries for one key, the later counts. */
function entryOption(dictionary: Node, key: string): Option {
  const entry = dictionary.children.findLast((pair) => (stringOf(pair.get("key")) ?? key) === key);
  if (!entry) return { kind: "missing", holder: dictionary };
  const value = stringOf(entry.get("key")) === key ? entry.get("value") : undefined;
  return value ? { kind: "found", value } : { kind: "unknown" };
}

function mayChange(values: Values, { type, text }: Node): boolean {
  return (type === "identifier" || type === "attribute") && entanglementsOf(values).changed.has(text);
}

function isMatch(values: Values, option: Option, match: Match): boolean {
  if (option.kind === "missing") return match === MISSING;
  if (option.kind === "unknown") return match === UNKNOWN || match === GIVEN;
  const literal = literalOf(values, option.value);
  switch (match) {
    case MISSING:
      return literal === null;
    case GIVEN:
      return literal !== null;
    case UNKNOWN:
      return literal === undefined;
    case STDOUT:
      return STDOUT_API.test(values.apiOf(option.value) ?? "");
    default:
      return literal === match;
  }
}

function literalOf(values: Values, expression: Node): Match | undefined {
  const node = values.settled(expression);
  return node.type in LITERALS ? LITERALS[node.type] : node.type === "integer" ? Number(node.text) : stringOf(node);
}

/** The call whose result the receiver of a method is, also through `with ... as`. */
export function makerOf(values: Values, call: Node): Node | undefined {
  const receiver = calleeOf(call).get("object");
  const settled = receiver && values.settled(receiver);
  const definition = settled && values.definitionOf(settled);
  const maker = definition?.node.parent?.type === "with_item" ? definition.node.children[0] : settled;
  return maker?.type === "call" ? maker : undefined;
}
