/** Tells commands apart where the catalog cannot: behind a shared wrapper, or in a library that it lacks. */
import { COMMAND_FILE } from "../catalog/names.js";
import { closure } from "../util/collections.js";
import type { Activation, Edge } from "./activation.js";
import type { CallGraph } from "./call-graph.js";
import type { Codebase } from "./codebase.js";
import { isNamedForServing } from "./detours.js";
import type { Routine } from "./program.js";
import { type Closure, isClosure } from "./values.js";

export function functionsGivenTo(activation: Activation | undefined): Closure[] {
  return activation?.arguments.flatMap((values) => values.filter(isClosure)) ?? [];
}

/** The functions that a decorator was given, or what those wrap in turn. */
export function wrappedIn(decorator: Activation | undefined): Routine[] {
  const all = closure(functionsGivenTo(decorator), ({ scope }) => functionsGivenTo(scope));
  return [...all].flatMap(({ scope, routine }) => (functionsGivenTo(scope).length > 0 ? [] : routine));
}

/**
 * Where an unknown function is given the command that serves, what it is given in the files of other commands are those:
 *
 *     export default define({ run: serve });        // commands/mcp.ts
 *     export default define({ run: list });         // commands/list.ts
 */
export function unknownCommandsAmong(
  { edges, direct }: CallGraph,
  steps: ReadonlySet<Edge>,
  codebase: Codebase,
): Edge[] {
  const calleeOf = ({ guess, from, index }: Edge): string | undefined => {
    const { code, file } = from.routine;
    const call = guess === "escape" && direct.has(from) ? code.instructions[index] : undefined;
    if (call?.kind !== "call" || !COMMAND_FILE.test(codebase.label(file.path))) return undefined;
    return "name" in call.callee ? call.callee.name : undefined;
  };
  const own = [...steps].filter((edge) => calleeOf(edge) !== undefined && isNamedForServing(edge));
  if (own.length === 0) return [];
  const [callees, files] = [new Set(own.map(calleeOf)), new Set(own.map(({ from }) => from.routine.file))];
  const serving = new Set([...steps].map(({ to }) => to.routine));
  return edges.filter(
    (edge) => callees.has(calleeOf(edge)) && !files.has(edge.from.routine.file) && !serving.has(edge.to.routine),
  );
}
