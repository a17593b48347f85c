import { SYSTEM_OUT } from "../../../catalog/jvm/runtime.js";
import { type Node, unwrap } from "../../../tree-sitter/nodes.js";
import type { JvmFile, Variable } from "../file.js";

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

export function stdoutOf(file: JvmFile, expression: Node, steps = 0): Stdout | undefined {
  const node = unwrap(expression);
  const through = (choices: readonly (Node | undefined)[], how: Partial<Stdout>): Stdout | undefined => {
    for (const choice of steps < MAX_STEPS ? choices : []) {
      const found = choice && stdoutOf(file, choice, steps + 1);
      if (found) return { ...found, ...how, isOneOfMany: found.isOneOfMany || choices.length > 1 };
    }
    return undefined;
  };

  const [choices, wrapped] = [file.choicesOf(node), file.wrappedBy(node)];
  if (choices) return through(choices, {});
  if (wrapped) return through([wrapped], { isWrapped: true });
  const variable = file.variableOf(node);
  if (variable) {
    const found = through(variable.values.slice(0, MAX_ASSIGNMENTS), {});
    return found && { ...found, keepers: [variable, ...found.keepers] };
  }
  return streamNamedBy(file, node);
}

/** For `System.out` or `FileDescriptor.out` itself. */
export function streamNamedBy(file: JvmFile, node: Node): Stdout | undefined {
  const field = file.nameOf(node) === "out" ? file.staticFieldOf(node) : undefined;
  const isDescriptor = field?.endsWith("FileDescriptor.out") ?? false;
  return field === SYSTEM_OUT || isDescriptor ? { ...directly(node), isDescriptor } : undefined;
}

export function directly(origin: Node): Stdout {
  return { origin, isDescriptor: false, keepers: [], isWrapped: false, isOneOfMany: false };
}
