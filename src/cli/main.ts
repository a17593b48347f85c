#!/usr/bin/env node
import { ownManifest } from "../util/package.js";
import { printNotes } from "./notes.js";
import { UsageError } from "./usage-error.js";

interface Command {
  USAGE: string;
  run(args: string[]): Promise<number>;
}

const COMMANDS = new Map<string, [summary: string, load: () => Promise<Command>]>([
  [
    "check",
    ["Find stdout writes that can corrupt a stdio server, and fix them with --fix", () => import("./check.js")],
  ],
  ["explain", ["Say whether a file or line runs while serving, and why", () => import("./explain.js")]],
  ["probe", ["Run a server and name what it writes to stdout besides messages", () => import("./probe.js")]],
]);

const USAGE = `Usage: mcp-stdio COMMAND [options]

${[...COMMANDS].map(([name, [summary]]) => `  ${name.padEnd(9)}${summary}`).join("\n")}

"mcp-stdio COMMAND --help" lists a command's options.`;

const isHelp = (argument: string | undefined): boolean => argument === "--help" || argument === "-h";

async function main([name, ...args]: string[]): Promise<number> {
  if (isHelp(name)) return print(USAGE);
  if (name === "--version") return print(ownManifest().version);
  if (name === undefined) throw new UsageError("no command was given.", USAGE);
  const [, load] = COMMANDS.get(name) ?? [];
  if (!load) throw new UsageError(`there is no command "${name}".`, USAGE);

  const command = await load();
  const own = args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
  return own.some(isHelp) ? print(command.USAGE) : command.run(args);
}

function print(text: string): number {
  console.log(text);
  return 0;
}

/** A stack helps only with a fault of ours, which a plain `Error` is not. */
function printError(error: NodeJS.ErrnoException): void {
  const { message, stack, name, code } = error;
  const isExpected = name === "Error" || code?.startsWith("ERR_PARSE_ARGS");
  const cause = message.replace(/^mcp-stdio: /, "");
  printNotes(isExpected ? [cause] : (stack ?? message).split("\n"));
  if (error instanceof UsageError && error.usage) console.error(`\n${error.usage}`);
}

// A reader such as `head` may leave early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

try {
  process.exitCode = await main(process.argv.slice(2));
} catch (error) {
  printError(error as Error);
  process.exitCode = 2;
}
