import { STREAM_WRAPPER, SYSTEM_OUT } from "../../catalog/java.js";
import { type Node, unwrap } from "../tree-sitter/nodes.js";
import type { Variable } from "./scopes.js";
import { argumentsOf, nameOf } from "./syntax.js";
import type { Values } from "./values.js";

/** How an expression comes to be stdout. */
export interface Stdout {
  /** `System.out` or `FileDescriptor.out`. */
  origin: Node;
  isDescriptor: boolean;
  /** The variables that it goes through. */
  keepers: Variable[];
  /** It goes through a writer made around the stream. */
  isWrapped: boolean;
  /** It may be another stream as well. */
  isOneOfMany: boolean;
}

const MAX_STEPS = 6;
const MAX_ASSIGNMENTS = 4;

export function stdoutOf(values: Values, expression: Node, steps = 0): Stdout | undefined {
  const node = unwrap(expression);
  const through = (choices: readonly (Node | undefined)[], how: Partial<Stdout>): Stdout | undefined => {
    for (const choice of steps < MAX_STEPS ? choices : []) {
      const found = choice && stdoutOf(values, choice, steps + 1);
      if (found) return { ...found, ...how, isOneOfMany: found.isOneOfMany || choices.length > 1 };
    }
    return undefined;
  };

  if (node.type === "ternary_expression") return through([node.get("consequence"), node.get("alternative")], {});
  if (node.type === "object_creation_expression") {
    const isWriter = STREAM_WRAPPER.test(nameOf(node)) || nameOf(node) === "FileOutputStream";
    return isWriter ? through(argumentsOf(node).slice(0, 1), { isWrapped: true }) : undefined;
  }
  const variable = values.scopes.variableOf(node);
  if (variable) {
    const found = through(variable.values.slice(0, MAX_ASSIGNMENTS), {});
    return found && { ...found, keepers: [variable, ...found.keepers] };
  }
  const field = nameOf(node) === "out" ? values.staticFieldOf(node) : undefined;
  const isDescriptor = field?.endsWith("FileDescriptor.out") ?? false;
  return field === SYSTEM_OUT || isDescriptor ? { ...directly(node), isDescriptor } : undefined;
}

export function directly(origin: Node): Stdout {
  return { origin, isDescriptor: false, keepers: [], isWrapped: false, isOneOfMany: false };
}
