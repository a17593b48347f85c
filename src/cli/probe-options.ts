import path from "node:path";
import { parseArgs } from "node:util";
import { type Action, KINDS } from "../probe/actions.js";
import type { Choice } from "../probe/config/probe-config.js";
import jsonRpc from "../probe/json-rpc.cjs";
import type { Plan } from "../probe/run.js";
import { type Command, isFolder } from "../probe/server-process.js";
import { UsageError } from "./usage-error.js";

const DEFAULT_TIMEOUT_SECONDS = 30;
const MAX_SECONDS = 86_400;

export const USAGE = `Usage: mcp-stdio probe [options] -- COMMAND [ARGS...]
       mcp-stdio probe [options] --config FILE [--server NAME]

Runs a stdio server through startup, requests and shutdown, and reports whatever
it writes to stdout that is not an MCP message. For Node and Python, it names the
source line.

Options:
  --config FILE           Start each stdio entry of this client config
  --server NAME           Start only this entry. May be repeated.
  --call 'TOOL={JSON}'    Call this tool with these arguments. May be repeated.
                          No other tool is called.
  --read URI              Read this resource. May be repeated.
  --prompt 'NAME={JSON}'  Get this prompt. May be repeated.
  --strict                Fail if a call, read or prompt does not succeed
  --wait SECONDS          Keep listening this long before shutdown, for timers
  --env NAME=VALUE        Set a variable for the server. May be repeated.
  --cwd DIR               The working folder; with --config, the project's folder
  --timeout SECONDS       How long to wait for each reply (default: ${DEFAULT_TIMEOUT_SECONDS})
  --format text|json      The form of the report (default: text)

Exits with 0 when stdout is clean, 1 when it is polluted, and 2 when the server
cannot be started or does not answer. With --config, it exits with 1 if any server
is polluted, and else with 2 if any failed.
`;

export interface ProbeOptions {
  subject: Command | Choice;
  plan: Omit<Plan, "signal">;
  format: "text" | "json";
}

export function parseOptions(args: string[]): ProbeOptions {
  const separator = args.includes("--") ? args.indexOf("--") : args.length;
  const [command, ...commandArgs] = args.slice(separator + 1);
  const { values, positionals, tokens } = parseArgs({
    args: args.slice(0, separator),
    allowPositionals: true,
    tokens: true,
    options: {
      config: { type: "string" },
      server: { type: "string", multiple: true, default: [] },
      call: { type: "string", multiple: true },
      read: { type: "string", multiple: true },
      prompt: { type: "string", multiple: true },
      strict: { type: "boolean", default: false },
      wait: { type: "string", default: "0" },
      env: { type: "string", multiple: true, default: [] },
      cwd: { type: "string" },
      timeout: { type: "string", default: String(DEFAULT_TIMEOUT_SECONDS) },
      format: { type: "string", default: "text" },
    },
  });
  const { config: file, server: names, cwd, format } = values;
  if (positionals.length > 0 || (!command && file === undefined)) {
    throw new UsageError(
      "Give the server's command after --, as in: mcp-stdio probe -- node server.js. Or name a client's config with --config.",
    );
  }
  if (command && file !== undefined) throw new UsageError("Give --config or a command, not both.");
  if (command && names.length > 0) throw new UsageError("--server names an entry of the file that --config gives.");
  if (format !== "text" && format !== "json") throw new UsageError(`--format takes text or json, not "${format}".`);
  if (cwd !== undefined && !isFolder(cwd)) throw new UsageError(`--cwd takes a folder, and "${cwd}" is none.`);

  const env = Object.fromEntries(values.env.map(parseVariable));
  return {
    format,
    subject: command
      ? {
          command,
          args: commandArgs,
          env: { ...process.env, ...env },
          cwd: path.resolve(cwd ?? "."),
          label: command,
          secrets: Object.values(env),
        }
      : { file: file as string, names, env, cwd },
    plan: {
      actions: tokens.flatMap((token) => (token.kind === "option" ? parseAction(token.name, token.value ?? "") : [])),
      isShared: false,
      isStrict: values.strict,
      timeoutSeconds: parseSeconds("--timeout", values.timeout, "above"),
      waitSeconds: parseSeconds("--wait", values.wait, "from"),
    },
  };
}

function parseSeconds(option: string, text: string, zero: "above" | "from"): number {
  const seconds = text.trim() === "" ? NaN : Number(text);
  if ((zero === "from" ? seconds >= 0 : seconds > 0) && seconds <= MAX_SECONDS) return seconds;
  throw new UsageError(`${option} takes seconds, ${zero} 0 and up to ${MAX_SECONDS}, not "${text}".`);
}

function parseVariable(text: string): [string, string] {
  const [, name, value = ""] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  // The text may be a secret.
  if (name === undefined) throw new UsageError("--env takes NAME=VALUE.");
  return [name, value];
}

function parseAction(option: string, text: string): Action[] {
  if (option === "read") {
    if (text === "") throw new UsageError("--read takes a resource's URI.");
    return [{ kind: "resources", target: text }];
  }
  if (option !== "call" && option !== "prompt") return [];
  const kind = option === "call" ? "tools" : "prompts";
  const [, target, json = "{}"] = /^([^=]+)(?:=(.*))?$/s.exec(text) ?? [];
  const value = jsonRpc.parseJson(json);
  if (target === undefined || !jsonRpc.isObject(value) || Array.isArray(value)) {
    throw new UsageError(
      `--${option} takes a ${KINDS[kind].noun} and a JSON object, as in 'search={"query":"milk"}', not '${text}'.`,
    );
  }
  return [{ kind, target, arguments: value }];
}
