/** Start-up that all modes share keeps its autofix only where all of them print it. */
import { COMMAND_DECORATOR } from "../catalog/names.js";
import type { Instruction } from "../ir/ir.js";
import { closure } from "../util/collections.js";
import { type Activation, isChoice } from "./activation.js";
import { Assumptions } from "./assumptions.js";
import { FlowGraph, indexesOf } from "./flow-graph.js";
import type { Program, Routine } from "./program.js";
import type { Run } from "./runs.js";
import type { Visit } from "./server.js";
import type { Survey } from "./survey.js";

/** What lies further from the way than this may be a command that was taken to run by mistake. */
const MAX_CALLS = 2;

export function isBanner(program: Program, leak: Run): boolean {
  const calls = callsTo(leak);
  const isOnTheWay = ({ activation, edge }: Visit): boolean =>
    activation.routine.isTopLevel || edge?.role === "hook" || !!activation.way?.leadsToAnchor;
  if (calls.findIndex(([visit]) => isOnTheWay(visit)) > MAX_CALLS) return false;
  for (const [{ activation, edge }, index] of calls) {
    if (isAskedFor(program, activation, index)) return false;
    const isBesideChoice = edge?.role === "hook" || (activation.way?.leadsToAnchor && precedesChoice(activation));
    if (isBesideChoice && isOptional(program, activation, index)) return false;
    // A function that only registers the serving command may be one of several ways to do so.
    if (activation.way?.steps.some(({ isActive }) => isActive)) break;
  }
  return true;
}

/** Whether only a flag makes a server run what another mode runs unasked, as in `if (command === "list" || verbose)`. */
export function isBorrowed({ semantics }: Program, { solver }: Survey, leak: Run): boolean {
  return callsTo(leak).some(([{ activation, phase }, index]) => {
    const { guards, way } = activation;
    if (phase !== "startup" || !guards || way?.unavoidable.has(index)) return false;
    const inAllModes = solver.activations.get(activation.routine) ?? [];
    const runsUnder = (assumptions: Assumptions): boolean =>
      new FlowGraph(inAllModes, semantics, assumptions).reachable[index] === 1;
    const isOnTheWay = way?.steps.some((step) => step.index === index) || way?.started[index];
    return !isOnTheWay && !runsUnder(Assumptions.SERVING_WITH_NO_FLAGS) && runsUnder(Assumptions.NO_FLAGS);
  });
}

/** A function on the route that is marked as a command, and is not the one that serves. */
export function otherCommandOn(leak: Run): Routine | undefined {
  const isOtherCommand = ({ way, routine }: Activation): boolean =>
    !way?.leadsToAnchor && routine.code.annotations.some(({ name }) => COMMAND_DECORATOR.test(name));
  const visit = callsTo(leak).find(([{ activation, edge }]) => edge?.role === "now" && isOtherCommand(activation));
  return visit?.[0].activation.routine;
}

/** The write, and then each call on its route, back to the start. */
function callsTo({ visit, index }: Run): [Visit, number][] {
  const calls: [Visit, number][] = [[visit, index]];
  for (const [{ via, edge }] of calls) if (via && edge) calls.push([via, edge.index]);
  return calls;
}

/** The command is yet to be chosen, in the function or further on the way. */
function precedesChoice(activation: Activation): boolean {
  const ahead = closure([activation], ({ edges }) => edges.flatMap(({ to }) => (to.way?.leadsToAnchor ? to : [])));
  return [...ahead].some(choosesCommand);
}

/** It has a library run the command, or picks that itself by a test or from a table. */
function choosesCommand({ way, guards }: Activation): boolean {
  if (!way?.leadsToAnchor) return false;
  const isLookUp = (index: number): boolean =>
    new Set(way.edgesAt(index).flatMap((edge) => (isChoice(edge) ? edge.to.routine : []))).size > 1;
  const asksForCommand = ([at]: [number, boolean]): boolean =>
    !!guards?.get(at)?.flags.some(({ fact }) => fact === "command");
  return (
    way.steps.some(({ index, isDispatch }) => isDispatch || isLookUp(index)) ||
    way.decidedBranches().some(asksForCommand)
  );
}

/** What is printed only for a flag on the command line is what some user asked to see. */
function isAskedFor({ semantics }: Program, activation: Activation, index: number): boolean {
  const isGuarded = activation.guards && !activation.way?.unavoidable.has(index);
  return !!isGuarded && !new FlowGraph([activation], semantics, Assumptions.NO_FLAGS).reachable[index];
}

/**
 * Whether a test decides if the instruction runs, and the program goes on either way. Beside the choice of a mode, such
 * a test often asks which one it is, as in `if (argv.length === 2) welcome()`. One of the environment does not.
 */
function isOptional({ semantics, catalog }: Program, activation: Activation, index: number): boolean {
  const graph = new FlowGraph([activation], semantics);
  const [leadsThere, returns] = [graph.backward([index]), graph.backward(graph.endingIn("return"))];
  const { way } = activation;
  const goesOn = (at: number): boolean => (way?.leadsToAnchor ? !way.isCut(at) : returns[at] === 1);
  const asksEnvironment = (at: number): boolean =>
    !!activation.guards?.get(at)?.flags.some(({ test }) => test?.input.startsWith(catalog.environment));
  const passesBy = (at: number): boolean => graph.next(at).some((next) => !leadsThere[next] && goesOn(next));
  const afterLoops = new Set(graph.instructions.flatMap((each) => (each.kind === "loop" ? each.end + 1 : [])));
  const isTest = (each: Instruction | undefined): boolean => each?.kind === "branch" && !afterLoops.has(each.target);
  return indexesOf(leadsThere).some((at) => isTest(graph.instructions[at]) && passesBy(at) && !asksEnvironment(at));
}
