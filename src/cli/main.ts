#!/usr/bin/env node
import { createRequire } from "node:module";
import { UsageError } from "./usage-error.js";

interface Command {
  USAGE: string;
  run(args: string[]): Promise<number>;
}

const COMMANDS = new Map([
  ["check", "Find stdout writes that can corrupt a stdio server, and fix them with --fix"],
  ["explain", "Say whether a file or line runs while serving, and why"],
  ["probe", "Run a server and name what it writes to stdout besides messages"],
]);

const USAGE = `Usage: mcp-stdio COMMAND [options]

${[...COMMANDS].map(([name, summary]) => `  ${name.padEnd(9)}${summary}`).join("\n")}

"mcp-stdio COMMAND --help" lists a command's options.`;

const isHelp = (argument: string | undefined): boolean => argument === "--help" || argument === "-h";

async function main([name, ...args]: string[]): Promise<number> {
  if (isHelp(name)) return print(USAGE);
  if (name === "--version")
    return print((createRequire(import.meta.url)("../../../package.json") as { version: string }).version);
  if (name === undefined) throw new UsageError(`no command was given.\n\n${USAGE}`);
  if (!COMMANDS.has(name)) throw new UsageError(`there is no command "${name}".\n\n${USAGE}`);

  const command = (await import(`./${name}.js`)) as Command;
  const own = args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
  return own.some(isHelp) ? print(command.USAGE) : command.run(args);
}

function print(text: string): number {
  console.log(text);
  return 0;
}

/** A stack helps only with a fault of ours, which a plain `Error` is not. */
function describe(error: unknown): string {
  const { message, stack, name, code } = error as NodeJS.ErrnoException;
  return name === "Error" || code?.startsWith("ERR_PARSE_ARGS")
    ? message.replace(/^mcp-stdio: /, "")
    : (stack ?? String(error));
}

try {
  process.exitCode = await main(process.argv.slice(2));
} catch (error) {
  console.error(`mcp-stdio: ${describe(error)}`);
  process.exitCode = 2;
}
