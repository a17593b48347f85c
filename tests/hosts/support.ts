import fs from "node:fs";
import path from "node:path";
import { IMPORT_TRANSPORT, SERVE } from "../support/marked.ts";
import { REPOSITORY } from "../support/project.ts";
import { mustRun, read, run } from "../support/run.ts";

export const hostPackage = (name) => path.join(import.meta.dirname, "node_modules", name);

export const ESLINTS = [
  ["8.57", hostPackage("eslint8")],
  ["9", hostPackage("eslint9")],
  ["10", path.join(REPOSITORY, "node_modules/eslint")],
];

export const CONFIG = 'import mcpStdio from "eslint-plugin-mcp-stdio";\nexport default mcpStdio.configs.recommended;\n';

export const IDLE_ENTRY = `${IMPORT_TRANSPORT}\n${SERVE}\n`;
export const IMPORTING_ENTRY = `import "./tool.js";\n${IDLE_ENTRY}`;
export const LEAK = 'console.log("tool");\n';
export const REPAIRED = 'console.error("tool");\n';

/** A server whose one leak can be seen only across files, and a script that must be left alone. */
export const SERVER = {
  "package.json": { type: "module" },
  "src/index.js": IMPORTING_ENTRY,
  "src/tool.js": LEAK,
  "src/report.js": 'console.log("report");\n',
};

const IDENTITY = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"];

export function commitAll(root, env) {
  mustRun(root, "git", ["add", "--all"]);
  return run(root, "git", [...IDENTITY, "commit", "--message", "Change"], env);
}

/** A git repository of this one's working tree, as a user would install it. */
export function copyRepository(target) {
  const files = mustRun(REPOSITORY, "git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]).split(
    "\0",
  );
  for (const file of files.filter((name) => name !== "" && fs.existsSync(path.join(REPOSITORY, name)))) {
    fs.cpSync(path.join(REPOSITORY, file), path.join(target, file));
  }
  mustRun(target, "git", ["init", "--quiet"]);
  commitAll(target);
  return mustRun(target, "git", ["rev-parse", "HEAD"]).trim();
}

/** The code block of a page that has `file=NAME` after its language. */
export function recipe(page, file) {
  const blocks = read(REPOSITORY, `docs/hosts/${page}.md`).matchAll(/^```\w+ file=(\S+)\n([^]*?)^```/gm);
  return [...blocks].find(([, name]) => name === file)[2];
}
