/** Runs one simple command: the builtins that change the shell, functions, and otherwise a program. */
import type * as Bash from "unbash";
import { UNKNOWN } from "../../../catalog/launch/files.js";
import { DECLARATION } from "../../../catalog/launch/shell.js";
import { either, type Ends, joinEnds, type Point, type Site } from "../flow.js";
import type { Passage } from "../passage.js";
import { commandFileAt, fileAt, movedTo } from "../paths.js";
import type { Process, Streams } from "../process.js";
import { MAX_ARGUMENTS, splitFlags, type Word } from "../words.js";
import { expand, valueOf } from "./expand.js";
import { certainValueOf, truthOfWords } from "./guards.js";
import { parseScript } from "./parse.js";
import { redirected, toStderr } from "./redirects.js";
import type { Frame, State } from "./state.js";

/** Each subshell copies the variables, so any more than these stay unknown. */
const MAX_VARIABLES = 256;

/** The way back into compound commands. */
export interface Walker {
  walk(node: Bash.Function["body"], frame: Frame, state: State, at: Point): Ends;
  include(source: Passage, kind: Site["kind"], caller: Site, state: State, at: Point): Ends;
}

export function siteOf(node: Bash.CommandNode, { source, kind, caller, isCaptured }: Frame, streams: Streams): Site {
  const isSimple = node.type === "Command";
  const end = (isSimple ? (node.suffix.at(-1) ?? node.name) : undefined)?.end ?? node.end;
  const label = isSimple ? [node.name, ...node.args.slice(0, 2)].map((word) => word?.text).join(" ") : "";
  const site: Site = {
    file: source.file,
    range: source.locate([node.pos, end]),
    kind,
    label: /^(?:(?:npm|pnpm|yarn|bun)(?: run)?|source|\.|(?:ba)?sh) \S+|^\S*/.exec(label)?.[0] ?? "",
    caller,
    isCaptured,
    toStderr: () => toStderr(streams, "redirects" in node ? node.redirects : [], source, site, end),
  };
  return site;
}

