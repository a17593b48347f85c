import fs from "node:fs";
import path from "node:path";
import picomatch from "picomatch";
import { mayReport } from "../lint/create-rule.js";
import { type Preset, SCRIPT_FILES } from "../presets/preset.js";
import { Disk } from "../project/disk.js";
import type { SourceLanguage } from "../project/language.js";
import { listFiles } from "../project/listing.js";
import { isInside } from "../project/root.js";
import type { SkipReason } from "./notes.js";

export interface Selection {
  /** The files that could hold a finding. A bare script is a bin with no extension. */
  candidates: { file: string; isBareScript: boolean; presets: Preset[] }[];
  skipped: Map<string, SkipReason>;
  /** Whether no file is left once these are skipped. */
  isEmpty: (skipped: ReadonlyMap<string, SkipReason>) => boolean;
}

const NODE_HASHBANG = /^#!.*\b(?:node|bun|deno|tsx)\b/;
const NEVER_SOURCE = /\.d\.[cm]?ts$|\.min\.js$/;

/** Picks, by name and by each rule's hint, the files under the paths that are worth parsing. */
export function selectFiles(root: string, paths: readonly string[], presets: readonly Preset[]): Selection {
  const disk = new Disk();
  const named = paths.filter((item) => fs.statSync(item).isFile());
  const folders = paths.filter((item) => !named.includes(item));
  const listed =
    folders.length > 0 ? listFiles(disk, root).filter((file) => folders.some((folder) => isInside(folder, file))) : [];
  const matchers = new Map(presets.map((preset) => [preset, picomatch([...preset.files], { dot: true })]));

  const covered: string[] = [];
  const selection: Selection = {
    candidates: [],
    skipped: new Map(),
    isEmpty: (skipped) => covered.every((file) => skipped.has(file)),
  };
  for (const file of new Set([...named, ...listed.filter((item) => !NEVER_SOURCE.test(item))])) {
    const label = path.relative(root, file).replaceAll(path.sep, "/");
    const isBareScript = path.extname(file) === "" && NODE_HASHBANG.test(disk.text(file) ?? "");
    const claiming = presets.filter((preset) =>
      isBareScript ? preset.files.includes(SCRIPT_FILES) : matchers.get(preset)?.(label),
    );
    if (claiming.length === 0) continue;

    covered.push(file);
    const content = disk.read(file);
    const hinted =
      "text" in content
        ? claiming.filter(({ rules }) => Object.values(rules).some((rule) => mayReport(rule, file, content.text)))
        : [];
    if ("problem" in content) selection.skipped.set(file, content.problem);
    else if (hinted.length > 0) selection.candidates.push({ file, isBareScript, presets: hinted });
  }
  return selection;
}

/** The sources of one language that cannot be read. */
export function findSkipped(root: string, language: SourceLanguage): Map<string, SkipReason> {
  const disk = new Disk();
  const contents = listFiles(disk, root)
    .filter((file) => language.claims(file))
    .map((file) => [file, disk.read(file)] as const);
  return new Map(contents.flatMap(([file, content]) => ("problem" in content ? [[file, content.problem]] : [])));
}
