import { memo } from "./collections.js";
import { NO_CHANNELS } from "./coverage.js";
import type { Edge, Node } from "./graph.js";
import type { Linker } from "./linker.js";
import { Program } from "./program.js";
import { isHolder } from "./summary.js";
import type { Facts } from "./truth.js";
import { type Visit, Walk } from "./walk.js";

const WHILE_SERVING_HTTP: Facts = { stdio: false, test: false, help: false };

/**
 * The functions that code outside serving also calls: another subcommand, `--help`, a script. Their output may be
 * meant for stdout there, so moving it is never safe. The HTTP transport does not count, nor does a path that fails.
 */
export function findShared(linker: Linker, server: Program, servers: readonly Program[]): ReadonlySet<Node> {
  const serving = server.walk;
  const state = { mode: "later", covered: NO_CHANNELS } as const;
  const programs = otherPrograms(linker, server, servers);
  const branches = branchesOff(server);
  if (programs.length + branches.length === 0) return new Set();

  const http = servesHttp(linker, server.root);
  const httpBranches = http.serves && http.walk ? branchesOff(http) : [];
  const isOwnWay = (node: Node): boolean => !isHolder(node.unit) && (server.spine.has(node) || http.spine.has(node));
  const outside = new Walk(linker, {
    runsUnnamed: false,
    runsAt: () => false,
    answersToName: (member) => !isOwnWay(member),
    follow: (_, { to, role }) => {
      const isLoaded = to?.unit.kind === "module" && serving.modules.has(to.module.file);
      return role === "request" || isLoaded || (to && isOwnWay(to)) ? undefined : state;
    },
  });

  for (const node of serving.visits.keys()) if (isHolder(node.unit)) outside.mention(node, NO_CHANNELS);
  for (const [visit, edge] of [...branches, ...httpBranches]) {
    const isDispatch = server.spine.targetsOf(edge) !== undefined;
    if (isDispatch || !(server.taken.has(edge) || http.taken.has(edge))) outside.take(visit, edge);
  }
  for (const root of programs) outside.from(root, state);
  return new Set(outside.finish().visits.keys());
}

function branchesOff({ passedBy, paths, root }: Program): [Visit, Edge][] {
  const failing = new Map<Node, (at: number) => boolean>();
  return passedBy.filter(
    ([{ node }, { at }]) =>
      node !== root && (isHolder(node.unit) || !memo(failing, node, () => paths.isFailing(node))(at)),
  );
}

function servesHttp(linker: Linker, root: Node): Program {
  return new Program(linker, root, WHILE_SERVING_HTTP, ({ kind }) => kind === "http");
}

/** The roots of the scripts and tools that import some of the server's files. */
function otherPrograms(linker: Linker, server: Program, servers: readonly Program[]): Node[] {
  const { imports } = linker;
  const loaded = new Set(server.walk.modules.keys());
  return [...imports.above(loaded)]
    .filter((file) => !loaded.has(file) && !servers.some(({ entry }) => entry.file === file))
    .filter((file) => imports.importersOf(file).length === 0 || linker.isProgram(file))
    .map((file) => linker.module(file))
    .map((module) => linker.createRoot(module, [{ to: module.nodes[0], how: "call" }]))
    .filter((root) => !servesHttp(linker, root).serves);
}
