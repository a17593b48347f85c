import { constants } from "node:os";
import type { Choice } from "../probe/config/probe-config.js";
import { formatJson, formatServer, formatSummary, formatText } from "../probe/format.js";
import { probe } from "../probe/probe.js";
import type { ServerReport } from "../probe/report.js";
import type { Plan } from "../probe/run.js";
import type { Command } from "../probe/server-process.js";
import { parseOptions, type ProbeOptions } from "./probe-options.js";

export { USAGE } from "./probe-options.js";

const EXIT_CODES = { clean: 0, skipped: 0, polluted: 1, failed: 2 };
const INTERRUPTS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;

type Result = [status: ServerReport["status"], text: string];

export async function run(args: string[]): Promise<number> {
  const { subject, format, ...options } = parseOptions(args);
  // The server has a process group of its own, so Ctrl-C does not reach it.
  const interruption = new AbortController();
  const interrupt = (name: NodeJS.Signals): void => interruption.abort(name);
  for (const name of INTERRUPTS) process.on(name, interrupt);
  try {
    const { signal } = interruption;
    const plan = { ...options.plan, signal };
    const [status, text] = await ("file" in subject
      ? runConfig(subject, plan, format)
      : runCommand(subject, plan, format));
    if (signal.aborted) return 128 + constants.signals[signal.reason as NodeJS.Signals];
    process.stdout.write(text);
    return EXIT_CODES[status];
  } finally {
    for (const name of INTERRUPTS) process.off(name, interrupt);
  }
}

async function runCommand(command: Command, plan: Plan, format: ProbeOptions["format"]): Promise<Result> {
  const report = await probe(command, plan);
  return [report.status, format === "json" ? formatJson(report) : formatText(report)];
}

async function runConfig(choice: Choice, plan: Plan, format: ProbeOptions["format"]): Promise<Result> {
  const { probeConfig } = await import("../probe/config/probe-config.js");
  const report = await probeConfig(choice, plan, (server) => {
    if (format === "text") process.stdout.write(formatServer(server));
  });
  return [report.status, format === "json" ? formatJson(report) : formatSummary(report)];
}
