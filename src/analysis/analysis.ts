/** The front door of the analysis: it says whether a place runs while a server of the codebase serves stdio. */

import { type ModuleEdit, editBetween, instructionsOf } from "../ir/changes.js";
import type { Module } from "../ir/ir.js";
import { closure, memo } from "../util/collections.js";
import { Assumptions } from "./assumptions.js";
import { hangsOnGuess } from "./bottlenecks.js";
import type { Codebase } from "./codebase.js";
import { Dependencies } from "./dependencies/index.js";
import { doubtOf } from "./doubts.js";
import { entriesByServer } from "./identity.js";
import { placeOf, siteAt } from "./places.js";
import type { Plan } from "./plan.js";
import { Program, type Routine, type Site, type SourceFile } from "./program.js";
import { routeOf, stepsOf } from "./routes.js";
import { type Run, runsOf } from "./runs.js";
import type { Server } from "./server.js";
import { PHASES, type Visit } from "./solution.js";
import { Servers } from "./servers.js";
import { type Sharing, sharingOf } from "./sharing.js";
import { causeOf } from "./silence.js";
import { Solver } from "./solver.js";
import { startsIn } from "./starts.js";
import { launcherOf, Survey } from "./survey.js";
import type { Cause, Question, Reason, Start, Verdict } from "./verdict.js";

export class Analysis {
  readonly #program: Program;
  readonly #survey: Survey;
  readonly #servers: Servers;
  readonly #alone = new Map<string, Solver>();
  #sharing: Sharing | undefined;
  #dependencies: Dependencies | undefined;
  #unsure: Map<string, string> | undefined;

  constructor(codebase: Codebase, entries: readonly string[]) {
    this.#program = new Program(codebase);
    this.#survey = new Survey(this.#program);
    this.#servers = new Servers(this.#program, this.#survey, entries);
    this.#program.startUps.isAlone = this.#servers.all.length === 1;
  }

