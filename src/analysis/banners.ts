/** Start-up that all modes share keeps its autofix only where all of them print it. */
import type { Activation } from "./activation.js";
import { Assumptions } from "./assumptions.js";
import { FlowGraph, indexesOf } from "./flow-graph.js";
import type { Program } from "./program.js";
import type { Run } from "./runs.js";
import type { Visit } from "./server.js";

export function isBanner(program: Program, leak: Run): boolean {
  let index: number | undefined = leak.index;
  for (let visit: Visit | undefined = leak.visit; visit && index !== undefined; visit = visit.via) {
    const { activation, edge } = visit;
    if (isAskedFor(program, activation, index)) return false;
    if ((edge?.role === "hook" || choosesCommand(activation)) && isOptional(program, activation, index)) return false;
    index = activation.way?.leadsToAnchor ? undefined : edge?.index;
  }
  return true;
}

/** It has a library run the command, or picks that itself. */
function choosesCommand({ way, guards }: Activation): boolean {
  const asksForCommand = ([at]: [number, boolean]): boolean =>
    !!guards?.get(at)?.flags.some(({ fact }) => fact === "command");
  return (
    !!way?.leadsToAnchor &&
    (way.steps.some(({ isDispatch }) => isDispatch) || way.decidedBranches().some(asksForCommand))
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
  return indexesOf(leadsThere).some(
    (at) => graph.instructions[at]?.kind === "branch" && passesBy(at) && !asksEnvironment(at),
  );
}
