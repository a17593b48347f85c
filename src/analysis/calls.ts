/** Finds what a call instruction calls, from the values of its callee and its receiver. */
import { HIGHER_ORDER, INDEX_OF, OPERATIONS } from "../catalog/collections.js";
import { BUILT_IN_METHOD, DISTINCTIVE_METHOD, PATH_NAME, PROTOCOL_METHOD, snakeCase } from "../catalog/names.js";
import { CALL, type Call, CONSTRUCTOR, type Expression, type Member, type Parameter } from "../ir/ir.js";
import { append } from "../util/collections.js";
import type { Api } from "./apis.js";
import {
  allOf,
  type Arguments,
  argumentAt,
  argumentsAfter,
  argumentsOf,
  evaluateArguments,
  spreadPositional,
} from "./arguments.js";
import { operate } from "./builtins/operations.js";
import { partial } from "./builtins/functions.js";
import { construct, constructWith, fillFields, instancesOf } from "./classes.js";
import { elementsOf, readKey } from "./containers.js";
import { evaluate } from "./expressions.js";
import { callExtension, fallbackOf } from "./fallbacks.js";
import type { Frame } from "./frame.js";
import { named, nameOf, positionsIn } from "./guards.js";
import type { Obj } from "./heap.js";
import { type Invocation, invoke } from "./invoke.js";
import { callLibrary } from "./library.js";
import { definitionOf, lineageOf, membersIn, objectMember } from "./members.js";
import { areOverloads, fittingOverloads, overloadsOf } from "./overloads.js";
import { callOnText } from "./strings.js";
import {
  type Closure,
  DATA,
  isClosure,
  isFromRequest,
  NONE,
  REQUEST,
  UNDEFINED,
  UNKNOWN,
  type Value,
  type Values,
} from "./values.js";
import { union, unionOf, unionOfAll, where } from "./sets.js";

const MAX_APART = 3;

/** A call as the code spells it, with its arguments evaluated. */
export interface CallSite {
  frame: Frame;
  args: Arguments;
  /** The last name in the callee, and the expression that it is a member of. */
  name: string;
  receiver: Expression | undefined;
  form: Call["form"];
}

/** Gives `undefined` if the call never returns. */
export function call(frame: Frame, instruction: Call): Values | undefined {
  const { callee, form, isForEach } = instruction;
  const receiver = callee.kind === "member" ? callee.object : undefined;
  const objects = receiver && evaluate(frame, receiver);
  const fallback = objects && fallbackOf(frame, callee as Member, objects);
  const receivers = fallback ? undefined : objects;
  const callees = objects
    ? (fallback ?? NONE)
    : callee.kind === "index"
      ? readKey(frame, evaluate(frame, callee.object), evaluate(frame, callee.key), true)
      : evaluate(frame, callee);
  const args = evaluateArguments(frame, instruction.arguments);
  const site = { frame, args, name: "name" in callee ? (callee.name ?? "") : nameOf(frame, callee), receiver, form };
  const how = { isOneOfAll: isForEach };

  const result = !receivers
    ? callValues(site, callees, how)
    : instruction.receiver
      ? callInherited(site, receivers, evaluate(frame, instruction.receiver))
      : (callExtension(site, callee as Member, receivers, how) ?? callMethod(site, receivers, how));
  if (result && instruction.isAwaited) frame.solver.hooks?.noteAwaited?.(site, result);
  return result && named(frame, { kind: "temporary", slot: 0, call: frame.index, name: site.name }, result);
}

/** Calls functions for the code that was given them, as `forEach` does. */
export function callBack({ frame }: CallSite, callees: Values, args: Arguments, how: Invocation = {}): Values {
  const functions = callees.filter((callee) => callee.kind !== "literal");
  const site = { frame, args, name: "", receiver: undefined, form: "plain" } as const;
  return functions.length === 0
    ? NONE
    : (callValues(site, functions, {
        isOneOfAll: how.isOneOfAll ?? true,
        role: how.role,
        guess: how.guess,
        isChained: how.isChained,
      }) ?? NONE);
}

