/** Follows the control flow of a shell script. */
import type * as Bash from "unbash";
import { FILTER } from "../../../catalog/launch/shell.js";
import { either, type Ends, join, joinEnds, Point, type Site } from "../flow.js";
import type { Passage } from "../passage.js";
import { isStdout, type Process, record, type Script } from "../process.js";
import { matches, truthOfTest } from "./guards.js";
import { parseScript } from "./parse.js";
import { redirected } from "./redirects.js";
import { runSimple, siteOf } from "./simple.js";
import { type Frame, type State, subshellOf } from "./state.js";

type Node = Bash.Statement["command"] | Bash.CompoundList | Bash.ParsedScript;

export function runScript({ source, kind, args, stopsOnError = false }: Script, process: Process, at: Point): Ends {
  const { launch, cwd, mount, streams, isOtherMode } = process;
  const env = new Map(process.env);
  const state: State = {
    launch,
    startedBy: process.site,
    env,
    settled: new Set(),
    branches: 0,
    args,
    cwd,
    mount,
    streams,
    functions: new Map(),
    sourced: new Set(),
    stopsOnError,
    isOtherMode,
    exits: [],
  };
  const ends = include(source, kind, process.site, state, at);
  return joinEnds([ends, ...state.exits]);
}

/** Runs a text in a shell that is under way. */
function include(written: Passage, kind: Site["kind"], caller: Site, state: State, at: Point): Ends {
  const { source, script, captures } = state.launch.workspace.derive(written, parseScript);
  const [error] = script.errors ?? [];
  if (error) {
    const isBash = !/^#!.*\b(?:zsh|ksh|fish)\b/.test(source.value);
    if (kind === "shell script" && isBash)
      state.launch.malformed.push({ source, at: error.pos, message: error.message });
    return either(at);
  }
  const frame: Frame = { written, source, kind, caller, captures, returns: [] };
  const follow = (): Ends => joinEnds([walk(script, frame, state, at), ...frame.returns]);
  return state.launch.enter(`${source.file}:${source.range[0]}`, follow) ?? either(at);
}

function walk(node: Node, frame: Frame, state: State, at: Point | undefined): Ends {
  return at ? state.launch.nest(1, () => walkNode(node, frame, state, at)) : {};
}

function walkNode(node: Node, frame: Frame, state: State, at: Point): Ends {
  switch (node.type) {
    case "Script":
    case "CompoundList":
      return walkList(node.commands, frame, state, at);
    case "Command":
      return runSimple(node, frame, state, at, { walk, include });
    case "AndOr":
      return node.commands.reduce<Ends>(
        ({ ok, failed }, command, index) => {
          const isOr = node.operators[index - 1] === "||";
          const isTested = frame.isTested || index < node.operators.length;
          const ends = branch(command, { ...frame, isTested }, state, isOr ? failed : ok);
          return joinEnds([ends, isOr ? { ok } : { failed }]);
        },
        { ok: at },
      );
    case "Pipeline":
      return walkPipeline(node, frame, state, at);
    case "If": {
      const arms: Ends[] = [];
      let next: Point | undefined = at;
      for (const { clause, then } of [node, ...node.elif]) {
        const test: Ends = walk(clause, { ...frame, isTested: true }, state, next);
        arms.push(branch(then, frame, state, test.ok));
        next = test.failed;
      }
      return joinEnds([...arms, node.else ? branch(node.else, frame, state, next) : { ok: next }]);
    }
    case "Case":
      return walkCase(node, frame, state, at);
    case "While":
    case "For":
    case "ArithmeticFor":
    case "Select": {
      const top = new Point().follow(at);
      if (node.type === "For") state.env.delete(node.name.value);
      const test = node.type === "While" ? walk(node.clause, { ...frame, isTested: true }, state, top) : either(top);
      const tested = join(test.ok, test.failed);
      const body = branch(node.body, frame, state, node.type === "While" && node.kind === "while" ? test.ok : tested);
      top.follow(join(body.ok, body.failed));
      return either(tested);
    }
    case "Subshell":
      return inSubshell(node.body, frame, subshellOf(state), at);
    case "BraceGroup":
      return walk(node.body, frame, state, at);
    case "Redirected": {
      const { streams } = state;
      state.streams = redirected(streams, node.redirects, frame.source, siteOf(node, frame, streams));
      const ends = walk(node.command, frame, state, at);
      state.streams = streams;
      return ends;
    }
    case "Function":
      state.functions.set(node.name.value, { body: node.body, frame });
      return { ok: at };
    case "TestCommand": {
      const truth = truthOfTest(node.expression, state);
      return { ok: truth === false ? undefined : at, failed: truth ? undefined : at };
    }
    default:
      // Arithmetic may assign.
      state.settled.clear();
      return either(at);
  }
}

