import path from "node:path";
import mcpStdio from "eslint-plugin-mcp-stdio";
import { format, resolveConfig } from "prettier";
import { expect, test } from "vitest";
import { REPOSITORY } from "../support/project.ts";

const LEVEL = { $ref: "#/definitions/level" };
const globs = (description) => ({
  description,
  type: "array",
  items: { type: "string", minLength: 1, pattern: "[^!/]" },
});

const levelWith = (options) => ({
  if: { type: "array" },
  then: { type: "array", minItems: 1, items: [LEVEL, ...options], additionalItems: false },
  else: LEVEL,
});

const SCHEMA = {
  $schema: "http://json-schema.org/draft-07/schema#",
  title: "mcp-stdio.json",
  description: "Configures the mcp-stdio command and eslint-plugin-mcp-stdio.",
  allowComments: true,
  allowTrailingCommas: true,
  type: "object",
  additionalProperties: false,
  properties: {
    $schema: { type: "string" },
    entries: globs("Files or globs, relative to the root, that run while serving. They add to what is detected."),
    scope: { description: "Which writes are reported.", enum: ["auto", "server", "all"] },
    dependencies: { description: "Whether the installed packages are read too.", type: "boolean" },
    ignore: globs(
      "Files, folders or globs, relative to the root, that get no reports. One that starts with ! is an exception.",
    ),
    rules: {
      description: "A level for each rule, or a list of its level and options.",
      type: "object",
      additionalProperties: false,
      properties: Object.fromEntries(
        Object.entries(mcpStdio.rules)
          .sort(([a], [b]) => (a < b ? -1 : 1))
          .map(([name, { meta }]) => [
            name,
            {
              description: meta.docs.description,
              ...(meta.schema.length > 0 ? levelWith(meta.schema) : { allOf: [{ $ref: "#/definitions/plainRule" }] }),
            },
          ]),
      ),
    },
  },
  definitions: { level: { enum: ["off", "warn", "error"] }, plainRule: levelWith([]) },
};

test("schema.json has every rule and its options; --update writes it again", async () => {
  const filepath = path.join(REPOSITORY, "schema.json");
  const text = await format(JSON.stringify(SCHEMA), { ...(await resolveConfig(filepath)), filepath });
  await expect(text).toMatchFileSnapshot(filepath);
});
