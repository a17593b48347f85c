/** Lowers the commands and the flags of command-line libraries. */
import * as runtime from "../../../catalog/go/runtime.js";
import { global, member, positional, TEXT } from "../../../ir/expressions.js";
import type { Expression } from "../../../ir/ir.js";
import type { Node } from "../../../tree-sitter/nodes.js";
import { addressed, argumentsOf, lastName, partsOfSelector, stringIn } from "../syntax.js";
import type { GoLowering } from "./lowering.js";

const SHARED_OUTPUT = "output of commands";

function roleOfField(field: string): string | undefined {
  return Object.entries(runtime.COMMAND_FIELDS).find(([, pattern]) => pattern.test(field))?.[0];
}

/** The catalog speaks of calls, so a field that holds a function or other commands becomes one. */
export function giveToCommand(
  lowering: GoLowering,
  command: Expression,
  field: string,
  at: Node,
  value: Expression,
): void {
  const role = roleOfField(field);
  const argument = { value, spread: role === "children" ? ("positional" as const) : undefined };
  if (role) lowering.builder.call([at.range[0] - 1, at.range[0]], member(command, `<${role}>`), [argument]);
}

/** Lowers `command.Run = value`, and says whether the target was of that kind. It may also be a struct of the project's. */
export function setOnCommand(lowering: GoLowering, target: Node, value: Expression): boolean {
  const field = lastName(partsOfSelector(target)[1]);
  if (!roleOfField(field) || !lowering.file.imports(runtime.COMMAND_PACKAGE)) return false;
  const [place, kept] = [lowering.expression(target), lowering.builder.keep(value)];
  if (place.kind !== "member") return false;
  lowering.builder.store(place.object, place.name, kept, true);
  giveToCommand(lowering, place.object, field, target, kept);
  return true;
}

/** The value of the flag that the call declares or reads. None for any other call. */
export function lowerFlag(lowering: GoLowering, call: Node): Expression | undefined {
  const [[owner, method], args] = [partsOfSelector(call.get("function")), argumentsOf(call)];
  if (!owner || !runtime.FLAG_METHOD.test(method?.text ?? "")) return undefined;
  const variable = addressed(args[0]);
  const name = stringIn(args[variable ? 1 : 0]);
  const isOnContext =
    args.length === 1 && !lowering.file.importAt(owner) && lowering.file.imports(runtime.FLAG_CONTEXT_PACKAGE);
  if (name === undefined || !(variable || isOnContext || runtime.FLAG_SET.test(owner.text))) return undefined;
  for (const each of [owner, ...args.slice(1)]) lowering.expression(each);
  const flag = member(global(runtime.ARGUMENTS), name);
  if (variable) lowering.assign(lowering.expression(variable), flag);
  return flag;
}

/** All commands count as sharing one stream, as they do when it is set on the root. */
export function lowerCommandOutput({ builder, file }: GoLowering, call: Node, stream: Expression): void {
  const { package: home, receiver, sets, prints } = runtime.COMMAND_OUTPUT;
  const [owner, method] = partsOfSelector(call.get("function"));
  if (!method || !receiver.test(lastName(owner)) || !file.imports(home)) return;
  if (sets.test(method.text)) builder.store(global("globalThis"), SHARED_OUTPUT, stream);
  if (prints.test(method.text))
    builder.call(call.range, member(global(SHARED_OUTPUT), "writeString"), positional(TEXT));
}
