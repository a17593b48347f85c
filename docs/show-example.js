// Lints docs/example and shows what --fix would change. No file is written.
import fs from "node:fs";
import path from "node:path";
import { ESLint } from "eslint";
import mcpStdio from "eslint-plugin-mcp-stdio";

const cwd = path.join(import.meta.dirname, "example");
const options = {
  cwd,
  overrideConfigFile: true,
  overrideConfig: [...mcpStdio.configs.recommended, { settings: { "mcp-stdio": { root: cwd } } }],
};

const eslint = new ESLint(options);
const formatter = await eslint.loadFormatter();
console.log(await formatter.format(await eslint.lintFiles(".")));

console.log("What --fix changes:");
for (const { filePath, output } of await new ESLint({ ...options, fix: true }).lintFiles(".")) {
  const before = fs.readFileSync(filePath, "utf8").split("\n");
  for (const [index, line] of output?.split("\n").entries() ?? []) {
    if (line === before[index]) continue;
    console.log(`\n${path.relative(cwd, filePath)}:${index + 1}\n- ${before[index].trim()}\n+ ${line.trim()}`);
  }
}
