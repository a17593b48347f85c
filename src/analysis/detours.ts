/**
 * In a large program many commands end in one runner, which can serve if a flag deep in its options says so. Beside a
 * command that is there to serve, such a long way to an anchor is taken to be another mode.
 */
import path from "node:path";
import { SERVING_NAME, snakeCase } from "../catalog/names.js";
import { append } from "../util/collections.js";
import type { Activation, Edge } from "./activation.js";

/** A default command that serves gets there in no more steps. */
const MAX_STEPS = 4;

/** For each activation that leads to one of the ends: the fewest steps that it takes. */
export function distancesTo(ends: readonly Activation[], incoming: Map<Activation, Edge[]>): Map<Activation, number> {
  const distances = new Map(ends.map((end) => [end, 0]));
  for (const [to, distance] of distances)
    for (const { from } of incoming.get(to) ?? []) if (!distances.has(from)) distances.set(from, distance + 1);
  return distances;
}

/** Commands are each other's alternatives, and so are the calls of one function. */
export function detoursAmong(edges: readonly Edge[], distances: ReadonlyMap<Activation, number>): Set<Edge> {
  const alternatives = new Map<unknown, Edge[]>();
  for (const edge of edges) {
    const isAlternative = edge.role === "command" || edge.role === "now";
    if (isAlternative && distances.has(edge.to)) append(alternatives, edge.role === "now" ? edge.from : edge.role, edge);
  }
  const isLong = (edge: Edge): boolean => (distances.get(edge.to) as number) > MAX_STEPS && !isNamedForServing(edge);
  const isMeant = (edge: Edge): boolean => !edge.guess && isNamedForServing(edge);
  return new Set([...alternatives.values()].flatMap((group) => (group.some(isMeant) ? group.filter(isLong) : [])));
}

function isNamedForServing({ to: { routine } }: Edge): boolean {
  return [routine.code.name, path.parse(routine.file.path).name].some((name) => SERVING_NAME.test(snakeCase(name)));
}
