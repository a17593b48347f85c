/** Runs the catalog's tests on the arguments of a call. */
import type { TSESTree } from "@typescript-eslint/utils";
import { GIVEN, type Match, MISSING, OBJECT, STDOUT, type Test, UNKNOWN, type Usage } from "../../../catalog/leak.js";
import { FLAG_FACTS, snakeCase, TRANSPORT_NAME } from "../../../catalog/names.js";
import { isFunction, type Node, settled } from "./nodes.js";
import { literalOf, type Values } from "./values.js";

/** One possibility for a tested value. A missing one names the object that lacks it, and the rest of the path. */
export type Possibility =
  | { kind: "found"; value: Node }
  | { kind: "missing"; object?: TSESTree.ObjectExpression; path: readonly string[] }
  | { kind: "unknown" };

export function isUsage(values: Values, args: readonly Node[], usage: Usage): boolean {
  const { when = [], unless = [] } = usage;
  if (when.length + unless.length > 0 && args.some(({ type }) => type === "SpreadElement")) return false;
  const holds = (test: Test): boolean =>
    possibilitiesOf(values, args, usage, test).some((possibility) => passes(values, possibility, test));
  const mayHold = (test: Test): boolean =>
    test.matches.some((match) => typeof match === "boolean") &&
    possibilitiesOf(values, args, usage, test).some(
      (each) => each.kind === "found" && asksEnvironment(values, each.value),
    );
  return when.every((test) => holds(test) || mayHold(test)) && !unless.some(holds);
}

export function optionsIndexOf(values: Values, args: readonly Node[], { optionsAt = 0 }: Usage): number {
  if (typeof optionsAt === "number") return optionsAt;
  const last = args.at(-1);
  const isText = last && values.alternatives(last).every(({ type }) => /Literal$/.test(type));
  return Math.max(optionsAt.from, isText ? args.length : args.length - 1);
}

export function possibilitiesOf(values: Values, args: readonly Node[], usage: Usage, test: Test): Possibility[] {
  const start = args[test.argument ?? optionsIndexOf(values, args, usage)];
  // A callback in the place of the options means that there are none.
  return follow(values, start && test.path.length > 0 && isFunction(start) ? undefined : start, test.path);
}

export function passes(values: Values, possibility: Possibility, { matches }: Test): boolean {
  return matches.some((match) => isMatch(values, possibility, match));
}

/** `process.stdout` or its descriptor. */
export function isStdout(values: Values, value: Node): boolean {
  return literalOf(value) === 1 || /^process\.stdout(?:\.fd)?$/.test(values.apiOf(value) ?? "");
}

/** `process.env.NODE_ENV !== "production"` is true for some users and false for others, unless it is about the transport. */
function asksEnvironment(values: Values, node: Node): boolean {
  if (node.type === "UnaryExpression") return node.operator === "!" && asksEnvironment(values, settled(node.argument));
  const subject = node.type === "BinaryExpression" && /^[!=]=/.test(node.operator) ? node.left : node;
  const name = snakeCase(/^process\.env\.(\w+)$/.exec(values.apiOf(subject) ?? "")?.[1]);
  return name !== "" && !TRANSPORT_NAME.test(name) && !FLAG_FACTS.some(([pattern]) => pattern.test(name));
}

function follow(values: Values, node: Node | undefined, path: readonly string[]): Possibility[] {
  const [key, ...rest] = path;
  if (node && key === "[]") {
    if (node.type === "Literal") return [];
    return itemsOf(values, node)?.flatMap((item) => follow(values, item, rest)) ?? [{ kind: "unknown" }];
  }
  return values.lookup(node, path.slice(0, 1)).flatMap((found): Possibility[] => {
    if (found.kind === "missing") return [{ ...found, path }];
    return found.kind === "found" && rest.length > 0 ? follow(values, found.value, rest) : [found];
  });
}

function itemsOf(values: Values, node: Node): Node[] | undefined {
  if (node.type !== "ObjectExpression") return values.elementsOf(node);
  return node.properties.flatMap((property) => (property.type === "Property" ? property.value : []));
}

function isMatch(values: Values, possibility: Possibility, match: Match): boolean {
  if (possibility.kind === "missing") return match === MISSING;
  if (possibility.kind === "unknown") return match === UNKNOWN || match === GIVEN;
  const { value } = possibility;
  switch (match) {
    case GIVEN:
      return true;
    case OBJECT:
      return value.type === "ObjectExpression";
    case STDOUT:
      return isStdout(values, value);
    case UNKNOWN:
      return literalOf(value) === undefined && !values.elementsOf(value)?.length;
    default:
      return match instanceof RegExp ? match.test(values.apiOf(value) ?? "") : literalOf(value) === match;
  }
}
