import { SPAWNERS, type Spawner } from "../catalog/children.js";
import { ARGUMENTS_NAME } from "../catalog/modes.js";
import { snakeCase } from "./conditions.js";
import { type Call, lastName, type Node } from "./nodes.js";
import { literalOf, type Values } from "./values.js";

/** A child process that is given our stdout. */
export interface Heir {
  spawner: Spawner;
  options?: Node;
  /** The values of `stdio` that hand it over; none when that is the default. */
  grants: Node[];
}

export function heirOf(values: Values, call: Call): Heir | undefined {
  const spawner = SPAWNERS.get(values.apiOf(call.callee) ?? "");
  if (!spawner) return undefined;

  const options = optionsOf(values, call);
  const stdio = values.lookup(options, ["stdio"]);
  const grants = stdio.flatMap((option) =>
    option.kind === "found" && grantsStdout(values, option.value) ? [option.value] : [],
  );
  if (grants.length > 0) return { spawner, options, grants };

  const isDefault = stdio.every(({ kind }) => kind === "missing");
  const isLoud = values
    .lookup(options, ["silent"])
    .every((silent) => silent.kind === "missing" || (silent.kind === "found" && literalOf(silent.value) === false));
  return spawner.isFork && isDefault && isLoud ? { spawner, options, grants } : undefined;
}

/** Whether this element of a `stdio` list is our stdout. `"inherit"` means the descriptor of the same number. */
export function isStdoutSlot(values: Values, element: Node, slot: number): boolean {
  return (
    slot > 0 &&
    values
      .alternatives(element)
      .some((value) => isStdout(values, value) || (slot === 1 && literalOf(value) === "inherit"))
  );
}

/** `process.stdout` or its descriptor. */
export function isStdout(values: Values, value: Node): boolean {
  return literalOf(value) === 1 || /^process\.stdout(?:\.fd)?$/.test(values.apiOf(value) ?? "");
}

function grantsStdout(values: Values, stdio: Node): boolean {
  if (literalOf(stdio) === "inherit") return true;
  return values.elementsOf(stdio)?.some((element, slot) => isStdoutSlot(values, element, slot)) ?? false;
}

/** The list of arguments before the options is optional, so the second argument can be either. */
function optionsOf(values: Values, call: Call): Node | undefined {
  const [, second, third] = call.arguments;
  if (third || !second) return third;
  const isList = values.alternatives(second).every(({ type }) => type === "ArrayExpression");
  return isList || ARGUMENTS_NAME.test(snakeCase(lastName(second))) ? undefined : second;
}
