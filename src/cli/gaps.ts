import path from "node:path";
import { MCP_SETTING, SDK_NAME } from "../catalog/sdks.js";
import { APPLICATION_FILE, BUILD_FILES, LOGGER_FILE } from "../catalog/jvm/spring.js";
import type { ProjectKey, Survey } from "../worker/protocol.js";
import { jvm, LANGUAGES } from "../languages/index.js";
import { moduleFolderOf } from "../languages/jvm/config/module.js";
import { filesOfStart } from "../checks/launch/follow.js";
import { formatOf } from "../checks/launch/formats/index.js";
import { ProjectIndex } from "../checks/launch/project-index.js";
import { Workspace } from "../checks/launch/workspace.js";
import { openDisk } from "../workspace/disk.js";
import type { Flaw } from "../workspace/language.js";
import { headOf, mentions } from "../workspace/mentions.js";
import { isInside } from "../workspace/root.js";

/** Those of the skipped files and folders that may hide a write, so that a result without them is no pass. */
export function findGaps(project: ProjectKey, survey: Survey, skipped: ReadonlyMap<string, Flaw>): string[] {
  const needed = new Set(survey.needed);
  const isSource = (file: string): boolean => LANGUAGES.some((language) => language.claims(file));
  return [...skipped].flatMap(([file, flaw]) => {
    if (flaw === "locked") return isJavaServerPart(project, survey, file) ? file : [];
    return needed.has(file) || (isSource(file) ? mentions(file, SDK_NAME) : configuresServer(project, survey, file))
      ? file
      : [];
  });
}

function configuresServer(project: ProjectKey, survey: Survey, file: string): boolean {
  const name = path.basename(file);
  const isJavaSetting = APPLICATION_FILE.test(name) || LOGGER_FILE.test(name) || BUILD_FILES.includes(name);
  if (mentions(file, SDK_NAME) || (isJavaSetting && isJavaServerPart(project, survey, file))) return true;
  const format = formatOf(file, headOf(file));
  if (format === "shell" || format === "manifest") return isLaunched(project, file);
  return /mcp|claude.desktop/i.test(name) || mentions(file, MCP_SETTING);
}

/** Java finds classes and settings with no import, so any part of a server's module may be loaded. */
function isJavaServerPart({ root }: ProjectKey, { servers }: Survey, file: string): boolean {
  const files = { root, disk: openDisk() };
  const module = moduleFolderOf(files, file);
  const isBuilt = isInside(path.join(module, "src/main"), file) || isInside(file, path.join(module, "src/main"));
  if (!isBuilt && !(path.dirname(file) === module && files.disk.isFile(file))) return false;
  return (
    servers.some((server) => jvm.claims(server) && moduleFolderOf(files, path.join(root, server)) === module) ||
    BUILD_FILES.some((name) => mentions(path.join(module, name), SDK_NAME))
  );
}

function isLaunched(project: ProjectKey, file: string): boolean {
  const index = ProjectIndex.of(project.root);
  const workspace = new Workspace(project, index.disk, () => index.files());
  return index.startsThrough(file, (start) => filesOfStart(workspace, start)).length > 0;
}
