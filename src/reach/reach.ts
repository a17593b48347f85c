import { Arguments } from "./arguments.js";
import type { Codebase } from "./codebase.js";
import { memo } from "./collections.js";
import type { Module, Node } from "./graph.js";
import { Linker } from "./linker.js";
import { isStartup, type Program } from "./program.js";
import { Servers } from "./servers.js";
import { findShared } from "./sharing.js";
import { startsIn } from "./starts.js";
import { isHolder, type PathPattern } from "./summary.js";
import type { Question, Reason, Start, Verdict } from "./verdict.js";
import { type Channels, MODES, union, type Visit } from "./walk.js";

interface Run {
  program: Program;
  visit: Visit;
}

/** Says whether a position runs while a server of the codebase serves stdio. */
export class Reach {
  readonly #codebase: Codebase;
  readonly #linker: Linker;
  readonly #servers: Servers;
  readonly #shared = new Map<Program, ReadonlySet<Node>>();
  readonly #arguments = new Map<Program, Arguments>();
  #unsure: Map<string, string> | undefined;

  constructor(codebase: Codebase, entries: readonly string[]) {
    this.#codebase = codebase;
    this.#linker = new Linker(codebase);
    this.#servers = new Servers(this.#linker, entries);
  }

  /** The entries of the servers found. */
  get entries(): string[] {
    return [...new Set(this.#servers.programs.map(({ entry }) => this.#codebase.label(entry.file)))].sort();
  }

  /** The files that a server loads, and those that may start one but do not parse. */
  get loadedFiles(): string[] {
    const { programs, brokenStarts } = this.#servers;
    return [...new Set([...programs.flatMap(({ walk }) => [...walk.modules.keys()]), ...brokenStarts])];
  }

  verdictOf(file: string, asked: Question): Verdict {
    const programs = this.#programsLoading(file);
    if (programs.length === 0)
      return this.#outside(file, this.#servers.programs.length === 0 ? "no-server" : "not-imported");

    if (asked.runs && this.#areQuiet(asked.runs, file)) return { kind: "outside", reason: "quiet" };

    const module = this.#linker.module(file);
    const node = nodeAt(module, asked.at, true);
    const question = asked.isImport ? { ...asked, at: this.#linker.positionOfImport(module, asked.at) } : asked;
    const visits = runsOf(programs, node);
    const runs = visits.filter(
      ({ program, visit }) =>
        program.liveOf(visit).has(question.at) &&
        memo(this.#arguments, program, () => new Arguments(this.#linker, program)).allow(node, question.at),
    );
    const [leak] = runs
      .filter((run) => !isRedirected(run, question))
      .sort((a, b) => MODES.indexOf(a.visit.mode) - MODES.indexOf(b.visit.mode));
    if (module.isBroken || !leak)
      return this.#outside(
        file,
        visits.length === 0 ? "not-called" : runs.length === 0 ? "other-branch" : "redirected",
      );

    const { mode } = leak.visit;
    const anchors = runs.flatMap(({ program }) => program.spine.anchors.get(node) ?? []);
    return {
      kind: "serving",
      phase: isStartup(mode) ? "startup" : mode === "shutdown" ? mode : "request",
      route: this.#routeOf(leak),
      isInFunction: node.unit.kind !== "module",
      isShared: runs.some((run) => this.#isShared(run, question.at)),
      isHandWritten: runs.some(({ program }) => isHandWritten(program)),
      isAnchor: anchors.some((mark) => mark.kind === "anchor" && mark.form === "spawn" && mark.start === question.at),
    };
  }

  startsIn(file: string): Start[] {
    return this.#programsLoading(file).flatMap((program) => startsIn(this.#linker, program, this.#linker.module(file)));
  }

  #programsLoading(file: string): Program[] {
    return this.#servers.programs.filter(({ walk }) => walk.modules.has(file));
  }

  #areQuiet(scripts: readonly PathPattern[], from: string): boolean {
    const files = scripts.map((pattern) => this.#codebase.matching(pattern, from));
    if (files.length === 0 || files.some(({ length }) => length === 0)) return false;
    return [...this.#linker.imports.below(files.flat())].every((file) => this.#codebase.scanOf(file).isQuiet);
  }

  #outside(file: string, reason: Reason): Verdict {
    const brokenFile = reason === "redirected" || reason === "other-branch" ? undefined : this.#brokenFileAbove(file);
    return brokenFile === undefined
      ? { kind: "outside", reason }
      : { kind: "unsure", brokenFile: this.#codebase.label(brokenFile) };
  }

  /** The unparsable file through which a server may run this one. With no server left, it may run any. */
  #brokenFileAbove(file: string): string | undefined {
    const { programs, brokenStarts } = this.#servers;
    if (!this.#unsure) {
      const loaded = programs.flatMap(({ walk }) =>
        [...walk.modules.values()].filter(({ isBroken }) => isBroken).map((module) => module.file),
      );
      this.#unsure = new Map();
      for (const broken of new Set([...loaded, ...brokenStarts])) {
        for (const below of this.#linker.imports.below([broken])) this.#unsure.set(below, broken);
      }
    }
    return (
      this.#unsure.get(file) ??
      (programs.length === 0 && this.#codebase.roleOf(file) === "source" ? brokenStarts[0] : undefined)
    );
  }

  #isShared({ program, visit }: Run, at: number): boolean {
    const { node, mode } = visit;
    if (program.modeAt(visit, at) === "leaving") return true;
    if (program.spine.has(node)) return mode !== "spine";
    return (
      node.unit.kind !== "module" &&
      memo(this.#shared, program, () => findShared(this.#linker, program, this.#servers.programs)).has(node)
    );
  }

  #routeOf({ program, visit }: Run): string[] {
    const route: string[] = [];
    for (let step: Visit | undefined = visit; step && step.node !== program.root; step = step.via) {
      const { module, unit } = step.node;
      const name = unit.kind === "module" ? this.#codebase.label(module.file) : isHolder(unit) ? undefined : unit.name;
      if (name !== undefined) route.push(name);
    }
    const entry = this.#codebase.label(program.entry.file);
    return (route.at(-1) === entry ? route : [...route, entry]).reverse();
  }
}

/** The innermost unit of code around the offset. */
function nodeAt({ nodes }: Module, at: number, includesCaptures: boolean): Node {
  let found = nodes[0];
  for (const node of nodes) {
    const { start, end, kind, isCapture } = node.unit;
    if (kind !== "function" || at < start || at >= end || (isCapture && !includesCaptures)) continue;
    if (found === nodes[0] || end - start < found.unit.end - found.unit.start) found = node;
  }
  return found;
}

function runsOf(programs: readonly Program[], node: Node): Run[] {
  return programs.flatMap((program) => (program.walk.visits.get(node) ?? []).map((visit) => ({ program, visit })));
}

function isRedirected({ program, visit }: Run, { at, stoppedBy = [], captured, writesLater }: Question): boolean {
  const stops = (covered: Channels, channels: readonly string[]): boolean =>
    channels.some((channel) => covered.has(channel));
  const covered = program.coveredAt(visit, at);
  if (stops(writesLater ? union(covered, program.coveredWhileServing) : covered, stoppedBy)) return true;
  if (!captured) return false;
  const captures = runsOf([program], nodeAt(visit.node.module, captured.at, false));
  return (
    captures.length > 0 &&
    captures.every((capture) => stops(program.coveredAt(capture.visit, captured.at), captured.stoppedBy))
  );
}

function isHandWritten({ spine }: Program): boolean {
  return [...spine.anchors.values()]
    .flat()
    .some((mark) => mark.kind === "anchor" && (mark.form === "loop" || mark.form === "stdin"));
}