export function callValues(site: CallSite, callees: Values, how: Invocation): Values | undefined {
  const known = where(fittingOverloads(site, callees), isKnownCallee);
  // Spelt out, since V8 is slow to spread objects of many shapes.
  const each: Invocation = {
    role: how.role,
    guess: how.guess,
    isChained: how.isChained,
    isConstructor: how.isConstructor,
    isOneOfAll: how.isOneOfAll || areOverloads(site, known),
    isOnly: callees.length === 1,
  };
  if (known === callees && known.length === 1) return callOne(site, known[0] as Value, each);
  const results = (known.length > MAX_APART && site.form !== "new" ? callInGroups : callEach)(site, known, each);
  const unknown = callees.filter((callee) => callee.kind === "unknown" || callee.kind === "flag");
  if (site.form === "optional" && known.length === 0) return NONE;
  if (known.length === 0 || unknown.length > 0) {
    const result = callLibrary(site, undefined, known.length > 0);
    const isNothing = unknown.length === 0 && result === UNKNOWN;
    results.push(
      result && (isNothing ? union(UNDEFINED, DATA) : isFromRequest(unknown) ? union(result, REQUEST) : result),
    );
  }
  return merged(results);
}

function callEach(site: CallSite, callees: Values, how: Invocation): (Values | undefined)[] {
  return callees.map((callee) => callOne(site, callee, how));
}

/** A method that many receivers inherit is called once for them all, but for those whose class may start a server. */
function callInGroups(site: CallSite, callees: Values, how: Invocation): (Values | undefined)[] {
  const { frame, args } = site;
  const groups = new Map<Value, Value[]>();
  const apart: Value[][] = [];
  for (const callee of callees) {
    const self = callee.kind === "closure" && callee.given.length === 0 ? callee.self : undefined;
    const [type] = self?.kind === "object" && self.shape === "instance" ? self.parents.values : [self];
    const home = type?.kind === "object" ? type.creator?.routine.file.path : undefined;
    if (home === undefined || frame.program.focus.has(home)) apart.push([callee]);
    else append(groups, (callee as Closure).base, callee);
  }
  return [...apart, ...groups.values()].flatMap((group) => {
    if (group.length <= MAX_APART) return callEach(site, group, how);
    const selves = group.map((callee) => (callee as Closure).self as Value);
    return [invoke(frame, group[0] as Closure, args, { ...how, selves })];
  });
}

function merged(results: readonly (Values | undefined)[]): Values | undefined {
  if (results.length === 1) return results[0];
  return results.length > 0 && results.every((result) => !result)
    ? undefined
    : unionOf(results, (result) => result ?? NONE);
}

function isKnownCallee(value: Value): boolean {
  if (value.kind !== "object") return value.kind === "closure" || value.kind === "api" || value.kind === "typed";
  return value.shape === "class" || value.shape === "instance" || value.shape === "resolver";
}

function callOne(site: CallSite, callee: Value, how: Invocation): Values | undefined {
  const { frame, args, form } = site;
  switch (callee.kind) {
    case "closure":
      return form === "new" ? constructWith(site, callee, how) : invoke(frame, callee, args, how);
    case "api":
      return callLibrary(site, callee);
    case "typed":
      return merged(callEach(site, instancesOf(frame, callee), how)) ?? NONE;
    case "object":
      if (callee.shape === "class") return construct(site, callee, how);
      if (callee.shape === "instance") {
        const methods = objectMember(frame, callee, CALL).filter(({ kind }) => kind !== "object" && kind !== "typed");
        return callValues(site, methods, how);
      }
      frame.add(callee.rest, argumentAt(args, 0));
      return UNDEFINED;
    default:
      return NONE;
  }
}

