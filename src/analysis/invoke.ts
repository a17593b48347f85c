/** Calls a function of the project: binds its arguments, chooses its context and runs it. */
import type { Parameter } from "../ir/ir.js";
import type { Activation, Edge } from "./activation.js";
import { type Arguments, fill, withTrailingNamed } from "./arguments.js";
import { activationFor } from "./contexts.js";
import { giveAway } from "./escapes.js";
import type { Frame } from "./frame.js";
import { Obj, type Shape } from "./heap.js";
import { membersIn } from "./members.js";
import { setField } from "./stores.js";
import { type Closure, literal, NONE, PENDING, UNDEFINED, UNKNOWN, type Values } from "./values.js";
import { type Limits, union } from "./sets.js";
import { CUT } from "./way.js";

/** Where calls share a context, their plain arguments soon count as unknown, so that it does not run again for each. */
const SHARED: Limits = { words: 6, others: 4 };

export type Invocation = Partial<Pick<Edge, "role" | "guess" | "isOneOfAll" | "command">> & {
  /** It is the only function that the instruction can call. */
  isOnly?: boolean;
  /** The caller needs what this callback returns, as with `then`. */
  isChained?: boolean;
  isConstructor?: boolean;
  /** It is asked for a member that its object lacks. */
  isLookUp?: boolean;
  /** The objects that it is called on, if not only the one that it is bound to. */
  selves?: Values;
};

/** Gives the result; `undefined` if the function never returns, and no values if it is not run or is run later. */
export function invoke(frame: Frame, closure: Closure, args: Arguments, how: Invocation = {}): Values | undefined {
  const { solver, activation: from, index } = frame;
  const { role = "now", guess, isOneOfAll = false, command, isOnly = false } = how;
  const { routine, scope, self } = closure;
  if ((solver.plan && routine.code.directive === "not-serving") || solver.skipped?.has(routine)) return UNKNOWN;
  if (guess && solver.hooks?.runsOnGuess?.(routine) === false) return NONE;
  const receiver = self?.kind === "object" && !how.selves ? self.source : undefined;
  const way = solver.plan?.wayInto(frame, { routine, scope, role, guess, isOneOfAll, receiver, command });
  if (way === CUT) return NONE;

  solver.work++;
  const bound = bind(
    frame,
    closure,
    solver.hooks?.argumentsFor?.(frame, routine, args) ?? withTrailingNamed(args, routine.code.parameters),
    how.selves ?? self?.only,
  );
  const sets = setsOf(bound);
  if (!way && solver.leavesOut(routine, sets)) return role === "now" ? UNKNOWN : NONE;
  const to = activationFor(frame, closure, sets, way, how.isLookUp);
  to.isConstructor ||= how.isConstructor ?? (from.isConstructor && frame.isOnEveryCall && isOnly && to.callers === 0);
  pass(frame, to, bound);
  if (from.addEdge({ from, index, to, role, guess, isOneOfAll, receiver, command })) {
    const wasCertain = to.isCertain;
    to.isCertain = ++to.callers === 1 && (way?.leadsToAnchor === true || (role === "now" && isOnly && frame.isCertain));
    if (wasCertain && to.hasReplaced) solver.invalidate(to);
  }

  if (role !== "now" && !how.isChained) {
    if (!to.isEscaped) {
      to.isEscaped = true;
      giveAway(frame, to.result.values);
    }
    from.hasListeners ||= !from.runsAtStart && !from.routine.isTopLevel;
    solver.runLater(to, role);
    return NONE;
  }
  // One that has returned before waits its turn, and then takes all that is new at once.
  if (!to.mayReturn) solver.runNow(to);
  const result = frame.read(to.result);
  if (how.isChained) return result;
  if (isPending(frame, to, result)) return union(result, PENDING);
  if (to.mayReturn || to.state !== "done" || !endsPath(frame, to)) return result.length > 0 ? result : UNKNOWN;
  if (to.mayExit)
    frame.note({ kind: "exit", isClean: to.events.some((event) => event.kind === "exit" && event.isClean) });
  from.mayExit ||= to.mayExit;
  return undefined;
}

/** A promise counts as the value that it gives, but `if (this.loading)` asks whether there is one at all. */
function isPending({ instruction }: Frame, { routine }: Activation, result: Values): boolean {
  if (!routine.code.isAsync || instruction.kind !== "call" || instruction.isAwaited) return false;
  return result.length > 0 && result.every((value) => value.kind === "literal" && value.value == null);
}

