import { printable } from "../eslint/printable.js";
import { KIND_NAMES, KINDS } from "./actions.js";
import { MAX_LINE_BYTES } from "./lines.js";
import type {
  Caller,
  ConfigReport,
  Exchange,
  Failure,
  Finding,
  Location,
  Offers,
  Report,
  ServerReport,
  Source,
  Step,
} from "./report.js";

const STDERR_LINES = 20;
const MAX_NAMED = 10;

const UNTRACED = {
  "before-node": "written before Node or Python started: look at the launch script and the shell profile",
  "not-node": "source unknown: only Node and Python processes are traced, and none was seen",
  unknown: "no traced write matches: look at native code, child processes and the launch script",
};

export function formatJson(report: Report | ConfigReport): string {
  return toText(JSON.stringify(report, null, 2).split("\n"));
}

export function formatText(report: Report): string {
  const paragraphs = [
    ...groupFindings(report),
    notes(report),
    report.failure ? describeFailure(report.failure) : [],
    summary(report),
  ];
  return paragraphs
    .filter((lines) => lines.length > 0)
    .map(toText)
    .join("\n");
}

/** One server of a config. The summary is all that there is to say of one that was skipped. */
export function formatServer(server: ServerReport): string {
  return server.status === "skipped" ? "" : `${toText([`== ${server.name} ==`])}${formatText(server)}\n`;
}

export function formatSummary({ status, servers, unoffered }: ConfigReport): string {
  return toText([
    ...unoffered.map((request) => `No server that was started offers ${request}.`),
    ...(status === "skipped" ? ["No server was started."] : []),
    ...servers.map((server) => `${server.name}: ${describeOutcome(server)}`),
  ]);
}

function describeOutcome(server: ServerReport): string {
  if (server.status === "skipped") return `skipped: ${server.reason}`;
  const { findings, failure, unexercised } = server;
  if (failure) return `failed${findings.length > 0 ? `, after ${countStrays(server)}` : ""}: ${failure.cause}`;
  if (findings.length > 0) return `polluted: ${countStrays(server)}`;
  const left = kindsIn(unexercised).map((kind) => count(unexercised[kind].length, KINDS[kind].noun));
  return left.length > 0 ? `clean; not exercised: ${left.join(", ")}` : "clean";
}

/** Nearly any part of a report can hold the server's text, and none of it may drive the terminal. */
function toText(lines: string[]): string {
  return lines.map((line) => `${printable(line)}\n`).join("");
}

/** A paragraph for each run of findings with the same step and sources. */
function groupFindings({ findings, revisions: [, older] }: Report): string[][] {
  const paragraphs: string[][] = [];
  for (const finding of findings) {
    const only = finding.revision === older ? `, in revision ${older}` : "";
    const heading = `${describeStep(finding)}${only}: ${finding.sources.map(describeSource).join("; ")}`;
    if (paragraphs.at(-1)?.[0] !== heading) paragraphs.push([heading]);
    paragraphs.at(-1)?.push(...describeFinding(finding));
  }
  return paragraphs;
}

function describeFinding({ kind, text, bytes, lost, buffered }: Finding): string[] {
  const isCut = Buffer.byteLength(text) < bytes;
  const lines = [`  | ${text}${isCut ? `... (${bytes} bytes in all)` : ""}`];
  if (kind === "json") lines.push("  This is JSON, but not a JSON-RPC message on a line of its own.");
  if (kind === "oversized") lines.push(`  This line is longer than the ${MAX_LINE_BYTES / 2 ** 20} MiB that is read.`);
  if (lost) lines.push(`  This shared a line with ${lost}. The probe recovered it; a real client would have lost it.`);
  else if (!isCut && !text.endsWith("\n")) lines.push("  No newline followed.");
  if (buffered)
    lines.push("  Python still held this in its buffer at the end. It reaches a client once the buffer fills.");
  return lines;
}

function describeStep({ phase, request }: Step): string {
  return request === null ? phase : `${phase} ${request}`;
}

function describeSource(source: Source): string {
  if (source.kind === "write") return describeCaller(source);
  if (source.kind === "child") return `probably the child \`${source.command}\`, started at ${describeCaller(source)}`;
  return UNTRACED[source.kind];
}

function describeCaller({ location, packages, packageLocation }: Caller): string {
  const chain = `package ${packages.join(" > ")}`;
  // Python's stack reaches the project even from an import, so the line inside is given as well.
  const inside = packageLocation?.file.endsWith(".py") ? ` (${place(packageLocation)})` : "";
  if (location) return packageLocation ? `${place(location)}, through ${chain}${inside}` : place(location);
  return packageLocation ? `${place(packageLocation)}, in ${chain}` : "the runtime itself, or code that is in no file";
}

function place({ file, line }: Location): string {
  return `${file}:${line}`;
}

function notes({ omitted, requests, stoppedBy }: Report): string[] {
  const lines = requests.flatMap(describeSetback);
  if (omitted.lines > 0) lines.push(`Not shown: ${count(omitted.lines, "line")}, ${count(omitted.bytes, "byte")}.`);
  if (stoppedBy === "SIGTERM") lines.push("The server outlived its stdin, and was sent SIGTERM.");
  if (stoppedBy === "SIGKILL") lines.push("The server outlived its stdin and SIGTERM, and was killed.");
  return lines;
}

function describeSetback({ request, error, unfinished }: Exchange): string[] {
  return [
    ...(unfinished ? [`${request} did not finish: ${unfinished}.`] : []),
    ...(error === null ? [] : [`${request} gave an error: ${error}`]),
  ];
}

function describeFailure(failure: Failure): string[] {
  const lines = [`Failed in ${describeStep(failure)}. ${failure.cause}`];
  const stderr = failure.stderr.trimEnd();
  if (stderr === "") return lines;
  const end = stderr.split(/\r?\n/).slice(-STDERR_LINES);
  return [...lines, "The end of its stderr:", ...end.map((line) => `  | ${line}`)];
}

function summary(report: Report): string[] {
  const { status, findings, requests, unexercised } = report;
  if (findings.length > 0) {
    return [`${countStrays(report)} on stdout, where only MCP messages may go. Send such output to stderr.`];
  }
  if (status === "failed") return [];
  return [
    `Clean: stdout held only MCP messages through startup, ${count(requests.length, "request")} and shutdown.`,
    ...kindsIn(unexercised).map((kind) => describeUnexercised(kind, unexercised[kind])),
  ];
}

function describeUnexercised(kind: keyof Offers, names: string[]): string {
  const { noun, option } = KINDS[kind];
  const shown = [...names.slice(0, MAX_NAMED), ...(names.length > MAX_NAMED ? ["..."] : [])].join(", ");
  return `Not exercised: ${count(names.length, noun)} (${shown}). Name one with ${option}.`;
}

function kindsIn(offers: Offers): (keyof Offers)[] {
  return KIND_NAMES.filter((kind) => offers[kind].length > 0);
}

function countStrays({ findings, omitted }: Report): string {
  return count(findings.length + omitted.lines, "stray line");
}

function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}
