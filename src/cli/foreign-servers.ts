import path from "node:path";
import { DATA_FILE } from "../catalog/launch/files.js";
import { TEST_PATH } from "../catalog/paths.js";
import type { ProjectKey } from "../worker/protocol.js";
import { MANIFEST } from "../workspace/manifest.js";
import { withParsers } from "../workspace/parsers.js";
import { labelOf } from "../workspace/root.js";
import { listOf, nameOf } from "./notes.js";
import type { Linted } from "./passes.js";

/** A note for each client config that starts servers whose code `check` cannot see. */
export async function describeForeignServers(project: ProjectKey, linted: readonly Linted[]): Promise<string[]> {
  const notes: string[] = [];
  for (const { target, text } of linted) {
    const { file, rules } = target;
    const isConfig = rules.has("no-noisy-launcher") && DATA_FILE.test(file) && path.basename(file) !== MANIFEST;
    if (!isConfig || TEST_PATH.test(labelOf(project.root, file))) continue;
    const { foreignServersOf } = await import("../checks/launch/foreign.js");
    const names = await withParsers(() => foreignServersOf({ ...project, language: "javascript", file, text }));
    if (names.length === 0) continue;
    notes.push(
      `did not examine ${listOf(names)} in ${nameOf(file)}, whose code is not in this project. ` +
        `Run: mcp-stdio probe --config ${shellWord(nameOf(file))}`,
    );
  }
  return notes;
}

function shellWord(file: string): string {
  const word = file.startsWith("-") ? `./${file}` : file;
  return /^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
