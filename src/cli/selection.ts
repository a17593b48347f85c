import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { APPLICATION_FILE } from "../catalog/jvm/spring.js";
import type { Setup } from "../eslint/file-key.js";
import type * as Yaml from "../formats/yaml.js";
import { LANGUAGES } from "../languages/index.js";
import type { Survey } from "../worker/protocol.js";
import type { Disk } from "../workspace/disk.js";
import type { Flaw } from "../workspace/language.js";
import { realPathIn } from "../workspace/links.js";
import { isInstalled, listTree } from "../workspace/listing.js";
import { headOf, mentions } from "../workspace/mentions.js";
import { isInside, labelOf } from "../workspace/root.js";
import { claimFinder, prospectOf, writeRulesOf } from "./claims.js";
import type { RuleSettings } from "./runner/inline-config.js";
import type { Target } from "./runner/lint.js";

export interface Selection {
  /** The files that could hold a finding. */
  targets: Target[];
  skipped: Map<string, Flaw>;
  /** The files within the paths that a rule applies to, with or without a finding. */
  covered: string[];
  /** Files were left out as ignored, though git could not say whether it tracks them. */
  mayMissTracked: boolean;
}

const require = createRequire(import.meta.url);

const MAX_IDLE_LENGTH = 200_000;
const NODE_HASHBANG = /^#!.*\b(?:node|bun|deno|tsx)\b/;
const NEVER_SOURCE = /\.d\.[cm]?ts$|\.min\.js$/i;

/** Picks, by name and by each rule's hint, the files under the paths and those that a server there runs. */
export function selectFiles(
  disk: Disk,
  { root, scope, config, dependencies }: Setup,
  paths: readonly string[],
  settings: RuleSettings,
  survey: Survey,
): Selection {
  const claimOn = claimFinder(settings);
  const listing = listTree(disk, root);
  const named = paths.filter((item) => fs.statSync(item).isFile());
  const folders = paths.filter((item) => !named.includes(item));
  const isAsked = (file: string): boolean => folders.some((folder) => isInside(folder, file));
  const skipped = new Map<string, Flaw>(listing.locked.filter(isAsked).map((folder) => [folder, "locked"]));
  const covered: string[] = [];
  const targets: Target[] = [];
  const needingServer = new Set<Target>();
  const seen = new Set<string>();

  /** With `entries`, the file lies outside the paths, and only what those servers run in it matters. */
  const consider = (file: string, isServed = false, entries?: readonly string[]): void => {
    if (seen.has(file)) return;
    const isBareSource = path.extname(file) === "" && (isServed || NODE_HASHBANG.test(disk.text(file) ?? ""));
    const label = labelOf(isInside(root, file) ? root : path.parse(file).root, file);
    const holds = (pattern: RegExp): boolean => {
      // What has no extension and is no text may be a large program.
      const text = disk.text(file) ?? (path.extname(file) === "" ? headOf(file) : undefined);
      return text === undefined ? mentions(file, pattern) : pattern.test(text);
    };
    const claim = claimOn(isBareSource ? `${label}.js` : label, holds);
    if (!claim) return;
    seen.add(file);

    if (!entries) covered.push(file);
    if (config.ignores(file)) return;
    const content = disk.read(file);
    if ("problem" in content) return void skipped.set(file, content.problem);
    if (isBrokenYaml(file, content.text)) skipped.set(file, "misparsed");
    const target = { ...claim, file, ...(entries && { entries, rules: writeRulesOf(claim.rules) }) };
    const prospect = prospectOf(target, file, content.text, dependencies);
    if (prospect) targets.push(target);
    if (prospect === "writes") needingServer.add(target);
  };
  // A source is known by its real path. What a config or a shell script means depends on the name that it is read by.
  const considerLink = (file: string): void => {
    const real = realPathIn(root, file);
    const isSource = LANGUAGES.some((language) => language.claims(real)) || NODE_HASHBANG.test(disk.text(real) ?? "");
    if (!isInstalled(root, real)) consider(isSource ? real : file);
  };

  named.forEach(considerLink);
  const links = new Set(listing.links);
  for (const file of listing.files.filter((item) => isAsked(item) && !NEVER_SOURCE.test(item)))
    (links.has(file) ? considerLink : consider)(file);

  const isHeld = (entry: string): boolean => isAsked(path.resolve(root, entry)) || seen.has(path.resolve(root, entry));
  const held = survey.servers.filter(isHeld);
  for (const file of survey.served) {
    if (isAsked(root) || isAsked(file)) consider(file, true);
    else if (held.length > 0) consider(file, true, held);
  }

  const idle = folders.length === 0 || scope === "all" ? new Set() : idleAmong(disk, [...needingServer], survey);
  return {
    targets: targets.filter((target) => !idle.has(target)),
    skipped,
    covered,
    mayMissTracked:
      folders.length > 0 &&
      !listing.isFromGit &&
      listing.ignored.length > 0 &&
      fs.existsSync(path.join(root, ".git/index")),
  };
}

/**
 * Once a server is known, the rules about writes are silent in a source that none loads. A few small ones are linted all
 * the same, which names their syntax errors; in a large program they would take most of the time.
 */
function idleAmong(disk: Disk, targets: readonly Target[], { servers, needed, flaws }: Survey): Set<Target> {
  if (servers.length === 0 || needed.some((file) => flaws.has(file))) return new Set();
  const loaded = new Set(needed);
  const idle = targets.filter(({ file }) => !loaded.has(file) && LANGUAGES.some((language) => language.claims(file)));
  const length = idle.reduce((sum, { file }) => sum + (disk.text(file)?.length ?? 0), 0);
  return new Set(length > MAX_IDLE_LENGTH ? idle : []);
}

/** Spring's rules read what they can of such a file, and say nothing of the rest. */
function isBrokenYaml(file: string, text: string): boolean {
  if (!APPLICATION_FILE.test(path.basename(file)) || file.endsWith(".properties")) return false;
  const { parseYaml } = require("../formats/yaml.js") as typeof Yaml;
  return parseYaml(text).some(({ errors }) => errors.length > 0);
}
