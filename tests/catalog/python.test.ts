/** Runs each of Python's fixtures as a real process, and holds the rules to what it did. */
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { LEAKS } from "../../dist/src/catalog/python/leaks.js";
import { lacksPython } from "../polyglot/programs.ts";
import { lint, writeFiles } from "../support/project.ts";
import { PYTHON_FIXTURES } from "./fixtures/python.ts";
import { applyRemedies, createSandbox, run } from "./sandbox.ts";

const ENTRY = "main.py";
const MODULES = [
  "click",
  "google_auth_oauthlib",
  "loguru",
  "rich",
  "sqlalchemy",
  "structlog",
  "tqdm",
  "typer",
  "yt_dlp",
];
/** For the prompts: some take a number, and some a yes. */
const ANSWERS = "1\n1\n1\n1\ny\n";

const isMissing = lacksPython(...MODULES);
const optionsOf = (root) => ({ presets: ["python"], settings: { root, entries: [ENTRY] } });

async function observe(root) {
  const result = await run(root, [ENTRY], { runtime: "python", input: ANSWERS });
  expect(result.code, result.stderr).toBe(0);
  return result;
}

describe.concurrent.for(PYTHON_FIXTURES.map((fixture) => [fixture.proves, fixture]))("%s", ([, fixture]) => {
  const { head, leaks, clean = [], cured, read, requirements = "" } = fixture;
  const silences = LEAKS.find(({ name }) => name === fixture.proves)?.cures[0].effect === "silent";

  test.skipIf(isMissing && !read).for([...leaks, ...clean])("%j", async (step, context) => {
    const root = createSandbox(context, {
      ...fixture.files,
      "requirements.txt": requirements,
      [ENTRY]: `${head}\n${step}\n`,
    });
    const [before, messages] = [read ? undefined : await observe(root), await lint(root, optionsOf(root))];
    if (before) expect(before.stdout !== "", "it reaches stdout").toBe(leaks.includes(step));
    expect(messages.length > 0, "it is reported").toBe(leaks.includes(step));
    if (messages.length === 0) return;

    await applyRemedies(root, optionsOf(root));
    const [left] = await lint(root, optionsOf(root));
    if (left) {
      expect(cured, `"${left.message}" has no remedy`).toBeDefined();
      writeFiles(root, { [ENTRY]: `${head}\n${cured}\n` });
      expect(await lint(root, optionsOf(root))).toEqual([]);
    }
    if (!before) return;
    const after = await observe(root);
    expect(after.stdout, fs.readFileSync(path.join(root, ENTRY), "utf8")).toBe("");
    if (!silences && before.stdout.includes("hello")) expect(after.stderr).toContain("hello");
  });
});
