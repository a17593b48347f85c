import fs from "node:fs";
import path from "node:path";
import mcpStdio from "eslint-plugin-mcp-stdio";
import { describe, expect, test } from "vitest";
import { createProject, lint, REPOSITORY } from "../support/project.ts";

/**
 * The code blocks under a page's "Given", "Incorrect" or "Correct" heading, as `[file, text]`. A block names its file
 * with `file=NAME` after its language; otherwise it is `server.LANGUAGE`.
 */
function blocksUnder(page, heading) {
  const section = page.split(/^(?=#{2,3} )/m).find((text) => text.startsWith(`### ${heading}\n`)) ?? "";
  return Array.from(section.matchAll(/^```(\w+)(?: file=(\S+))?\n([^]*?)^```/gm), ([, language, file, text]) => [
    file ?? `server.${language}`,
    text,
  ]);
}

describe.each(Object.keys(mcpStdio.rules))("the page of %s", (name) => {
  const ruleId = `mcp-stdio/${name}`;
  const page = fs.readFileSync(path.join(REPOSITORY, "docs/rules", `${name}.md`), "utf8");
  const preset = Object.keys(mcpStdio.configs).find((key) =>
    mcpStdio.configs[key].some?.(({ rules }) => rules?.[ruleId]),
  );

  test.each([
    ["Incorrect", true],
    ["Correct", false],
  ])("has examples under %s that are so", async (heading, isReported) => {
    const examples = blocksUnder(page, heading);
    expect(examples).not.toEqual([]);
    for (const example of examples) {
      const messages = await lint(createProject(Object.fromEntries([...blocksUnder(page, "Given"), example])), {
        presets: [preset],
      });
      expect(messages.filter(({ fatal }) => fatal)).toEqual([]);
      expect(
        messages.some((message) => message.ruleId === ruleId),
        example[1],
      ).toBe(isReported);
    }
  });
});