  /** The entries of the servers found. */
  get entries(): string[] {
    return [...new Set(this.#servers.all.map(({ entry }) => this.#program.codebase.label(entry)))].sort();
  }

  /** The same, but for wrappers, and with those together that start one server. */
  get entriesByServer(): string[][] {
    return entriesByServer(this.#program, this.#servers.all);
  }

  /** The entries of the programs in which serving is one subcommand of several. */
  get entriesWithCommands(): string[] {
    return this.#servers.all
      .filter(({ plan }) => plan.needsCommand)
      .map(({ entry }) => this.#program.codebase.label(entry));
  }

  /** The files that a server loads, and those that may start one but do not parse. */
  get loadedFiles(): string[] {
    const loaded = this.#servers.all.flatMap(({ solution: { solver } }) => [...solver.modules.keys()]);
    return [...new Set([...loaded, ...this.#brokenFiles])];
  }

  /** The entries of the programs that were too large to follow to their end. */
  get unfinished(): string[] {
    const { all } = this.#servers;
    const unsolved = all.filter(({ solution }) => solution.solver.isExhausted).map(({ entry }) => entry);
    return [...new Set([...unsolved, ...this.#survey.unfinished])];
  }

  /** The ways of writing that some server redirects. */
  get channels(): string[] {
    const activations = this.#servers.all.flatMap(({ solution }) => [...solution.solver.activations.values()].flat());
    const events = activations.flatMap((activation) => activation.events);
    return [...new Set(events.flatMap((event) => ("channels" in event ? event.channels : [])))].sort();
  }

  /** It is worked out when the first report needs it. */
  get sharing(): Sharing {
    return (this.#sharing ??= sharingOf(this.#program, this.#survey, this.#servers, new Set(this.loadedFiles)));
  }

  /** They are read when they are first asked about. None if there is a server, but nothing is installed for it. */
  get dependencies(): Dependencies | undefined {
    if (this.#dependencies) return this.#dependencies;
    const { codebase, startUps } = this.#program;
    // Which entries start alike is known once they are solved.
    const servers = this.#servers.all.filter(({ plan, solution }) => solution && !startUps.standIns.has(plan));
    const installation = codebase.installationFor(servers.map(({ entry }) => entry));
    return (this.#dependencies = installation && new Dependencies(this.#program, servers, installation));
  }

  /** It has outlived an edit, and so gives verdicts only, and only those that the edit has no bearing on. */
  get isAmended(): boolean {
    return !this.#program.amendments.isEmpty;
  }

  /** Takes the file's module for this one, and says whether the analysis is still of use. See `Amendments`. */
  outlives(file: string, edited: Module): boolean {
    const source = this.#program.file(file);
    const edit = source.module && editBetween(source.module, edited);
    if (!edit || this.#mayChangeMode(source, edit)) return false;
    return this.#program.amendments.replace(source, edit, () => this.#finishedSolvers);
  }

  canAnswer(file: string, question: Question): boolean {
    return !this.#program.amendments.bearOn(file, question);
  }

  verdictOf(file: string, question: Question): Verdict {
    const program = this.#program;
    const servers = this.#serversLoading(file);
    if (servers.length === 0) return this.#outside(file, this.#servers.all.length === 0 ? "no-server" : "not-imported");
    const site = siteAt(program, file, question.at) as Site;
    const runs = servers.flatMap((server) => runsOf(program, server, site, question));
    const asked = question.entries && this.#plansOf(question.entries);
    const leaks = runs.filter(({ redirect, server }) => !redirect && (asked?.has(server.plan) ?? true));
    const [leak] = leaks.sort((a, b) => rankOf(a) - rankOf(b));
    if (!leak) return this.#silent(servers, site, runs, question);
    if (question.runsScript && this.#runQuietScripts(runs, file)) return { kind: "outside", reason: "quiet" };
    const { server, visit, index } = leak;
    const phase = server.solution.phaseAt(visit, index);
    return {
      kind: "serving",
      phase: phase === "leaving" ? "startup" : phase,
      route: routeOf(program, server.entry, visit),
      steps: question.explains ? stepsOf(program, visit) : undefined,
      hangsOnGuess: question.explains && hangsOnGuess(leaks, leak),
      doubt: doubtOf(program, this.sharing, site, question, runs, leak),
      isHandWritten: runs.some((run) => run.server.isHandWritten),
      isAnchor: runs.some((run) => run.server.spawnsServerAt(run.visit.activation.routine.site(run.index))),
    };
  }

  /** Whether the verdict would be `serving`. It spares the search for doubts, which follows the project's other programs. */
  serves(file: string, at: number): boolean {
    const runsIn = (server: Server): Run[] =>
      runsOf(this.#program, server, siteAt(this.#program, file, at) as Site, { at });
    return this.#serversLoading(file).some((server) => runsIn(server).some(({ redirect }) => !redirect));
  }

  /** The tests that have one outcome while serving, by the offset of their end. With no server, the file is asked alone. */
  truthsIn(file: string): Map<number, boolean> {
    const source = this.#program.file(file);
    const solvers =
      this.#servers.all.length > 0
        ? this.#serversLoading(file).map(({ solution }) => solution.solver)
        : [this.#solveAlone(file)];
    const truths = new Map<number, boolean>();
    for (const [end, { code, yes, no }] of (source.module && this.#program.codebase.positionsOf(file)?.arms) ?? []) {
      const runs = (arm: number): boolean => solvers.some((solver) => solver.hasRun(source.routine(code).site(arm)));
      if (runs(yes) !== runs(no)) truths.set(end, runs(yes));
    }
    return truths;
  }

  startsIn(file: string): Start[] {
    return this.#serversLoading(file).flatMap((server) => startsIn(this.#program, server, file));
  }

  /** On the way to an anchor, the very shape of the code decides what serves. */
  #mayChangeMode(source: SourceFile, { changes, added, dropped }: ModuleEdit): boolean {
    const { path } = source;
    const hasWay = ({ activation }: Visit): boolean => activation.way !== undefined;
    const isOnTheWay = (routine: Routine): boolean =>
      (this.#program.focus.has(path) && this.#survey.solver.activations.has(routine)) ||
      this.#servers.all.some(({ solution }) => solution.visits.get(routine)?.some(hasWay));
    const instructions = [
      ...changes.flatMap(({ removed, inserted }) => [removed, inserted].flatMap(instructionsOf)),
      ...[...added, ...dropped].flatMap((code) => code.instructions),
    ];
    return (
      changes.some(({ index }) => isOnTheWay(source.routine(index))) ||
      instructions.some((instruction) => this.#servers.mayStart(path, instruction))
    );
  }

  /** The survey goes on to other programs for `sharing`. After an edit, it would run their code as it was. */
  get #finishedSolvers(): Solver[] {
    void this.sharing;
    return [this.#survey.solver, ...this.#servers.all.map(({ solution }) => solution.solver)];
  }

  get #brokenFiles(): string[] {
    const { all, brokenStarts } = this.#servers;
    return [...all.flatMap(({ solution: { solver } }) => [...solver.unread]), ...brokenStarts];
  }

  /** With the plans that were followed in their place. */
  #plansOf(entries: readonly string[]): Set<Plan> {
    const { codebase, startUps } = this.#program;
    const own = this.#servers.all.filter(({ entry }) => entries.includes(codebase.label(entry)));
    return closure(
      own.map(({ plan }) => plan),
      (plan) => startUps.standIns.get(plan) ?? [],
    );
  }

  #serversLoading(file: string): Server[] {
    return this.#servers.all.filter(({ solution }) => solution.solver.modules.has(file));
  }

  #solveAlone(file: string): Solver {
    return memo(this.#alone, file, () => {
      const solver = new Solver(this.#program, { assumptions: Assumptions.STDIO, entersHandlers: true });
      solver.solve(launcherOf(file, "inside"));
      return solver;
    });
  }

  #runQuietScripts(runs: readonly Run[], from: string): boolean {
    const { codebase } = this.#program;
    const events = runs.flatMap(({ visit, index }) => visit.activation.events.filter((event) => event.index === index));
    const scripts = events.flatMap((event) => (event.kind === "script" ? event.scripts : []));
    const files = scripts.map((pattern) => codebase.matching(pattern, from));
    if (files.length === 0 || files.some(({ length }) => length === 0)) return false;
    return [...this.#program.below(files.flat())].every((file) => codebase.scanOf(file).isQuiet);
  }

  #silent(servers: readonly Server[], site: Site, [covered]: readonly Run[], { explains }: Question): Verdict {
    const program = this.#program;
    if (covered?.redirect) {
      const place = explains ? placeOf(program, covered.redirect.site) : undefined;
      return { kind: "outside", reason: "redirected", cause: place && { kind: "redirect", place } };
    }
    if (servers.some(({ solution }) => solution.visitsOf(site).length > 0)) return { kind: "outside", reason: "quiet" };
    const cause = explains ? servers.map((server) => causeOf(program, server, site)).find(Boolean) : undefined;
    const visits = servers.flatMap(({ solution }) => solution.visits.get(site.routine) ?? []);
    if (visits.length === 0) return this.#outside(site.routine.file.path, "not-called", cause);
    const isRuledOut = !visits.some(({ activation }) => activation.way?.isCut(site.index));
    return { kind: "outside", reason: "other-branch", cause, isRuledOut };
  }

  /** Silence is earned: code that was not read may run what nothing else does. */
  #outside(file: string, reason: Reason, cause?: Cause): Verdict {
    const { codebase } = this.#program;
    const { all, brokenStarts } = this.#servers;
    if (!this.#unsure) {
      this.#unsure = new Map();
      for (const broken of new Set([...this.unfinished, ...this.#brokenFiles]))
        for (const below of this.#program.below([broken])) this.#unsure.set(below, broken);
    }
    // With no server left, the broken one may run any file.
    const broken =
      this.#unsure.get(file) ?? (all.length === 0 && codebase.roleOf(file) === "source" ? brokenStarts[0] : undefined);
    return broken === undefined
      ? { kind: "outside", reason, cause }
      : { kind: "unsure", brokenFile: codebase.label(broken), isTooLarge: !!this.#program.file(broken).module };
  }
}

/** A report shows a route with no guess in it if there is one, and then the earliest. */
function rankOf({ server, visit, index }: Run): number {
  return (visit.guess ? PHASES.length : 0) + PHASES.indexOf(server.solution.phaseAt(visit, index));
}