export function callMethod(site: CallSite, receivers: Values, how: Invocation): Values | undefined {
  const { frame, name, args } = site;
  const operation = OPERATIONS.get(name);
  // A promise is the value that it gives, so any value may have `then`.
  if ((operation === "then" || operation === "whenever") && !haveMethod(site, receivers))
    return operate(site, operation, receivers);

  if (frame.grain.isExact && receivers.every((receiver) => receiver.kind === "literal" && receiver.value == null))
    return UNDEFINED;

  const results: (Values | undefined)[] = [];
  const collections: Value[] = [];
  const callees: Values[] = [];
  const lost: Value[] = [];
  let mayBeReturned = false;
  const takesFunction = HIGHER_ORDER.has(operation) && args.positional[0]?.some(isKnownCallee) === true;
  for (const receiver of receivers) {
    if (receiver.kind === "object") {
      if (receiver.shape === "list" || receiver.shape === "dictionary") collections.push(receiver);
      else callees.push(overloadsOf(site, receiver));
      continue;
    }
    const isOperatedOn = takesFunction && mayBeCollection(receiver, name);
    const direct = isOperatedOn ? undefined : (callOnFunction(site, receiver, how) ?? callOnText(site, receiver));
    if (direct) results.push(direct);
    else if (isOperatedOn) collections.push(receiver);
    else if (receiver.kind === "unknown" && receiver.mayBeOurs) lost.push(receiver);
    else if (receiver.kind !== "literal") callees.push(overloadsOf(site, receiver));
    // What a library gives back may be what it was given, as with a `Result` or a container.
    mayBeReturned ||= receiver.kind === "api" && receiver.isComputed && !receiver.identity?.command;
  }
  if (collections.length > 0)
    results.push(operation ? operate(site, operation, collections) : otherOperation(site, collections));

  const targets = unionOfAll(callees);
  const isResolved = results.length > 0 || targets.some(isClosure);
  // The base of a mixin may be out of sight.
  mayBeReturned ||= targets.includes(UNKNOWN[0] as Value);
  const isOpen = lost.length > 0 || (mayBeReturned && DISTINCTIVE_METHOD.test(name));
  const byName = isOpen && !isResolved ? matchedByName(site) : NONE;
  if (byName.length > 0) results.push(callValues(site, byName, { isOneOfAll: true, guess: "name" }) ?? NONE);
  if (targets.length + lost.length > 0 || results.length === 0)
    results.push(callValues(site, union(targets, lost), how));
  return merged(results);
}

function haveMethod({ frame, name }: CallSite, receivers: Values): boolean {
  return receivers.some((receiver) => receiver.kind === "object" && definitionOf(frame, receiver, name).length > 0);
}

/** A function that the catalog knows, such as `functools.reduce`, is no method of a list. */
function mayBeCollection(receiver: Value, method: string): boolean {
  if (receiver.kind !== "api") return receiver.kind === "unknown";
  return !receiver.member(method).behaviours.some(({ builtin }) => builtin);
}

/** A method that the catalog lacks may call the functions that it is given on the elements. */
function otherOperation(site: CallSite, collections: Values): Values {
  if (INDEX_OF.test(site.name)) return positionsIn(site.frame, collections, argumentAt(site.args, 0)) ?? DATA;
  const functions = allOf(site.args).filter(isClosure);
  if (functions.length > 0)
    callBack(site, functions, { ...argumentsOf(), more: union(elementsOf(site.frame, collections), DATA) });
  return DATA;
}

/** The last resort: an unknown receiver may be any object of the project's that went out of sight. */
function matchedByName(site: CallSite): Values {
  const { frame, name, form, receiver } = site;
  if (form === "optional" || BUILT_IN_METHOD.test(name) || PROTOCOL_METHOD.test(name)) return NONE;
  if (receiver && !DISTINCTIVE_METHOD.test(name) && PATH_NAME.test(snakeCase(nameOf(frame, receiver)))) return NONE;
  const methods = membersIn(frame, frame.read(frame.solver.lostWith(name)), name);
  return methods.filter((method) => method.kind === "closure" && accepts(site, method));
}

/** Where a call with too many arguments, or with an unknown keyword, would raise, such a method is not meant. */
function accepts({ frame, args }: CallSite, { routine, self, given }: Closure): boolean {
  if (!frame.program.semantics.passesSelf) return true;
  const { parameters } = routine.code;
  const count = (kind: Parameter["kind"]): number => parameters.filter((each) => each.kind === kind).length;
  const isSurelyUnknown = ([key, values]: [string, Values]): boolean =>
    !parameters.some(({ name }) => name === key) && values.every(({ only }) => only !== UNDEFINED);
  return (
    (count("rest") > 0 || (self ? 1 : 0) + given.length + args.positional.length <= count("plain")) &&
    (count("keywords") > 0 || ![...(args.named ?? [])].some(isSurelyUnknown))
  );
}

