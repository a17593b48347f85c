/** Runs generated programs with several subcommands before and after `--fix`. `SEED` and `RUNS` try other programs. */
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { converse, createSandbox, run } from "../catalog/sandbox.ts";
import { lacksPython } from "../polyglot/programs.ts";
import { lint } from "../support/project.ts";
import { javascriptOf, OTHER_COMMANDS, PLANS, pythonOf } from "./commands.ts";

const PARAMETERS = { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 15), endOnFailure: true };

const LANGUAGES = [
  { runtime: "node", entry: "cli.js", filesOf: javascriptOf, presets: ["recommended"], isMissing: false },
  {
    runtime: "python",
    entry: "cli.py",
    filesOf: pythonOf,
    presets: ["python"],
    isMissing: lacksPython("mcp", "click", "typer"),
  },
];

const placesIn = (text) => [...new Set(text.match(/^\w+\.\w+:\d+$/gm))].sort();
const placesOf = (messages) => [...new Set(messages.map(({ file, line }) => `${file}:${line}`))].sort();

describe.each(LANGUAGES)("$runtime", ({ runtime, entry, filesOf, presets, isMissing }) => {
  async function observe(root) {
    const serving = await converse(root, [entry, "mcp"], { runtime });
    expect(serving.isAnswered, serving.stderr).toBe(true);
    const others = await Promise.all(OTHER_COMMANDS.map((word) => run(root, [entry, word], { runtime })));
    for (const { code, stderr } of others) expect(code, stderr).toBe(0);
    return { serving, others: others.map(({ stdout }) => stdout) };
  }

  async function holds(context, plan) {
    const root = createSandbox(context, filesOf(plan));
    const before = await observe(root);
    const leaks = placesIn(before.serving.stdout);
    expect(placesOf(await lint(root, { presets })), "the leaks are reported, and nothing else").toEqual(leaks);

    const left = placesOf(await lint(root, { presets, fix: true }));
    const after = await observe(root);
    expect(after.others, "every other command prints what it did").toEqual(before.others);
    expect(left, "what still leaks is still reported").toEqual(placesIn(after.serving.stdout));
    expect(placesIn(`${after.serving.stdout}\n${after.serving.stderr}`)).toEqual(expect.arrayContaining(leaks));
    return leaks.length - left.length;
  }

  test.skipIf(isMissing)(
    "every leak is reported, and no fix changes another command",
    { timeout: 900_000 },
    async (context) => {
      let fixed = 0;
      await fc.assert(
        fc.asyncProperty(PLANS, async (plan) => void (fixed += await holds(context, plan))),
        PARAMETERS,
      );
      expect(fixed, "some leaks are fixed").toBeGreaterThan(0);
    },
  );
});
