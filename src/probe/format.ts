import { printable } from "../eslint/printable.js";
import { MAX_LINE_BYTES } from "./lines.js";
import type { Caller, Failure, Finding, Location, Report, Source, Step } from "./report.js";

const STDERR_LINES = 20;

const UNTRACED = {
  "before-node": "written before Node started: look at the launch script and the shell profile",
  "not-node": "source unknown: only Node processes are traced, and none was seen",
  unknown: "no traced write matches: look at native code, child processes and the launch script",
};

export function formatJson(report: Report): string {
  return toText(JSON.stringify(report, null, 2).split("\n"));
}

export function formatText(report: Report): string {
  const paragraphs = [
    ...groupFindings(report.findings),
    notes(report),
    report.failure ? describeFailure(report.failure) : [],
    summary(report),
  ];
  return paragraphs
    .filter((lines) => lines.length > 0)
    .map(toText)
    .join("\n");
}

/** Nearly any part of a report can hold the server's text, and none of it may drive the terminal. */
function toText(lines: string[]): string {
  return lines.map((line) => `${printable(line)}\n`).join("");
}

/** A paragraph for each run of findings with the same step and sources. */
function groupFindings(findings: Finding[]): string[][] {
  const paragraphs: string[][] = [];
  for (const finding of findings) {
    const heading = `${describeStep(finding)}: ${finding.sources.map(describeSource).join("; ")}`;
    if (paragraphs.at(-1)?.[0] !== heading) paragraphs.push([heading]);
    paragraphs.at(-1)?.push(...describeFinding(finding));
  }
  return paragraphs;
}

function describeFinding({ kind, text, bytes, lost }: Finding): string[] {
  const isCut = Buffer.byteLength(text) < bytes;
  const lines = [`  | ${text}${isCut ? `... (${bytes} bytes in all)` : ""}`];
  if (kind === "json") lines.push("  This is JSON, but not a JSON-RPC message on a line of its own.");
  if (kind === "oversized") lines.push(`  This line is longer than the ${MAX_LINE_BYTES / 2 ** 20} MiB that is read.`);
  if (lost) lines.push(`  This shared a line with ${lost}. The probe recovered it; a real client would have lost it.`);
  else if (!isCut && !text.endsWith("\n")) lines.push("  No newline followed.");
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
  if (location) return packageLocation ? `${place(location)}, through ${chain}` : place(location);
  return packageLocation ? `${place(packageLocation)}, in ${chain}` : "Node itself, or code that is in no file";
}

function place({ file, line }: Location): string {
  return `${file}:${line}`;
}

function notes({ omitted, requests, stoppedBy }: Report): string[] {
  const lines = requests.flatMap(({ request, error }) => (error === null ? [] : `${request} gave an error: ${error}`));
  if (omitted.lines > 0) lines.push(`Not shown: ${count(omitted.lines, "line")}, ${count(omitted.bytes, "byte")}.`);
  if (stoppedBy === "SIGTERM") lines.push("The server outlived its stdin, and was sent SIGTERM.");
  if (stoppedBy === "SIGKILL") lines.push("The server outlived its stdin and SIGTERM, and was killed.");
  return lines;
}

function describeFailure(failure: Failure): string[] {
  const lines = [`Failed in ${describeStep(failure)}. ${failure.cause}`];
  const stderr = failure.stderr.trimEnd();
  if (stderr === "") return lines;
  const end = stderr.split(/\r?\n/).slice(-STDERR_LINES);
  return [...lines, "The end of its stderr:", ...end.map((line) => `  | ${line}`)];
}

function summary({ status, findings, omitted, requests }: Report): string[] {
  const total = count(findings.length + omitted.lines, "stray line");
  if (findings.length > 0) return [`${total} on stdout, where only MCP messages may go. Send such output to stderr.`];
  if (status === "failed") return [];
  const lines = [
    `Clean: stdout held only MCP messages through startup, ${count(requests.length, "request")} and shutdown.`,
  ];
  const hasAsked = (method: string): boolean => requests.some(({ request }) => request.startsWith(method));
  if (hasAsked("tools/list") && !hasAsked("tools/call")) lines.push("No tool was called. Name one with --call.");
  return lines;
}

function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}