export function runSimple(node: Bash.Command, frame: Frame, state: State, at: Point, walker: Walker): Ends {
  const { launch } = state;
  const site = siteOf(node, frame, state.streams);
  const streams = redirected(state.streams, node.redirects, frame.source, site);
  const written = (node.name ? [node.name, ...node.args] : []).slice(0, MAX_ARGUMENTS);
  const words = written.flatMap((word) => expand(frame.source, word, state)).slice(0, MAX_ARGUMENTS);
  const [{ value: name } = { value: "" }, ...args] = words;

  if (!node.name || DECLARATION.test(name)) {
    settle([...node.prefix, ...node.args], state);
    return either(at);
  }
  const env = node.prefix.length > 0 ? assign(node.prefix, new Map(state.env), state) : state.env;
  const { cwd, mount, isOtherMode } = state;
  const process: Process = { launch, site, streams, env, cwd, mount, isOtherMode };

  /** Runs text in this same shell, with the command's redirects and arguments. */
  const within = (passed: readonly Word[] | undefined, follow: () => Ends): Ends => {
    const saved = { args: state.args, ...(node.redirects.length > 0 && { streams: state.streams }) };
    Object.assign(state, { streams, args: passed });
    const ends = follow();
    Object.assign(state, saved);
    return ends;
  };

  const called = state.functions.get(name);
  if (called) {
    // A function that others may capture is redirected where it is called, not where it prints.
    const sourced = Array.from(state.sourced, (source) => launch.workspace.derive(source, parseScript));
    const captures = [frame, called.frame, ...sourced].map((script) => script.captures);
    const isCaptured = captures.some(({ names }) => names.has(name));
    const isShared = isCaptured || called.frame.source !== frame.source || captures.some(({ isOpen }) => isOpen);
    const inner: Frame = {
      ...called.frame,
      caller: isShared ? site : frame.caller,
      isCaptured,
      returns: [],
      isTested: frame.isTested,
    };
    const follow = (): Ends => joinEnds([walker.walk(called.body, inner, state, at), ...inner.returns]);
    return within(args, () => launch.enter(called, follow) ?? either(at));
  }

  switch (name) {
    case "exit":
    case "return": {
      const status = args[0]?.value ?? UNKNOWN;
      const ends = status === "0" ? { ok: at } : /^\d+$/.test(status) ? { failed: at } : either(at);
      (name === "exit" ? state.exits : frame.returns).push(ends);
      return {};
    }
    case "exec": {
      const { rest } = splitFlags(args, /^-a$/);
      if (rest.length > 0) {
        state.exits.push(launch.run.command(rest, { ...process, isExec: true }, at));
        return {};
      }
      state.streams = streams;
      for (let caller = site.caller; caller && caller !== state.startedBy; caller = caller.caller)
        caller.rewires = true;
      return { ok: at };
    }
    case ".":
    case "source": {
      const source = args[0] && (fileAt(process, args[0].value) ?? commandFileAt(process, args[0].value));
      if (!source || /\.env\b/.test(source.file)) {
        state.settled.clear();
        return either(at);
      }
      // Libraries source one another, and guard against being read twice.
      if (state.sourced.has(source) && state.sourced.has(frame.written)) return either(at);
      state.sourced.add(source);
      return within(state.args, () => walker.include(source, "shell script", site, state, at));
    }
    case "[":
    case "test": {
      const truth = truthOfWords(node.args, state);
      return { ok: truth === false ? undefined : at, failed: truth ? undefined : at };
    }
    case "read":
      launch.readsStdin ||= streams.get(0) === "stdin";
      for (const { value } of args) state.env.delete(value);
      return either(at);
    case "eval":
    case "let":
    case "unset":
      state.settled.clear();
      return either(at);
    case "shift":
      state.args = undefined;
      return either(at);
    case "set":
      for (const [index, { value }] of args.entries()) {
        if (/^[-+][a-z]*e|^errexit$/.test(value)) state.stopsOnError = !value.startsWith("+");
        if (/^-[a-z]*m|^monitor$/.test(value)) state.hasJobControl = true;
        if (value !== "--") continue;
        state.args = argumentsAfterSet(args.slice(index + 1), state);
        break;
      }
      break;
    case "cd":
    case "pushd": {
      const [folder] = splitFlags(args).rest;
      if (folder) Object.assign(state, movedTo(process, folder.value));
      if (folder && name === "cd") return either(at);
    }
  }
  return launch.run.command(words, process, at);
}

/** Under a test, an image's entrypoint puts its server before arguments that are missing or only flags. */
function argumentsAfterSet(words: readonly Word[], { mount, args, branches }: State): readonly Word[] | undefined {
  if (!mount || !args) return undefined;
  return branches > 0 && /^[^-]/.test(args[0]?.value ?? "") ? args : words;
}

/** Assignments that stay in the shell. */
function settle(words: readonly (Bash.CommandArgument | Bash.Redirection)[], state: State): void {
  for (const word of words) {
    if (word.type !== "Assignment") continue;
    const isCertain =
      state.branches === 0 && word.value.type === "Word" && certainValueOf(word.value, state) !== undefined;
    assign([word], state.env, state);
    if (isCertain && state.env.has(word.name)) state.settled.add(word.name);
    else state.settled.delete(word.name);
  }
}

function assign(
  words: readonly (Bash.CommandArgument | Bash.Redirection)[],
  env: Map<string, string>,
  state: State,
): Map<string, string> {
  for (const word of words) {
    if (word.type === "Assignment" && (env.size < MAX_VARIABLES || env.has(word.name)))
      env.set(word.name, word.value.type === "Word" && !word.append ? valueOf(word.value, state) : UNKNOWN);
  }
  return env;
}
