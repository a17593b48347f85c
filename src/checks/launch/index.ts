/** Finds what is wrong with the launches that pass through one file. The rules load this when they first need it. */
import path from "node:path";
import { TEST_PATH } from "../../catalog/paths.js";
import { CHORE, NOT_A_LAUNCH } from "../../catalog/launch/shell.js";
import type { FileKey } from "../../worker/protocol.js";
import { editCheckOf } from "../../formats/edit-check.js";
import { entriesIn } from "./declarations.js";
import type { Entry } from "./entry.js";
import {
  filesOfEntry,
  followEntry,
  followPackageScript,
  followShellScript,
  type Report,
  unreadable,
} from "./follow.js";
import { formatOf } from "./formats/index.js";
import { Malformed } from "./formats/malformed.js";
import { Passage } from "./passage.js";
import { ProjectIndex } from "./project-index.js";
import { Workspace } from "./workspace.js";

export function reportsOf(key: FileKey): Report[] {
  const source = new Passage(key.file, key.text);
  const index = ProjectIndex.of(key.root);
  const workspace = new Workspace(key, index.disk, () => index.files(), source);
  const entriesThrough = (): readonly Entry[] => {
    const saved = new Workspace(key, index.disk, () => index.files());
    return index.entriesThrough(source.file, (entry) => filesOfEntry(saved, entry));
  };
  const seen = new Set<string>();
  const reports = collect(source, workspace, entriesThrough).filter(({ file, range, key }) => {
    const identity = `${range[0]} ${key}`;
    return file === source.file && !seen.has(identity) && seen.add(identity);
  });
  const isExact = editCheckOf(source.file, source.value);
  return reports.map((report) =>
    !report.remedy || isExact(report.remedy.edits) ? report : { ...report, remedy: undefined },
  );
}

function collect(source: Passage, workspace: Workspace, entriesThrough: () => readonly Entry[]): Report[] {
  const followAll = (entries: readonly Entry[]): Report[] => entries.flatMap((entry) => followEntry(workspace, entry));
  const label = workspace.label(source.file);
  const isTest = TEST_PATH.test(label);

  switch (formatOf(source.file, source.value)) {
    case "dockerfile":
      return [];
    case "shell": {
      const mayLaunch = !isTest && !NOT_A_LAUNCH.test(path.basename(label));
      return [...followAll(entriesThrough()), ...(mayLaunch ? followShellScript(workspace, source) : [])];
    }
    case "manifest": {
      const scripts = [...workspace.scriptsOf(path.dirname(source.file))];
      return [
        ...followAll(entriesThrough()),
        ...scripts.flatMap(([name, text]) =>
          isTest || NOT_A_LAUNCH.test(name) || CHORE.test(name) ? [] : followPackageScript(workspace, name, text),
        ),
      ];
    }
    default:
      try {
        return followAll(entriesIn(source, label, (file) => workspace.read(file)?.value));
      } catch (error) {
        if (!(error instanceof Malformed)) throw error;
        const at = Math.min(error.at, source.value.length);
        return [unreadable("no-noisy-launcher", source.file, [at, at], error.message)];
      }
  }
}
