import { expect } from "vitest";
import { createProject, lint } from "./project.ts";

export const IMPORT_TRANSPORT = 'import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";';
export const SERVE = "await server.connect(new StdioServerTransport());";

/**
 * Lints a project whose lines say what is expected of them: `// fix` for a report with an autofix, `// report` for one
 * without. Any other report fails. Files named in `broken` may fail to parse.
 */
export async function expectMarkedReports(files, { broken = [], ...options } = {}) {
  const expected = Object.entries(files).flatMap(([file, text]) =>
    (typeof text === "string" ? text.split("\n") : []).flatMap((line, index) => {
      const mark = /(?:\/\/|#) (fix|report)\s*$/.exec(line)?.[1];
      return mark ? [`${file}:${index + 1} ${mark}`] : [];
    }),
  );
  const messages = (await lint(createProject(files), options)).filter(
    ({ file, fatal }) => !(fatal && broken.includes(file)),
  );
  const actual = messages.map(
    ({ file, line, fix, fatal, message }) => `${file}:${line} ${fatal ? message : fix ? "fix" : "report"}`,
  );
  expect(actual.sort()).toEqual(expected.sort());
  return messages;
}
