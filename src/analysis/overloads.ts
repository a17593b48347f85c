/** Chooses among methods of one name, by the number of the arguments and by what they surely are not. */
import { type Parameter, PLAIN_TYPES } from "../ir/ir.js";
import { withTrailingNamed } from "./arguments.js";
import type { CallSite } from "./calls.js";
import { instancesOf } from "./classes.js";
import type { Frame } from "./frame.js";
import { lineageOf, memberOf, objectMember } from "./members.js";
import { AMOUNT, isClosure, TEXT, UNKNOWN, type Value, type Values } from "./values.js";
import { unionOf } from "./sets.js";

type Given = Pick<CallSite, "frame" | "args">;

export function fittingOverloads(site: Given, callees: Values): Values {
  if (callees.length < 2 || !site.frame.program.semantics.hasOverloads) return callees;
  const counted = callees.filter((callee) => hasArity(site, callee));
  const typed = counted.length > 1 ? counted.filter((callee) => hasTypes(site, callee)) : counted;
  return typed.length > 0 ? typed : counted.length > 0 ? counted : callees;
}

/** Whether they are all methods of one object or class. The compiler chooses among those, so they are no modes. */
export function areOverloads({ frame }: Given, callees: Values): boolean {
  const [first] = callees;
  if (first?.kind !== "closure" || callees.length < 2 || !frame.program.semantics.hasOverloads) return false;
  const { name } = first.routine.code;
  const isLike = (other: Value): boolean =>
    other.kind === "closure" &&
    other.self === first.self &&
    other.scope === first.scope &&
    other.routine.code.name === name;
  return name !== undefined && callees.every(isLike);
}

/** An overload in a subclass does not hide those of its bases. */
export function overloadsOf(site: CallSite, receiver: Value): Values {
  const nearest = memberOf(site.frame, receiver, site.name);
  return site.frame.program.semantics.hasOverloads ? withInherited(site, receiver, nearest) : nearest;
}

function withInherited(site: CallSite, receiver: Value, nearest: Values): Values {
  const { frame, name } = site;
  const isFound = (values: Values): boolean => values.some((value) => hasArity(site, value) && hasTypes(site, value));
  if (isFound(nearest)) return nearest;
  return unionOf(receiver.kind === "typed" ? instancesOf(frame, receiver) : receiver.only, (object) => {
    if (object.kind !== "object") return nearest;
    const inherited = lineageOf(frame, object).map((base) =>
      base.kind === "object" ? objectMember(frame, object, name, base) : UNKNOWN,
    );
    return inherited.find((values) => values.some(isClosure) && isFound(values)) ?? nearest;
  });
}

function hasArity({ args }: Given, callee: Value): boolean {
  if (callee.kind !== "closure" || args.more.length > 0) return true;
  const { parameters } = callee.routine.code;
  const open = parameters.filter((parameter) => isPlain(parameter) && !args.named?.has(parameter.name));
  if (args.named && [...args.named.keys()].some((name) => !parameters.some((each) => each.name === name))) return false;
  const count = args.positional.length;
  const isTooMany = count > open.length && !parameters.some(({ kind }) => kind === "rest");
  return !isTooMany && count >= open.filter(({ isOptional }) => !isOptional).length;
}

function hasTypes({ frame, args }: Given, callee: Value): boolean {
  if (callee.kind !== "closure") return true;
  const { parameters } = callee.routine.code;
  const { positional } = withTrailingNamed(args, parameters);
  return parameters.filter(isPlain).every(({ type }, index) => {
    const given = positional[index] ?? UNKNOWN;
    return type === undefined || given.length === 0 || given.some((value) => mayBe(frame, value, type));
  });
}

function isPlain({ kind }: Parameter): boolean {
  return kind === "plain";
}

function mayBe(frame: Frame, value: Value, type: string): boolean {
  if (value.kind === "literal") return value.value == null || type === `<${typeof value.value}>`;
  if (value.only === TEXT) return type === PLAIN_TYPES.string;
  if (value.only === AMOUNT) return type === PLAIN_TYPES.number;
  const object =
    value.kind === "typed" ? value.type : value.kind === "object" && value.shape === "instance" ? value : undefined;
  if (!object && value.kind !== "closure") return true;
  if (type.startsWith("<")) return false;
  // What a library's class extends is not known.
  return !object || lineageOf(frame, object).some((base) => base.kind !== "object" || base.type?.name === type);
}
