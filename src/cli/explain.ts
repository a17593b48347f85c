import path from "node:path";
import { parseArgs } from "node:util";
import { channelsOf, STDOUT_METHODS } from "../catalog/javascript/console.js";
import type { Inspection } from "../findings/located.js";
import { askEngine } from "../worker/client.js";
import type { FileKey, Outline } from "../worker/protocol.js";
import { LANGUAGES } from "../languages/index.js";
import { printable } from "../eslint/printable.js";
import { Disk } from "../workspace/disk.js";
import type { Flaw } from "../workspace/language.js";
import type { Question, Verdict } from "../analysis/verdict.js";
import { projectAt } from "./entries.js";
import { detailsOf, summaryOf } from "./explanation.js";
import { locate } from "./location.js";
import { describeServers, describeSkipped, printNotes } from "./notes.js";
import { UsageError } from "./usage-error.js";

export const USAGE = `Usage: mcp-stdio explain FILE[:LINE] [options]

Says whether the line runs while a stdio server is serving, with each step of the route, or what keeps it out.
Without a line, it answers in short for the file's top level and each of its functions.

  --entry GLOB   Files that run while serving, beyond those detected; may be repeated`;

export function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { entry: { type: "string", multiple: true, default: [] } },
  });
  if (positionals.length !== 1) throw new UsageError("explain takes one FILE[:LINE].", USAGE);
  // An editor adds the column too.
  const [, name = "", line] = /^(.*?)(?::(\d+)(?::\d+)?)?$/s.exec(positionals[0] as string) ?? [];
  const key = keyOf(name, values.entry);
  const { functions } = askEngine("outline", key);
  const { flaws, entriesByServer } = askEngine("survey", key, key.language);
  if (!functions) throw skip(key.file, flaws.get(key.file) === "too-deep" ? "too-deep" : "unparsable");

  const places: [string, Question][] = line
    ? [[`${name}:${line}`, questionAt(key, Number(line), functions)]]
    : [
        [`${name} (top level)`, { at: -1 }],
        ...functions.map(({ name: callee, at }): [string, Question] => [
          `${name}:${lineOf(key.text, at)} ${callee}`,
          { at },
        ]),
      ];
  const { verdicts, role } = askEngine(
    "verdicts",
    key,
    places.map(([, question]) => ({ ...question, explains: Boolean(line) })),
  );

  printNotes([...describeSkipped(flaws), describeServers(entriesByServer)]);
  for (const [index, [place]] of places.entries()) {
    const verdict = verdicts[index] as Verdict;
    for (const text of [`${place} ${summaryOf(verdict, role)}`, ...(line ? detailsOf(verdict, key.root) : [])])
      console.log(printable(text));
  }
  return Promise.resolve(0);
}

function keyOf(name: string, entries: string[]): FileKey {
  const {
    root,
    paths: [file = ""],
  } = locate([name]);
  const language =
    LANGUAGES.find((candidate) => candidate.claims(file))?.name ??
    (path.extname(file) === "" ? "javascript" : undefined);
  if (language === undefined) throw new UsageError(`${name} is not a source file in a language that can be analysed.`);
  const content = new Disk().read(file);
  if ("problem" in content) throw skip(file, content.problem);
  return { ...projectAt(root, entries), language, file, text: content.text };
}

function skip(file: string, reason: Flaw): UsageError {
  return new UsageError(describeSkipped(new Map([[file, reason]])).join());
}

/** What a person means by a line: its print, else the function that it begins, else its first word. */
function questionAt(key: FileKey, number: number, functions: NonNullable<Outline["functions"]>): Question {
  const { text, file, language } = key;
  const lines = text.split(/(?<=\n|\r(?!\n))/);
  const line = lines[number - 1];
  if (line === undefined) throw new UsageError(`${path.basename(file)} has no line ${number}.`);
  const start = lines.slice(0, number - 1).join("").length;

  const { writes = [] } = language === "javascript" ? {} : (askEngine("inspect", language, file, text) as Inspection);
  const write = writes.find(({ range: [at], basis }) => !basis && start <= at && at < start + line.length);
  if (write) return { at: write.at ?? write.range[0], stoppedBy: write.stoppedBy };

  const print = /\bconsole\.(\w+)|\bprocess\.stdout|\bSystem\.out|\bprint\(/.exec(line);
  const method = print?.[1] ?? "";
  if (print) return { at: start + print.index, stoppedBy: STDOUT_METHODS.has(method) ? channelsOf(method) : [] };
  return {
    at:
      functions.find(({ at }) => start <= at && at < start + line.length)?.at ?? start + Math.max(line.search(/\S/), 0),
  };
}

function lineOf(text: string, offset: number): number {
  return text.slice(0, offset).split(/\r\n|[\r\n]/).length;
}
