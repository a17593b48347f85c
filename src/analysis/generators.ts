/** A generator of help pages builds a program's tree of commands, the serving one included, and never has it run. */
import { closure } from "../util/collections.js";
import { type Activation, type Edge, isDirect } from "./activation.js";
import type { Server } from "./server.js";

/** A program counts as one only where another is seen to run the same command, since a dispatch can be missed. */
export function withoutGenerators(servers: readonly Server[]): Server[] {
  const listing = new Set(servers.length > 1 ? servers.filter(onlyListsCommands) : []);
  const commands = servers.flatMap((server) => (listing.has(server) ? [] : commandsOf(server)));
  const run = new Set(commands.map(({ routine }) => routine));
  return servers.filter(
    (server) => !listing.has(server) || !commandsOf(server).some(({ routine }) => run.has(routine)),
  );
}

/** Those on its way to an anchor. */
function commandsOf({ plan }: Server): Activation[] {
  return [...plan.spine.edges].flatMap(({ role, to }) => (role === "command" ? to : []));
}

/** It may build the tree in a command of its own. */
function onlyListsCommands(server: Server): boolean {
  const { spine } = server.plan;
  const stepsFrom = ({ edges }: Activation): Edge[] => edges.filter((edge) => spine.edges.has(edge));
  const tree = closure(
    [...spine.edges].flatMap(({ role, command }) => (role === "command" && command ? command : [])),
    ({ parents }) => parents,
  );
  const goesOn = (each: Activation): boolean =>
    spine.anchors.has(each) ||
    each.events.some((event) => event.kind === "dispatch" && (!event.command || tree.has(event.command)));
  return [server.surveyed, ...commandsOf(server)].some((start) => {
    const run = [...closure([start], (each) => stepsFrom(each).flatMap((edge) => (isDirect(edge) ? edge.to : [])))];
    return run.some((each) => stepsFrom(each).some(({ command }) => command)) && !run.some(goesOn);
  });
}
