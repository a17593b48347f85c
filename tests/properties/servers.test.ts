/** Holds the rules and `--fix` to what generated servers really print. `SEED` and `RUNS` try other servers. */
import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { converse, run } from "../catalog/sandbox.ts";
import { createProject, lint } from "../support/project.ts";
import { SERVERS, USAGE } from "./servers.ts";

const OPTIONS = { env: { DEBUG: "1" } };
const PARAMETERS = { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 25) };

const linesOf = (text) => text.split("\n").filter(Boolean);
const allLinesOf = ({ stdout, stderr }) => linesOf(`${stdout}\n${stderr}`).sort();
const placeOf = ({ file, line }) => `${file}:${line}`;

async function observe(root) {
  const [serving, help] = await Promise.all([
    converse(root, ["server.js"], OPTIONS),
    run(root, ["server.js", "--help"], OPTIONS),
  ]);
  expect(serving.isAnswered, serving.stderr).toBe(true);
  expect(help.stdout, help.stderr).toContain(USAGE);
  return { serving, help, helpText: help.stdout.slice(help.stdout.indexOf(USAGE)) };
}

async function holds(files) {
  const root = createProject({ "package.json": { type: "module", bin: "server.js" }, ...files }, { installed: true });
  const read = () => Object.keys(files).map((file) => fs.readFileSync(path.join(root, file), "utf8"));
  const before = await observe(root);
  const reported = (await lint(root)).map(placeOf);
  expect(reported, "every leak is reported").toEqual(expect.arrayContaining(linesOf(before.serving.stdout)));
  expect(allLinesOf(before.serving), "only what runs is reported").toEqual(expect.arrayContaining(reported));

  const left = await lint(root, { fix: true });
  expect(left.filter(({ fatal, fix }) => fatal ?? fix)).toEqual([]);
  const fixed = read();
  await lint(root, { fix: true });
  expect(read(), "a second pass changes nothing").toEqual(fixed);

  const after = await observe(root);
  expect(left.map(placeOf), "what still leaks is still reported").toEqual(
    expect.arrayContaining(linesOf(after.serving.stdout)),
  );
  expect(after.helpText).toBe(before.helpText);
  for (const mode of ["serving", "help"])
    expect(allLinesOf(after[mode]), "no line is lost").toEqual(allLinesOf(before[mode]));
}

test("every leak is reported, and --fix keeps the program as it was", { timeout: 600_000 }, () =>
  fc.assert(fc.asyncProperty(SERVERS, holds), {
    ...PARAMETERS,
    interruptAfterTimeLimit: 500_000,
    markInterruptAsFailure: true,
  }),
);
