/** The modules that a runtime loads before a program, as `node --import` does. */
import { PRELOAD_FLAG, RUNTIME_WORD } from "../catalog/names.js";
import { append } from "../util/collections.js";
import type { Program, Site } from "./program.js";
import type { Server } from "./server.js";

const JOINED_FLAG = /^(--[\w-]+)=(.+)$/;

/** Tells the words of a command line apart. Each is given with all that it may be. The script's own start at `rest`. */
export function readCommandLine(words: readonly string[][]): { script: string[]; preloads: string[]; rest: number } {
  const preloads: string[] = [];
  let isPreload = false;
  for (const [index, word] of words.entries()) {
    const joined = word.flatMap((text) => {
      const [, flag = "", value = ""] = JOINED_FLAG.exec(text) ?? [];
      return PRELOAD_FLAG.test(flag) ? value : [];
    });
    if (!isPreload && word.some((text) => text !== "*" && !RUNTIME_WORD.test(text)))
      return { script: word, preloads, rest: index + 1 };
    preloads.push(...(isPreload ? word : joined));
    isPreload = word.some((text) => PRELOAD_FLAG.test(text));
  }
  return { script: [], preloads, rest: words.length };
}

/** For each entry, the files that all its known launches preload: those that the project declares, and its wrappers'. */
export function preloadsOf({ codebase }: Program, servers: readonly Server[]): Map<Server, string[]> {
  const spawns = new Map<Site, { scripts: string[]; preloads: string[] }[]>();
  for (const [{ routine }, events] of servers.flatMap(({ anchors }) => [...anchors]))
    for (const event of events)
      if (event.kind === "anchor" && event.scripts)
        append(spawns, routine.site(event.index), { scripts: event.scripts, preloads: event.preloads ?? [] });

  const spawned = new Map<string, string[][]>();
  for (const [{ routine }, commands] of spawns) {
    const filesOf = (patterns: string[]): string[] =>
      patterns.flatMap((each) => codebase.matching(each, routine.file.path));
    const preloads = filesOf(commands.flatMap((command) => command.preloads));
    for (const script of filesOf(commands.flatMap(({ scripts }) => scripts))) append(spawned, script, preloads);
  }
  return new Map(
    servers.map((server) => {
      const [first = [], ...others] = [...codebase.launchesOf(server.entry), ...(spawned.get(server.entry) ?? [])];
      return [server, first.filter((file) => others.every((launch) => launch.includes(file)))];
    }),
  );
}
