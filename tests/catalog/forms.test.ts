/** Runs each fixture as a real process, and holds the rules to what it did. */
import { stripVTControlCharacters } from "node:util";
import { describe, expect, test } from "vitest";
import { LEAKS } from "../../dist/src/catalog/javascript/leaks.js";
import { lint, writeFiles } from "../support/project.ts";
import { READ } from "./fixtures/noisy.ts";
import { batchesOf, ENTRY, FIXTURES, lineOfStep, lintOptionsOf, programOf, SEPARATOR } from "./programs.ts";
import { applyRemedies, converse, createSandbox, run } from "./sandbox.ts";

const SILENCING = LEAKS.flatMap(({ cures }) => cures).filter(
  ({ effect }) => effect === "silent" || effect === "banner",
);
const READ_REQUEST = 'for await (const chunk of process.stdin) console.error("server read", String(chunk));';

function sandboxOf(context, fixture, steps) {
  return createSandbox(context, { ...fixture.files, [ENTRY]: programOf(fixture, steps) }, fixture.aliases);
}

async function observe(root, fixture) {
  const result = await (fixture.isServer ? converse : run)(root, [ENTRY], fixture);
  expect(fixture.isServer ? result.isAnswered : result.code === 0, result.stderr).toBe(true);
  return result;
}

async function reportsOf(root) {
  const messages = await lint(root, lintOptionsOf(root));
  expect(messages.filter(({ fatal }) => fatal)).toEqual([]);
  return messages.filter(({ ruleId }) => ruleId);
}

/** Lines without what differs between two runs: colours, times and process ids. */
function linesOf(text) {
  const plain = stripVTControlCharacters(text.replaceAll(SEPARATOR, ""));
  return plain
    .replace(/\d+/g, "0")
    .split("\n")
    .map((line) => line.trimEnd())
    .filter(Boolean);
}

/** Cures the program by its remedies, or else by the fixture's own clean form. */
async function cure(root, fixture) {
  const applied = await applyRemedies(root, lintOptionsOf(root));
  const left = await reportsOf(root);
  if (left.length > 0) {
    expect(fixture.cured, `"${left[0].message}" has no remedy`).toBeDefined();
    writeFiles(root, { [ENTRY]: `${fixture.head ?? ""}\n${fixture.cured}\n` });
    expect(await reportsOf(root)).toEqual([]);
  }
  const silences = [...applied, ...left].some(({ message }) =>
    SILENCING.some(({ action }) => message.endsWith(action)),
  );
  return { silences, isAutomatic: left.length === 0 && applied.every(({ fix }) => fix) };
}

describe.concurrent.for(FIXTURES.map((fixture) => [fixture.proves, fixture]))("%s", ([, fixture]) => {
  const { leaks = [], steals = [], keeps = [], throws = [], unreported = [] } = fixture;

  test.for(batchesOf(fixture).map((steps) => [steps.at(-1), steps]))("%s", async ([, steps], context) => {
    const root = sandboxOf(context, fixture, steps);
    const expected = steps.filter((step) => leaks.includes(step));
    const [before, messages] = [await observe(root, fixture), await reportsOf(root)];
    const outputs = before.stdout.split(SEPARATOR);
    expect(
      steps.filter((_, index) => outputs[index]),
      "steps that reach stdout",
    ).toEqual(expected);
    const reported = steps.filter((_, index) => messages.some(({ line }) => line === lineOfStep(index)));
    expect(reported, "steps that are reported").toEqual(expected);
    expect(messages.filter(({ line }) => line === 1)).toEqual([]);
    if (expected.length === 0) return;

    const { silences, isAutomatic } = await cure(root, fixture);
    const after = await observe(root, { ...fixture, isPiped: false });
    expect(after.stdout.replaceAll(SEPARATOR, "")).toBe("");
    if (silences) return;
    expect(after.stderr.length).toBeGreaterThan(before.stderr.length);
    const moved = linesOf(after.stderr).join("\n");
    if (isAutomatic) for (const line of outputs.flatMap(linesOf)) expect(moved).toContain(line);
    else if (before.stdout.includes("hello")) expect(moved).toContain("hello");
  });

  test.for([...steals, ...keeps])("stdin: %s", async (step, context) => {
    const root = sandboxOf(context, fixture, [`${step}; ${READ_REQUEST}`]);
    const isRead = async () =>
      (await observe(root, { ...fixture, input: "request" })).stderr.includes("server read request");
    const messages = await reportsOf(root);
    expect({ isRead: await isRead(), isReported: messages.length > 0 }).toEqual({
      isRead: keeps.includes(step),
      isReported: steals.includes(step),
    });
    if (!messages.some(({ fix, suggestions }) => fix ?? suggestions)) return;
    await cure(root, fixture);
    expect(await isRead()).toBe(true);
  });

  test.for(throws)("throws: %s", async (step, context) => {
    const root = sandboxOf(context, fixture, [step]);
    expect((await run(root, [ENTRY], fixture)).stderr).toMatch(/(?:Type|Reference)Error/);
    expect(await reportsOf(root)).toHaveLength(1);
    await cure(root, fixture);
    expect(await observe(root, fixture)).toMatchObject({ stdout: "" });
  });

  test.for(unreported)("leaks unreported: %s", async (step, context) => {
    const root = sandboxOf(context, fixture, [step]);
    expect((await observe(root, fixture)).stdout).not.toBe("");
    expect(await reportsOf(root)).toEqual([]);
  });
});

test.concurrent.for(READ.map((fixture) => [fixture.proves, fixture]))(
  "%s is read, not run",
  async ([, fixture], context) => {
    const steps = [...fixture.clean, ...fixture.leaks];
    const dependencies = { [LEAKS.find(({ name }) => name === fixture.proves).package]: fixture.read };
    const messages = await reportsOf(
      sandboxOf(context, { ...fixture, files: { "package.json": { type: "module", dependencies } } }, steps),
    );
    expect(steps.filter((_, index) => messages.some(({ line }) => line === lineOfStep(index)))).toEqual(fixture.leaks);
  },
);
