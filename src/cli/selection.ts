import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import picomatch from "picomatch";
import { APPLICATION_FILE } from "../catalog/java/spring.js";
import type { Survey } from "../worker/protocol.js";
import { LANGUAGES } from "../languages/index.js";
import type * as Yaml from "../formats/yaml.js";
import { mayReport } from "../eslint/create-rule.js";
import { type Preset, SCRIPT_FILES } from "../presets/preset.js";
import { Disk } from "../workspace/disk.js";
import type { Flaw } from "../workspace/language.js";
import { realPathIn } from "../workspace/links.js";
import { isInstalled, listTree } from "../workspace/listing.js";
import { isInside } from "../workspace/root.js";

/** A file that could hold a finding. */
export interface Candidate {
  file: string;
  text: string;
  /** It is a program with no extension. */
  isBareScript: boolean;
  presets: Preset[];
}

export interface Selection {
  candidates: Candidate[];
  skipped: Map<string, Flaw>;
  /** The files that a rule applies to, with or without a finding. */
  covered: string[];
  /** Files were left out as ignored, though git could not say whether it tracks them. */
  mayMissTracked?: boolean;
}

const MAX_IDLE_LENGTH = 200_000;
const NODE_HASHBANG = /^#!.*\b(?:node|bun|deno|tsx)\b/;
const NEVER_SOURCE = /\.d\.[cm]?ts$|\.min\.js$/i;

/** Picks, by name and by each rule's hint, the files under the paths that are worth parsing. */
export function selectFiles(
  root: string,
  paths: readonly string[],
  presets: readonly Preset[],
  survey: () => Survey,
): Selection {
  const disk = new Disk();
  const matchers = new Map(presets.map((preset) => [preset, picomatch([...preset.files], { dot: true })]));
  const selection: Selection = { candidates: [], skipped: new Map(), covered: [] };
  const seen = new Set<string>();

  const consider = (file: string, isServed = false): void => {
    const isBare = path.extname(file) === "";
    if (seen.has(file) || (isBare && !isServed && !NODE_HASHBANG.test(disk.text(file) ?? ""))) return;
    seen.add(file);
    const label = path.relative(isInside(root, file) ? root : path.parse(file).root, file).replaceAll(path.sep, "/");
    const claiming = presets.filter((preset) =>
      isBare ? preset.files.includes(SCRIPT_FILES) : matchers.get(preset)?.(label),
    );
    if (claiming.length === 0) return;

    selection.covered.push(file);
    const content = disk.read(file);
    if ("problem" in content) return void selection.skipped.set(file, content.problem);
    const { text } = content;
    if (isBrokenYaml(file, text)) selection.skipped.set(file, "misparsed");
    const hinted = claiming.filter(({ rules }) => Object.values(rules).some((rule) => mayReport(rule, file, text)));
    if (hinted.length > 0) selection.candidates.push({ file, text, isBareScript: isBare, presets: hinted });
  };
  // A source is known by its real path. What a config or a shell script means depends on the name that it is read by.
  const considerLink = (file: string): void => {
    const real = realPathIn(root, file);
    const isSource = LANGUAGES.some((language) => language.claims(real)) || NODE_HASHBANG.test(disk.text(real) ?? "");
    if (real === file || !isInstalled(root, real)) consider(isSource ? real : file);
  };

  const named = paths.filter((item) => fs.statSync(item).isFile());
  const folders = paths.filter((item) => !named.includes(item));
  const isAsked = (file: string): boolean => folders.some((folder) => isInside(folder, file));
  named.forEach(considerLink);
  if (folders.length === 0) return selection;

  const listing = listTree(disk, root);
  selection.mayMissTracked =
    !listing.isFromGit && listing.ignored.length > 0 && fs.existsSync(path.join(root, ".git/index"));
  const links = new Set(listing.links);
  for (const file of listing.files.filter((item) => isAsked(item) && !NEVER_SOURCE.test(item)))
    (links.has(file) ? considerLink : consider)(file);
  for (const folder of listing.locked.filter(isAsked)) selection.skipped.set(folder, "locked");

  // Asked last, so that the engine works while the files are read.
  const { served, servers } = survey();
  const holdsServer = isAsked(root) || servers.some((server) => isAsked(path.resolve(root, server)));
  for (const file of served) if (isInside(root, file) ? isAsked(file) : holdsServer) consider(file, true);
  return { ...selection, candidates: withoutIdleSources(selection.candidates, survey()) };
}

/**
 * Once a server is known, the rules about writes are silent in a source that none loads. A few small ones are linted all
 * the same, which names their syntax errors; in a large program they would take most of the time.
 */
function withoutIdleSources(candidates: Candidate[], { servers, needed, flaws }: Survey): Candidate[] {
  const loaded = new Set(needed);
  const isIdle = ({ file }: Candidate): boolean =>
    !loaded.has(file) && LANGUAGES.some((language) => language.claims(file));
  const idleLength = candidates.filter(isIdle).reduce((sum, { text }) => sum + text.length, 0);
  if (servers.length === 0 || idleLength <= MAX_IDLE_LENGTH || needed.some((file) => flaws.has(file)))
    return candidates;
  return candidates.flatMap((candidate) => {
    const presets = candidate.presets.filter(({ sourceLanguage }) => !sourceLanguage || !isIdle(candidate));
    return presets.length > 0 ? { ...candidate, presets } : [];
  });
}

/** Spring's rules read what they can of such a file, and say nothing of the rest. */
function isBrokenYaml(file: string, text: string): boolean {
  if (!APPLICATION_FILE.test(path.basename(file)) || file.endsWith(".properties")) return false;
  const { parseYaml } = createRequire(import.meta.url)("../formats/yaml.js") as typeof Yaml;
  return parseYaml(text).some(({ errors }) => errors.length > 0);
}
