import { constants } from "node:os";
import { parseArgs } from "node:util";
import type { ToolCall } from "../probe/conversation.js";
import { formatJson, formatText } from "../probe/format.js";
import jsonRpc from "../probe/json-rpc.cjs";
import { probe, type ProbeOptions } from "../probe/probe.js";
import { UsageError } from "./usage-error.js";

const DEFAULT_TIMEOUT_SECONDS = 30;
const MAX_TIMEOUT_SECONDS = 86_400;
const EXIT_CODES = { clean: 0, polluted: 1, failed: 2 };
const INTERRUPTS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;

export const USAGE = `Usage: mcp-stdio probe [options] -- COMMAND [ARGS...]

Runs a stdio server through startup, requests and shutdown, and reports whatever
it writes to stdout that is not an MCP message. For Node, it names the source line.

Options:
  --call 'TOOL={JSON}'  Call this tool with these arguments. May be repeated.
                        No other tool is called.
  --timeout SECONDS     How long to wait for each reply (default: ${DEFAULT_TIMEOUT_SECONDS})
  --format text|json    The form of the report (default: text)

Exits with 0 when stdout is clean, 1 when it is polluted, and 2 when the server
cannot be started or does not answer.
`;

export async function run(args: string[]): Promise<number> {
  const { format, ...options } = parseOptions(args);
  // The server has a process group of its own, so Ctrl-C does not reach it.
  const interruption = new AbortController();
  const interrupt = (name: NodeJS.Signals): void => interruption.abort(name);
  for (const name of INTERRUPTS) process.on(name, interrupt);
  try {
    const { signal } = interruption;
    const report = await probe({ ...options, signal });
    if (signal.aborted) return 128 + constants.signals[signal.reason as NodeJS.Signals];
    process.stdout.write(format === "json" ? formatJson(report) : formatText(report));
    return EXIT_CODES[report.status];
  } finally {
    for (const name of INTERRUPTS) process.off(name, interrupt);
  }
}

function parseOptions(args: string[]): Omit<ProbeOptions, "signal"> & { format: string } {
  const separator = args.indexOf("--");
  const [command, ...commandArgs] = separator === -1 ? [] : args.slice(separator + 1);
  if (!command) throw new UsageError("Give the server's command after --, as in: mcp-stdio probe -- node server.js");
  const { call, timeout, format } = parseArgs({
    args: args.slice(0, separator),
    options: {
      call: { type: "string", multiple: true, default: [] },
      timeout: { type: "string", default: String(DEFAULT_TIMEOUT_SECONDS) },
      format: { type: "string", default: "text" },
    },
  }).values;

  if (format !== "text" && format !== "json") throw new UsageError(`--format takes text or json, not "${format}".`);
  const timeoutSeconds = Number(timeout);
  if (!(timeoutSeconds > 0 && timeoutSeconds <= MAX_TIMEOUT_SECONDS)) {
    throw new UsageError(`--timeout takes seconds, above 0 and up to ${MAX_TIMEOUT_SECONDS}, not "${timeout}".`);
  }
  return { command, args: commandArgs, calls: call.map(parseCall), timeoutSeconds, format };
}

function parseCall(text: string): ToolCall {
  const [, name, json = "{}"] = /^([^=]+)(?:=(.*))?$/s.exec(text) ?? [];
  const value = jsonRpc.parseJson(json);
  if (name === undefined || !jsonRpc.isObject(value) || Array.isArray(value)) {
    throw new UsageError(`--call takes a tool and a JSON object, as in 'search={"query":"milk"}', not '${text}'.`);
  }
  return { name, arguments: value };
}
