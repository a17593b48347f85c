/** Runs generated Python programs before and after `--fix`. `SEED` and `RUNS` try other programs. */
import fc from "fast-check";
import { expect, test } from "vitest";
import { lacksPython, PYTHON } from "../polyglot/programs.ts";
import { createProject, lint } from "../support/project.ts";
import { read, run } from "../support/run.ts";
import { PROGRAMS } from "./python-programs.ts";

const OPTIONS = { presets: ["python"], settings: { entries: ["main.py"] }, fix: true };
const PARAMETERS = { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 40) };

const wordsOf = (text) => (text.match(/word\d+/g) ?? []).sort();

function observe(root) {
  const { status, stdout, stderr } = run(root, PYTHON, ["-S", "main.py"]);
  expect(status, stderr).toBe(0);
  const kept = {
    words: wordsOf(stdout + stderr),
    bytes: stdout.length + stderr.length,
    state: read(root, "state.json"),
    comments: read(root, "main.py").match(/#.*/g),
    lineBreaks: new Set(read(root, "main.py").match(/\r?\n/g)),
  };
  return { leaks: wordsOf(stdout), kept };
}

async function holds(program) {
  const root = createProject({ "main.py": program });
  const before = observe(root);
  const left = await lint(root, OPTIONS);
  expect(left.filter(({ fatal, fix }) => fatal ?? fix)).toEqual([]);

  const after = observe(root);
  expect(after.kept).toEqual(before.kept);
  const lines = read(root, "main.py").split("\n");
  const reported = left.map(({ line }) => /word\d+/.exec(lines.slice(line - 1).join())[0]);
  expect(new Set(after.leaks), "exactly what still leaks is still reported").toEqual(new Set(reported));
}

test.skipIf(lacksPython())("--fix changes only where a Python program's bytes go", { timeout: 600_000 }, () =>
  fc.assert(fc.asyncProperty(PROGRAMS, holds), PARAMETERS),
);
