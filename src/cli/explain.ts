import path from "node:path";
import { parseArgs } from "node:util";
import { channelsOf, STDOUT_METHODS } from "../catalog/console.js";
import { askEngine } from "../engine/client.js";
import type { FileKey, Outline } from "../engine/protocol.js";
import { LANGUAGES } from "../languages/index.js";
import { printable } from "../lint/printable.js";
import { Disk } from "../project/disk.js";
import type { Flaw } from "../project/language.js";
import type { FileRole } from "../reach/codebase.js";
import type { Phase, Question, Reason, Verdict } from "../reach/verdict.js";
import { locate } from "./location.js";
import { describeServers, describeSkipped, printNotes } from "./notes.js";
import { UsageError } from "./usage-error.js";

export const USAGE = `Usage: mcp-stdio explain FILE[:LINE] [options]

Says whether the line runs while a stdio server is serving, with the route or the reason why not. Without a line, it does
so for the file's top level and each of its functions.

  --entry FILE   A file that runs while serving, beyond those detected; may be repeated`;

const WHEN: Record<Phase, string> = { startup: "at startup", request: "in a request", shutdown: "at shutdown" };

const WHY_NOT: Record<Reason, string> = {
  "no-server": "does not run while serving: no stdio server was found",
  "not-imported": "does not run while serving: no stdio server imports this file",
  "not-called": "does not run while serving: a server imports the file, but nothing that it runs names this function",
  "other-branch": "does not run while serving: a guard or an exit keeps it off every path that serves",
  redirected: "runs while serving, but a redirect keeps it off stdout",
  quiet: "runs a script that prints nothing",
};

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
  const { flaws, servers } = askEngine("survey", key, key.language);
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
    places.map(([, question]) => question),
  );

  printNotes([...describeSkipped(flaws), describeServers(servers)]);
  for (const [index, [place]] of places.entries())
    console.log(printable(`${place} ${describe(verdicts[index] as Verdict, role)}`));
  return Promise.resolve(0);
}

function keyOf(name: string, entries: string[]): FileKey {
  const {
    project,
    paths: [file = ""],
  } = locate([name], entries);
  const language =
    LANGUAGES.find((candidate) => candidate.claims(file))?.name ??
    (path.extname(file) === "" ? "javascript" : undefined);
  if (language === undefined) throw new UsageError(`${name} is not a source file in a language that can be analysed.`);
  const content = new Disk().read(file);
  if ("problem" in content) throw skip(file, content.problem);
  return { ...project, language, file, text: content.text };
}

function skip(file: string, reason: Flaw): UsageError {
  return new UsageError(describeSkipped(new Map([[file, reason]])).join());
}

/** What a person means by a line: its print, else the function that it begins, else its first word. */
function questionAt({ text, file }: FileKey, number: number, functions: NonNullable<Outline["functions"]>): Question {
  const lines = text.split(/(?<=\n|\r(?!\n))/);
  const line = lines[number - 1];
  if (line === undefined) throw new UsageError(`${path.basename(file)} has no line ${number}.`);
  const start = lines.slice(0, number - 1).join("").length;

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

function describe(verdict: Verdict, role: FileRole): string {
  switch (verdict.kind) {
    case "serving":
      return `runs while serving, ${WHEN[verdict.phase]}: ${verdict.route.join(" -> ")}${verdict.isShared ? " (its output may be wanted outside serving too)" : ""}`;
    case "unsure":
      return `may run while serving: ${verdict.brokenFile} cannot be parsed`;
    default:
      return (
        WHY_NOT[verdict.reason] + (verdict.reason === "not-imported" && role !== "source" ? `, which is a ${role}` : "")
      );
  }
}