function walkList(statements: readonly Bash.Statement[], frame: Frame, state: State, at: Point): Ends {
  let ends: Ends = { ok: at };
  for (const { command, background } of statements) {
    const next = join(ends.ok, ends.failed);
    if (background) {
      // A job in the background reads from /dev/null, unless it is given a descriptor in so many words.
      const job = subshellOf(state);
      const keepsStdin = state.hasJobControl || /<&0/.test(frame.source.value.slice(command.pos, command.end));
      if (!keepsStdin && state.streams.get(0) === "stdin") {
        job.streams = new Map(state.streams).set(0, "lost stdin");
        const { source, kind, caller } = frame;
        state.launch.job = {
          file: source.file,
          range: source.locate([command.pos, command.end]),
          kind,
          caller,
          label: "&",
        };
      }
      const isRelay = command.type === "Command" && FILTER.test(command.name?.value ?? "");
      const { ok, failed } = isRelay ? {} : inSubshell(command, frame, job, next);
      ends = { ok: join(next, ok, failed) };
    } else ends = walk(command, frame, state, next);

    if (state.stopsOnError && !frame.isTested && command.type === "Command") {
      state.exits.push({ failed: ends.failed });
      ends = { ok: ends.ok };
    }
  }
  return ends;
}

/** What a branch changes is forgotten if it never comes back. */
function branch(node: Node, frame: Frame, state: State, at: Point | undefined): Ends {
  const { streams, cwd, mount } = state;
  state.branches++;
  const ends = walk(node, frame, state, at);
  state.branches--;
  if (!ends.ok && !ends.failed) Object.assign(state, { streams, cwd, mount });
  return ends;
}

function inSubshell(node: Node, frame: Frame, subshell: State, at: Point | undefined): Ends {
  const ends = walk(node, { ...frame, returns: subshell.exits }, subshell, at);
  return joinEnds([ends, ...subshell.exits]);
}

function walkCase({ word, items }: Bash.Case, frame: Frame, state: State, at: Point): Ends {
  const arms: Ends[] = [];
  let unmatched: Point | undefined = at;
  let fallen: Point | undefined;
  for (const { pattern, body, terminator = ";;" } of items) {
    const truths = pattern.map((candidate) => matches(word, candidate, state));
    const ends = branch(
      body,
      frame,
      state,
      join(fallen, truths.every((truth) => truth === false) ? undefined : unmatched),
    );
    arms.push(ends);
    fallen = terminator === ";;" ? undefined : join(ends.ok, ends.failed);
    if (truths.includes(true)) unmatched = undefined;
  }
  return joinEnds([...arms, { ok: unmatched }]);
}

/** The client's pipe passes through filters such as `tee`, in both directions, and through nothing else. */
function walkPipeline(node: Bash.Pipeline, frame: Frame, state: State, at: Point): Ends {
  const { commands, prefixes } = node;
  const last = commands.at(-1);
  if (!last) return either(at);
  if (commands.length === 1) {
    const isNegated = prefixes.filter(({ type }) => type === "Negation").length % 2 === 1;
    const { ok, failed } = walk(last, { ...frame, isTested: true }, state, at);
    return isNegated ? { ok: failed, failed: ok } : { ok, failed };
  }

  // Whichever stage prints, it is the last one that must be redirected.
  const site = {
    ...siteOf(last, frame, state.streams),
    range: frame.source.locate([node.pos, node.end]),
    label: "The pipeline",
  };
  const lastOpaque = commands.findLastIndex((command) => !isFilter(command));
  const lastTee = commands.findLastIndex((command) => isFilter(command) && command.name?.value === "tee");
  const firstSource = commands.findIndex((command) => !isFilter(command) || !isPlainCopy(command));
  const output = "redirects" in last ? redirected(state.streams, last.redirects, frame.source, site) : state.streams;
  let next: Point | undefined = at;
  for (const [index, command] of commands.entries()) {
    if (isFilter(command) && (index > 0 || isPlainCopy(command))) continue;
    const streams = new Map(state.streams);
    if (index > firstSource) streams.delete(0);
    if (command !== last && (index < lastOpaque || !isStdout(output.get(1)))) streams.delete(1);
    else if (command !== last && (index < lastTee || output.get(1) === "logged stdout"))
      streams.set(1, "logged stdout");
    const both = node.operators[index] === "|&" && isStdout(streams.get(1));
    if (both) streams.set(2, { site: { ...site, label: "|&" }, remedy: undefined });
    const { launch } = state;
    const { reader } = launch;
    const { ok, failed } = inSubshell(command, { ...frame, caller: site }, { ...subshellOf(state), streams }, next);
    next = join(ok, failed);
    // What may be a server feeds the other stages, so their output may be its replies.
    if (next && launch.reader !== reader && (streams.get(1) ?? "stderr") === "stderr") {
      const program = { isOwnServer: () => false, isProjectFile: false, isLikely: false };
      return either(record({ ...state, site, streams: output }, next, { program }));
    }
  }
  return either(next);
}

function isFilter(node: Node): node is Bash.Command {
  if (node.type !== "Command" || !FILTER.test(node.name?.value ?? "")) return false;
  return !(node.name?.value.endsWith("grep") && node.args.some(({ text }) => /^(?:-[a-z]*q|--quiet)/i.test(text)));
}

function isPlainCopy({ name, args, redirects }: Bash.Command): boolean {
  return redirects.length === 0 && (name?.value === "tee" || args.length === 0);
}
