/** Notes what moves a way of writing off stdout, and what puts it back. */
import { SAVED_NAME, snakeCase } from "../catalog/names.js";
import type { Expression } from "../ir/ir.js";
import { ANY_KEY, type Api } from "./apis.js";
import { argumentsOf } from "./arguments.js";
import { entriesOf } from "./containers.js";
import type { Frame } from "./frame.js";
import { nameOf } from "./guards.js";
import { GLOBAL_OBJECT } from "./members.js";
import { isUsage } from "./usage.js";
import type { Value, Values } from "./values.js";

/** Says whether assigning to this member of the API is a redirect, a restore or a library's switch. */
export function noteAssignment(
  frame: Frame,
  api: Api,
  name: string | undefined,
  values: Values,
  source: Expression | undefined,
): boolean {
  const path = api.path === GLOBAL_OBJECT ? (name ?? ANY_KEY) : api.member(name ?? ANY_KEY).path;
  const records = frame.program.catalog.assignments.filter(
    (record) => record.api.test(path) && isUsage(frame, argumentsOf(values), record),
  );
  const [standIn, other] = values;
  const members =
    standIn?.kind === "object" && standIn.shape === "record" && !other
      ? entriesOf(frame, standIn).map(([key]) => key)
      : undefined;
  for (const record of records) {
    const channels = record.channels(path, members);
    // `console.info = console.log` copies whatever is there now.
    const isCopy = source?.kind === "member" && nameOf(frame, source.object) === api.name && source.name !== name;
    if (record.isSwitch || isCopy) noteRedirect(frame, channels, undefined);
    else if (source && values.every(({ kind }) => kind === "unknown") && isNamedAsSaved(frame, source))
      frame.note({ kind: "restore", channels }, channels.join());
    else if (!values.some((value) => passesOn(frame, value)))
      noteRedirect(frame, channels, values, record.mayPassAllOn);
  }
  return records.some(({ isSwitch }) => !isSwitch);
}

/** With no target, the output is not kept for anyone. */
export function noteRedirect(
  frame: Frame,
  channels: readonly string[],
  target: Values | undefined,
  mayPassAllOn?: boolean,
): void {
  frame.solver.hasRedirects = true;
  if (target?.some(isStdout)) return frame.note({ kind: "restore", channels }, channels.join());
  const captures = target?.some((value) => value.kind !== "api" || !value.is("stderr")) ?? false;
  frame.note({ kind: "redirect", channels, captures, mayPassAllOn }, `${channels.join()} ${captures}`);
}

function isStdout(value: Value): boolean {
  return value.kind === "api" && value.is("stdout");
}

/** An object that holds stdout, as a tee does, still writes there. */
function passesOn(frame: Frame, value: Value): boolean {
  return (
    value.kind === "object" &&
    value.shape === "instance" &&
    entriesOf(frame, value).some(([, held]) => held.some(isStdout))
  );
}

function isNamedAsSaved(frame: Frame, source: Expression): boolean {
  const owner = source.kind === "member" || source.kind === "index" ? nameOf(frame, source.object) : "";
  return SAVED_NAME.test(`${snakeCase(owner)}_${snakeCase(nameOf(frame, source))}`);
}
