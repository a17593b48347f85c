/** Tells which entries are only several ways to start one server. */

import type { Program, Routine, Site } from "./program.js";
import type { Server } from "./server.js";

interface Traits {
  entries: string[];
  /** Where a framework starts the server, each class of tools in this package is an entry. */
  application: string | undefined;
  anchors: Set<Site>;
  /** What runs for a request. Servers that share the code that starts them differ in this. */
  handlers: Set<Routine>;
}

/** The entries of each server. A wrapper that spawns one is no server of its own. */
export function entriesByServer(program: Program, servers: readonly Server[]): string[][] {
  const found: Traits[] = [];
  for (const traits of servers.filter((server) => !isWrapper(server)).map((server) => traitsOf(program, server))) {
    const same = found.find((other) => isSame(traits, other));
    if (same) same.entries.push(...traits.entries);
    else found.push(traits);
  }
  return found.map(({ entries }) => [...new Set(entries)].sort());
}

function isWrapper({ anchors }: Server): boolean {
  const events = [...anchors.values()].flat();
  return events.length > 0 && events.every((event) => event.kind === "anchor" && event.start.form === "spawn");
}

function traitsOf({ codebase, catalog }: Program, { entry, anchors, solution }: Server): Traits {
  const sites = [...anchors].flatMap(([{ routine }, events]) => events.map(({ index }) => routine.site(index)));
  const handlers = [...solution.visits].filter(([, visits]) => visits.some(({ phase }) => phase === "request"));
  const isComponent =
    catalog.components.some(({ serves }) => serves) &&
    sites.length > 0 &&
    sites.every(({ routine }) => routine.isTopLevel);
  return {
    entries: [codebase.label(entry)],
    application: isComponent ? codebase.packageOf(entry) : undefined,
    anchors: new Set(sites),
    handlers: new Set(handlers.map(([routine]) => routine)),
  };
}

function isSame(a: Traits, b: Traits): boolean {
  if (a.application !== undefined) return a.application === b.application;
  const [fewer, more] = a.handlers.size < b.handlers.size ? [a.handlers, b.handlers] : [b.handlers, a.handlers];
  return [...a.anchors].some((site) => b.anchors.has(site)) && [...fewer].every((routine) => more.has(routine));
}
