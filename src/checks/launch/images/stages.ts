/** Reads a Dockerfile into what each of its stages holds and runs. */
import { posix } from "node:path";
import { UNKNOWN } from "../../../catalog/launch/files.js";
import { DEFAULT_PATH, DEFAULT_SHELL } from "../../../catalog/launch/images.js";
import { type Instruction, parseDockerfile } from "../../../formats/dockerfile.js";
import { readJson } from "../formats/json.js";
import type { Passage } from "../passage.js";
import { isWord, MAX_VALUE, readOnly, type Word } from "../words.js";

/** One source of a `COPY` or an `ADD`. */
export interface Copy {
  /** A path or a glob in the build's context or in the stage `from`, or the name of a file that is given in place. */
  source: string;
  from?: Stage;
  text?: Passage;
  /** An absolute path. It ends in `/` if it is surely a folder. */
  target: string;
}

export interface Stage {
  dockerfile: Passage;
  name: string;
  base: Stage | undefined;
  /** Its own, in the order of the text. */
  copies: Copy[];
  env: Map<string, string>;
  workdir: string;
  shell: readonly Word[];
  entrypoint: readonly Word[];
  /** Docker gives an `ENTRYPOINT` in shell form no arguments. */
  takesArguments: boolean;
  cmd: readonly Word[];
  exposesPort: boolean;
}

/** Each stage copies its base's variables, so any more than these stay unknown. */
const MAX_VARIABLES = 256;

export function stagesOf(dockerfile: Passage): Stage[] {
  const stages: Stage[] = [];
  const named = new Map<string, Stage>();
  const globals = new Map<string, string>();
  let args = globals;
  let hasOwnCmd = false;

  for (const instruction of parseDockerfile(dockerfile.value)) {
    const { keyword, operands, variables } = instruction;
    const stage = stages.at(-1);
    const fill = (text: string): string => filledIn(text, (name) => stage?.env.get(name) ?? args.get(name));
    if (keyword === "ARG") {
      for (const [name, value] of variables)
        args.set(name, value === undefined ? (globals.get(name) ?? "") : fill(value));
    } else if (keyword === "FROM") {
      const [image = "", , name = ""] = operands.map((word) => filledIn(word, (key) => globals.get(key)).toLowerCase());
      const next = { ...(named.get(image) ?? emptyStage(dockerfile)), name, base: named.get(image), copies: [] };
      next.env = new Map(next.env);
      named.set(String(stages.length), next).set(name, next);
      stages.push(next);
      [args, hasOwnCmd] = [new Map<string, string>(), false];
    } else if (!stage) continue;
    else if (keyword === "ENV") {
      for (const [name, value] of variables.map(([name, value]) => [name, fill(value ?? "")] as const))
        if (stage.env.size < MAX_VARIABLES || stage.env.has(name)) stage.env.set(name, value);
    } else if (keyword === "COPY" || keyword === "ADD") {
      const from = instruction.from === undefined ? undefined : named.get(fill(instruction.from).toLowerCase());
      const isForeign = instruction.from !== undefined && (!from || from === stage);
      if (!isForeign)
        for (const copy of copiesOf(instruction, operands.map(fill), stage)) stage.copies.push({ ...copy, from });
    } else if (keyword === "WORKDIR")
      stage.workdir = posix.resolve(stage.workdir, fill(operands.join(" "))).slice(0, MAX_VALUE);
    else if (keyword === "EXPOSE") stage.exposesPort = true;
    else if (keyword === "SHELL") stage.shell = commandOf(instruction, stage).map(readOnly);
    else if (keyword === "CMD") [stage.cmd, hasOwnCmd] = [commandOf(instruction, stage), true];
    else if (keyword === "ENTRYPOINT") {
      stage.entrypoint = commandOf(instruction, stage);
      stage.takesArguments = instruction.array !== undefined;
      if (!hasOwnCmd) stage.cmd = [];
    }
  }
  return stages;
}

function emptyStage(dockerfile: Passage): Stage {
  const env = new Map([["PATH", DEFAULT_PATH]]);
  const commands = { shell: [], entrypoint: [], takesArguments: true, cmd: [] };
  return { dockerfile, name: "", base: undefined, copies: [], env, workdir: "/", exposesPort: false, ...commands };
}

/** `$NAME`, `${NAME}` and `${NAME:-default}`. */
function filledIn(text: string, valueOf: (name: string) => string | undefined): string {
  const filled = text
    .replace(/^(["'])(.*)\1$/, "$2")
    .replace(
      /\$(?:(\w+)|\{(\w+)(?::?-([^{}]*))?\})/g,
      (_, bare?: string, braced?: string, fallback?: string) => valueOf(bare ?? braced ?? "") || (fallback ?? UNKNOWN),
    );
  return filled.length > MAX_VALUE ? UNKNOWN : filled;
}

function copiesOf({ heredocs }: Instruction, operands: readonly string[], { dockerfile, workdir }: Stage): Copy[] {
  if (heredocs.length > 0) {
    // The parser takes the lines of the files for more operands.
    const target = targetOf(operands.find((word) => !word.startsWith("<<")) ?? "", workdir, heredocs.length);
    return heredocs.map(({ name, range }) => ({
      source: name,
      text: dockerfile.inner(range, dockerfile.value.slice(...range)),
      target,
    }));
  }
  const target = targetOf(operands.at(-1) ?? "", workdir, operands.length - 1);
  return operands.slice(0, -1).map((source) => ({ source: posix.join("/", source).replace(/(?<=.)\/$/, ""), target }));
}

function targetOf(written: string, workdir: string, sources: number): string {
  const isFolder = sources > 1 || /(?:^|\/)\.?$/.test(written);
  return posix.join(posix.resolve(workdir, written), isFolder ? "/" : "");
}

/** The words of a command in either form. Those of the shell are underlined where the command is. */
function commandOf({ range, line, array }: Instruction, { dockerfile, shell }: Stage): Word[] {
  const written = dockerfile.blanked(range, line);
  if (array) return readJson(written).flat().filter(isWord);
  const value = line.trim();
  const start = line.indexOf(value);
  const passage = written.inner([start, start + value.length], value);
  const words = shell.length > 0 ? shell : DEFAULT_SHELL.map((word) => ({ value: word, passage }));
  return [...words, { value, passage }];
}
