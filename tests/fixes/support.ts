import { expect, test } from "vitest";
import { applyFix, createProject, lint, writeFiles } from "../support/project.ts";
import { read } from "../support/run.ts";

const commentsOf = (text) => text.match(/KEEP/g) ?? [];
const wordsOf = ({ stdout, stderr }) => `${stdout} ${stderr}`.split(/\s+/).filter(Boolean).sort();

/**
 * Runs programs that print `moved` and fail if anything else about them changes, before and after their remedies.
 * Each group is a table of code by title, and `filesOf` puts the code in `main`.
 *
 * - `fixed`: `--fix` moves the word to stderr.
 * - `suggested`: `--fix` changes nothing, and the first suggestion moves the word.
 * - `left`: it is reported and `--fix` changes nothing. Any suggestion parses and keeps the comments.
 */
export function testPrograms({ main, filesOf, execute, options }, { fixed = {}, suggested = {}, left = {} }) {
  async function runAndFix(code) {
    const root = createProject(filesOf(code));
    const [text, before] = [read(root, main), execute(root)];
    expect(before, before.stderr).toMatchObject({ status: 0, stdout: expect.stringContaining("moved") });
    return { root, text, before, messages: await lint(root, { ...options, fix: true }) };
  }

  function expectMoved({ root, text, before }) {
    const after = execute(root);
    expect(after, `${read(root, main)}\n${after.stderr}`).toMatchObject({ status: 0, stdout: "" });
    expect(wordsOf(after)).toEqual(wordsOf(before));
    expect(commentsOf(read(root, main))).toEqual(commentsOf(text));
  }

  test.for(Object.entries(fixed))("fixes %s", async ([, code]) => {
    const result = await runAndFix(code);
    expect(result.messages).toEqual([]);
    expectMoved(result);
  });

  test.for(Object.entries(suggested))("suggests a remedy for %s", async ([, code]) => {
    const result = await runAndFix(code);
    const { root, text, messages } = result;
    expect(read(root, main)).toBe(text);
    writeFiles(root, { [main]: applyFix(text, messages[0].suggestions[0].fix) });
    expectMoved(result);
  });

  test.for(Object.entries(left))("leaves %s", async ([, code]) => {
    const { root, text, messages } = await runAndFix(code);
    expect(messages).not.toEqual([]);
    expect(read(root, main)).toBe(text);
    for (const { fix } of messages.flatMap(({ suggestions = [] }) => suggestions)) {
      writeFiles(root, { [main]: applyFix(text, fix) });
      expect(commentsOf(read(root, main))).toEqual(commentsOf(text));
      expect((await lint(root, options)).filter(({ fatal }) => fatal)).toEqual([]);
    }
  });
}
