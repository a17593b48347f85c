/** The options in a call of a package's function: named arguments, and the fields of a record. */
import type { Arguments } from "../arguments.js";
import { entriesOf } from "../containers.js";
import type { Frame } from "../frame.js";
import { Obj } from "../heap.js";
import type { Value } from "../values.js";

export function optionsIn(frame: Frame, { positional, named }: Arguments): string[] {
  const fields = positional.flat().flatMap((value) => (isOptions(value) ? entriesOf(frame, value) : []));
  return [...(named?.keys() ?? []), ...fields.map(([name]) => name)];
}

/** The arguments as they would be if the option were left out. */
export function without(frame: Frame, args: Arguments, option: string): Arguments {
  const copyOf = (value: Value): Value => {
    if (!isOptions(value) || !value.fields.get(option)?.values.length) return value;
    const copy = frame.activation.made(value, () => new Obj(value.shape, frame.activation, value.source));
    for (const [name, values] of entriesOf(frame, value)) if (name !== option) frame.add(copy.field(name), values);
    return copy;
  };
  const named = args.named && new Map([...args.named].filter(([name]) => name !== option));
  return { ...args, named, positional: args.positional.map((values) => values.map(copyOf)) };
}

function isOptions(value: Value): value is Obj {
  return value.kind === "object" && (value.shape === "record" || value.shape === "dictionary");
}
