/** A method that an edit adds changes nothing for as long as no code looks for its name. */
import type { Frame } from "./frame.js";
import type { Cell } from "./heap.js";
import type { Value, Values } from "./values.js";

/** The language itself calls these. */
const SPECIAL_NAME = /^(?:<|__)/;

/** None unless the frame's instruction, which writes the cell, defines a plain method under a new name. */
export function newMethodIn(
  { instruction, solver }: Frame,
  cell: Cell,
  values: Values,
): Pick<Cell, "isUnread"> | undefined {
  const type = cell.owner?.type;
  const key = instruction.kind === "store" && instruction.isDefinition ? instruction.key : undefined;
  const name = key?.kind === "constant" ? String(key.value) : undefined;
  if (
    !type ||
    name === undefined ||
    SPECIAL_NAME.test(name) ||
    cell.values.length > 0 ||
    !values.every(isPlainFunction)
  )
    return undefined;
  const matchedByName = solver.lostWith(name);
  return {
    get isUnread() {
      return !cell.wasAskedFor && !matchedByName.wasAskedFor && ![...type.sought].some((names) => names.test(name));
    },
  };
}

function isPlainFunction(value: Value): boolean {
  return value.kind === "closure" && value.routine.code.annotations.length === 0;
}
