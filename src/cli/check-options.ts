import { parseArgs } from "node:util";
import type { CheckOptions } from "./outcome.js";
import { UsageError } from "./usage-error.js";

export const USAGE = `Usage: mcp-stdio check [paths] [options]

Reports what can corrupt a stdio server in the files and folders (by default the working folder), and in all that a
server there runs. It reads mcp-stdio.json and eslint-suppressions.json, and no ESLint config.

  --fix                 Move the writes within the paths to stderr, where that is safe
  --diff                Print those fixes as a patch for git apply, and change nothing
  --format NAME         pretty (the default on a terminal), stylish (the default in a pipe), json, github, gitlab,
                        sarif, or any format that ESLint can load
  --entry GLOB          Files that run while serving, beyond those detected; may be repeated
  --strict              Also require the console to be redirected
  --dependencies        Also read the installed packages, and report the imports and calls that print in them
  --suppress-all        Allow today's errors, in eslint-suppressions.json
  --prune-suppressions  Remove from it the errors that no longer occur

Exits 0 with no errors and 1 with some. Exits 2 on misuse, when there is nothing to check, when a file that a server may
need cannot be read, or when a file cannot be written.`;

export function parseOptions(args: string[]): CheckOptions & { format: string } {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      fix: { type: "boolean", default: false },
      diff: { type: "boolean", default: false },
      format: { type: "string" },
      entry: { type: "string", multiple: true, default: [] },
      dependencies: { type: "boolean" },
      strict: { type: "boolean", default: false },
      "suppress-all": { type: "boolean", default: false },
      "prune-suppressions": { type: "boolean", default: false },
    },
  });
  const rival = (["fix", "format", "suppress-all", "prune-suppressions"] as const).find((name) => values[name]);
  if (values.diff && rival) throw new UsageError(`--diff cannot be used with --${rival}.`);
  return {
    ...values,
    paths: positionals.length > 0 ? positionals : ["."],
    format: values.format ?? (process.stdout.isTTY ? "pretty" : "stylish"),
    showsProgress: process.stderr.isTTY && process.env.TERM !== "dumb",
  };
}