/**
 * Whether the caller stops at a call that was not seen to return. `if (!this.client) throw ...` does not count: what it
 * tests may be set out of sight, and all that follows would be silent. A test of the mode does count.
 */
function endsPath({ instruction, activation, index }: Frame, callee: Activation): boolean {
  const { isAsync, isGenerator, instructions } = callee.routine.code;
  if (isGenerator || instruction.kind !== "call" || (isAsync && !instruction.isAwaited)) return false;
  if (activation.way?.leadsOn(index + 1)) return false;
  const testsMode = [...(callee.guards?.values() ?? [])].some(({ flags }) => flags.some(({ fact }) => fact));
  return callee.mayExit || testsMode || !instructions.some(({ kind }) => kind === "branch");
}

interface Bound {
  values: Values[];
  rest: Pick<Arguments, "positional" | "more"> | undefined;
  keywords: Pick<Arguments, "named" | "moreNamed"> | undefined;
}

function bind(frame: Frame, { routine, given, givenNamed }: Closure, args: Arguments, self: Values | undefined): Bound {
  const { parameters } = routine.code;
  const passesSelf = self !== undefined && frame.program.semantics.passesSelf;
  const positional =
    passesSelf || given.length > 0 ? [...(passesSelf ? [self] : []), ...given, ...args.positional] : args.positional;
  const named = givenNamed ? new Map([...givenNamed, ...(args.named ?? [])]) : args.named;
  const bound: Bound = { values: [], rest: undefined, keywords: undefined };
  let next = 0;

  for (const { name, kind } of parameters) {
    let values = NONE;
    if (kind === "this") values = self ?? UNKNOWN;
    else if (kind === "keywords") bound.keywords = { named: leftOver(named, parameters), moreNamed: args.moreNamed };
    else if (kind === "rest") {
      bound.rest = { positional: positional.slice(next), more: args.more };
      next = positional.length;
    } else {
      const known = (kind === "plain" ? positional[next++] : undefined) ?? named?.get(name);
      values = known ?? leftOut(frame, args, name, kind);
    }
    bound.values.push(values);
  }
  return bound;
}

function leftOver(named: Arguments["named"], parameters: readonly Parameter[]): Map<string, Values> {
  return new Map([...(named ?? [])].filter(([key]) => !parameters.some(({ name }) => name === key)));
}

/** What a parameter gets if no argument is seen to be for it. */
function leftOut(frame: Frame, args: Arguments, name: string, kind: Parameter["kind"]): Values {
  const hidden = membersIn(frame, args.moreNamed, name);
  const spread = kind === "plain" && args.more !== args.moreNamed ? args.more : NONE;
  // An unknown value may be `undefined` by itself.
  return hidden.length > 0 && spread.length === 0 ? hidden : union(union(hidden, spread), UNDEFINED);
}

function setsOf({ values, rest, keywords }: Bound): Values[] {
  if (!rest && !keywords) return values;
  const named = [...(keywords?.named ?? [])].flatMap(([name, given]) => [literal(name), given]);
  return [...values, ...(rest?.positional ?? []), ...named];
}

function pass(frame: Frame, to: Activation, { values, rest, keywords }: Bound): void {
  const { parameters } = to.routine.code;
  const { isFine } = frame.solver.grainIn(to.routine);
  for (let index = 0; index < parameters.length; index++) {
    const parameter = parameters[index] as Parameter;
    let given = values[index] as Values;
    if (rest && parameter.kind === "rest") {
      const list = gatheredBy(to, parameter, "list");
      fill(frame, list, rest);
      given = list.only;
    } else if (keywords && parameter.kind === "keywords") {
      const options = gatheredBy(to, parameter, "dictionary");
      for (const [name, value] of keywords.named ?? []) setField(frame, options, name, value, to.callers === 0, false);
      frame.add(options.parents, keywords.moreNamed);
      given = options.only;
    }
    const old = to.arguments[index] as Values;
    to.arguments[index] = frame.joined(old, given, isFine, SHARED);
    frame.solver.work += given.length;
    if (to.arguments[index] !== old) frame.solver.invalidate(to);
  }
}

/** Kept out of its hot caller, where the closure would cost every call an allocation. */
function gatheredBy(activation: Activation, parameter: Parameter, shape: Shape): Obj {
  return activation.made(parameter, () => new Obj(shape, activation, parameter));
}