/** `f.call(...)`, `f.apply(...)` and `f.bind(...)`, or the one method of a Java lambda. */
function callOnFunction(site: CallSite, receiver: Value, how: Invocation): Values | undefined {
  const { frame, name } = site;
  const { hasFunctionalInterfaces, hasUndefined } = frame.program.semantics;
  if (receiver.kind === "closure" && hasFunctionalInterfaces) return callValues(site, receiver.only, how) ?? NONE;
  const isFunction = receiver.kind === "closure" || (receiver.kind === "api" && !receiver.isResult);
  if (!isFunction || !hasUndefined || (name !== "call" && name !== "apply" && name !== "bind")) return undefined;
  // `Reflect.apply` does not call `Reflect`.
  if (receiver.kind === "api" && receiver.member(name).behaviours[0]?.builtin === "apply") return undefined;
  return callIndirectly(site, receiver, how);
}

function callIndirectly(site: CallSite, receiver: Closure | Api, how: Invocation): Values {
  const { frame, name, args } = site;
  const selves = argumentAt(args, 0).filter((self) => self.kind === "object");
  const usesThis = receiver.kind === "closure" && receiver.routine.code.parameters[0]?.kind === "this";
  const callees = usesThis && selves.length > 0 ? selves.map((self) => receiver.base.boundTo(self)) : receiver.only;
  const rest = argumentsAfter(args, 0);
  if (name === "bind") return partial(frame, callees, rest);
  const given = name === "call" ? rest : argumentsOf();
  if (name === "apply") spreadPositional(frame, given, argumentAt(args, 1));
  const plain = { ...site, args: given, name: receiver.kind === "api" ? receiver.name : "", receiver: undefined };
  return callValues(plain, callees, how) ?? NONE;
}

/** In `class Tool(Timed, Logged)`, the `super()` of `Timed` leads on to `Logged`. */
function siblingMethod(frame: Frame, self: Obj, name: string): Values {
  if (!frame.program.semantics.passesSelf || frame.program.semantics.hasUndefined) return NONE;
  const holdsCaller = (base: Value): boolean =>
    base.kind === "object" &&
    definitionOf(frame, base, name).some(
      (each) => each.kind === "closure" && each.routine === frame.activation.routine,
    );
  return unionOf(lineageOf(frame, self), (type) => {
    const bases = type.kind === "object" && type.shape === "class" ? type.parents.values : NONE;
    const later =
      bases.length > 1 && bases.some(holdsCaller) ? bases.slice(bases.findLastIndex(holdsCaller) + 1) : NONE;
    const next = later.find((base) => base.kind === "object" && definitionOf(frame, base, name).length > 0);
    return next ? objectMember(frame, self, name, next as Obj) : NONE;
  });
}

/** `super.name(...)` */
function callInherited(site: CallSite, bases: Values, selves: Values): Values | undefined {
  const { frame, name, args } = site;
  const objects = unionOf(selves, (self) => (self.kind === "typed" ? instancesOf(frame, self) : self.only)).filter(
    (self) => self.kind === "object",
  );
  const inherited = unionOf(bases, (base) => {
    if (base.kind === "api" && name === CONSTRUCTOR) return base.only;
    if (base.kind === "api") return (objects[0]?.asCommand ?? base.result(true)).member(name).only;
    if (base.kind !== "object") return base.kind === "closure" ? objects.map((self) => base.boundTo(self)) : UNKNOWN;
    return unionOf(objects, (self) => objectMember(frame, self, name, base));
  });
  const callees = union(
    inherited,
    unionOf(objects, (self) => siblingMethod(frame, self, name)),
  );
  if (name === CONSTRUCTOR && !callees.some(isClosure)) for (const self of objects) fillFields(frame, self, args);
  if (name === CONSTRUCTOR && areOverloads(site, fittingOverloads(site, callees)))
    for (const self of objects) self.isShared = true;
  return callValues({ ...site, form: "plain" }, callees, { isOneOfAll: true, isConstructor: name === CONSTRUCTOR });
}
