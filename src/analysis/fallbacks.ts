/** What a name means where it is no member of its object: a name further out, or an extension method. */
import type { Member } from "../ir/ir.js";
import { type CallSite, callValues } from "./calls.js";
import { instancesOf } from "./classes.js";
import { evaluate } from "./expressions.js";
import type { Frame } from "./frame.js";
import type { Invocation } from "./invoke.js";
import { callLibrary } from "./library.js";
import { definitionOf, membersIn } from "./members.js";
import { loadFile } from "./modules.js";
import { NONE, type Value, type Values } from "./values.js";
import { unionOf } from "./sets.js";

/** None if the member itself is meant. */
export function fallbackOf(frame: Frame, { name, otherwise }: Member, objects: Values): Values | undefined {
  return otherwise && !objects.some((object) => defines(frame, object, name)) ? evaluate(frame, otherwise) : undefined;
}

/** None if no extension method fits. */
export function callExtension(
  site: CallSite,
  { extendedBy }: Member,
  receivers: Values,
  how: Invocation,
): Values | undefined {
  const { frame, name, args } = site;
  const files = extendedBy === undefined ? [] : frame.program.codebase.matching(extendedBy, frame.file);
  if (files.length === 0 || receivers.some((each) => isType(each) || defines(frame, each, name))) return undefined;
  const modules = unionOf(files, (file) => loadFile(frame, file));
  const methods = membersIn(frame, modules, name).filter(
    (method) =>
      method.kind === "closure" &&
      method.routine.code.parameters.some(({ kind }, index) => kind === "rest" || index === args.positional.length),
  );
  if (methods.length === 0) return undefined;
  // The receiver's type is not known, so a library's own method may be meant after all.
  for (const receiver of receivers.filter(({ kind }) => kind === "api" || kind === "unknown"))
    callLibrary(site, receiver.kind === "api" ? receiver.member(name) : undefined, true);
  const extended = { ...site, args: { ...args, positional: [receivers, ...args.positional] }, receiver: undefined };
  return callValues(extended, methods, { ...how, isOneOfAll: true }) ?? NONE;
}

function defines(frame: Frame, value: Value, name: string): boolean {
  if (value.kind === "typed") return instancesOf(frame, value).some((each) => defines(frame, each, name));
  return value.kind === "object" && definitionOf(frame, value, name).length > 0;
}

function isType(value: Value): boolean {
  return value.kind === "api"
    ? !value.owner && !value.input && !value.isComputed
    : "shape" in value && value.shape === "class";
}
