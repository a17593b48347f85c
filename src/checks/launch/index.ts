/** Finds what is wrong with the launches that pass through one file. The rules load this when they first need it. */
import path from "node:path";
import { TEST_PATH } from "../../catalog/paths.js";
import { CHORE, NOT_A_LAUNCH } from "../../catalog/launch/shell.js";
import type { FileKey } from "../../worker/protocol.js";
import { editCheckOf } from "../../formats/edit-check.js";
import { readDockerfileValues } from "../../formats/values.js";
import { startsIn } from "./declarations.js";
import {
  filesOfStart,
  followPackageScript,
  followShellScript,
  followStart,
  isImage,
  type Report,
  type Start,
  unreadable,
} from "./follow.js";
import { formatOf } from "./formats/index.js";
import { Malformed } from "./formats/malformed.js";
import { images } from "./images/index.js";
import { Passage } from "./passage.js";
import { ProjectIndex } from "./project-index.js";
import { Workspace } from "./workspace.js";

export function reportsOf(key: FileKey): Report[] {
  const source = new Passage(key.file, key.text);
  const index = ProjectIndex.of(key.root);
  const workspace = new Workspace(key, index.disk, () => index.files(), source);
  const startsThrough = (): readonly Start[] => {
    const saved = new Workspace(key, index.disk, () => index.files());
    return index.startsThrough(source.file, (start) => filesOfStart(saved, start));
  };
  const seen = new Set<string>();
  const reports = collect(source, workspace, startsThrough).filter(({ file, range, key }) => {
    const identity = `${range[0]} ${key}`;
    return file === source.file && !seen.has(identity) && seen.add(identity);
  });
  const isExact = editCheckOf(
    source.file,
    source.value,
    formatOf(source.file) === "dockerfile" ? readDockerfileValues : undefined,
  );
  return reports.map((report) =>
    !report.remedy || isExact(report.remedy.edits) ? report : { ...report, remedy: undefined },
  );
}

function collect(source: Passage, workspace: Workspace, startsThrough: () => readonly Start[]): Report[] {
  const followAll = (starts: readonly Start[]): Report[] => starts.flatMap((start) => followStart(workspace, start));
  const label = workspace.label(source.file);
  const isTest = TEST_PATH.test(label);

  switch (formatOf(source.file, source.value)) {
    case "dockerfile":
      return followAll([...images().imagesOf(source, label), ...startsThrough().filter((start) => !isImage(start))]);
    case "shell": {
      const starts = startsThrough();
      const own = isTest || NOT_A_LAUNCH.test(path.basename(label)) ? [] : followShellScript(workspace, source);
      const isForHttp = (start: Start): boolean => isImage(start) && start.transportIn(workspace) === "http";
      return [...followAll(starts), ...(own.length > 0 && starts.length > 0 && starts.every(isForHttp) ? [] : own)];
    }
    case "manifest": {
      const scripts = [...workspace.scriptsOf(path.dirname(source.file))];
      return [
        ...followAll(startsThrough()),
        ...scripts.flatMap(([name, text]) =>
          isTest || NOT_A_LAUNCH.test(name) || CHORE.test(name) ? [] : followPackageScript(workspace, name, text),
        ),
      ];
    }
    default:
      try {
        return followAll(startsIn(source, label, (file) => workspace.read(file)?.value));
      } catch (error) {
        if (!(error instanceof Malformed)) throw error;
        const at = Math.min(error.at, source.value.length);
        return [unreadable("no-noisy-launcher", source.file, [at, at], error.message)];
      }
  }
}
