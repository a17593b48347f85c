import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import picomatch from "picomatch";
import { APPLICATION_FILE } from "../catalog/java/spring.js";
import type { Survey } from "../worker/protocol.js";
import { LANGUAGES } from "../languages/index.js";
import type * as Yaml from "../formats/yaml.js";
import { mayReport } from "../eslint/create-rule.js";
import type { Part, Preset } from "../presets/preset.js";
import type { Disk } from "../workspace/disk.js";
import type { Flaw } from "../workspace/language.js";
import { realPathIn } from "../workspace/links.js";
import { isInstalled, listTree } from "../workspace/listing.js";
import { isInside } from "../workspace/root.js";
import type { RuleSetting } from "./runner/inline-config.js";
import type { Target } from "./runner/lint.js";

/** A file that could hold a finding. */
interface Candidate {
  target: Target;
  length: number;
  /** Only the rules about a server's writes could find something in it. */
  needsServer: boolean;
}

export interface Selection {
  targets: Target[];
  skipped: Map<string, Flaw>;
  /** The files that a rule applies to, with or without a finding. */
  covered: string[];
  /** Files were left out as ignored, though git could not say whether it tracks them. */
  mayMissTracked?: boolean;
}

const require = createRequire(import.meta.url);

const AS_ERROR: RuleSetting = { severity: 2, options: [] };
const MAX_IDLE_LENGTH = 200_000;
const NODE_HASHBANG = /^#!.*\b(?:node|bun|deno|tsx)\b/;
const NEVER_SOURCE = /\.d\.[cm]?ts$|\.min\.js$/i;

/** Picks, by name and by each rule's hint, the files under the paths that are worth parsing. */
export function selectFiles(
  disk: Disk,
  root: string,
  paths: readonly string[],
  presets: readonly Preset[],
  survey: Survey,
): Selection {
  const partsFor = partFinder(presets);
  const selection: Selection = { targets: [], skipped: new Map(), covered: [] };
  const candidates: Candidate[] = [];
  const seen = new Set<string>();

  const consider = (file: string, isServed = false): void => {
    const isBare = path.extname(file) === "";
    if (seen.has(file) || (isBare && !isServed && !NODE_HASHBANG.test(disk.text(file) ?? ""))) return;
    seen.add(file);
    const label = path.relative(isInside(root, file) ? root : path.parse(file).root, file).replaceAll(path.sep, "/");
    const claiming = partsFor(isBare ? `${label}.js` : label);
    if (claiming.length === 0) return;

    selection.covered.push(file);
    const content = disk.read(file);
    if ("problem" in content) return void selection.skipped.set(file, content.problem);
    const { text } = content;
    if (isBrokenYaml(file, text)) selection.skipped.set(file, "misparsed");
    const hinted = claiming.filter(({ rules }) => Object.values(rules).some((rule) => mayReport(rule, file, text)));
    if (hinted.length === 0) return;
    const rules = new Map(claiming.flatMap((part) => Object.keys(part.rules)).map((name) => [name, AS_ERROR]));
    const target = { file, syntax: (claiming.at(-1) as Part).syntax, rules };
    candidates.push({ target, length: text.length, needsServer: hinted.every((part) => part.needsServer) });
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
  if (folders.length === 0) return { ...selection, targets: targetsOf(candidates) };

  const listing = listTree(disk, root);
  selection.mayMissTracked =
    !listing.isFromGit && listing.ignored.length > 0 && fs.existsSync(path.join(root, ".git/index"));
  const links = new Set(listing.links);
  for (const file of listing.files.filter((item) => isAsked(item) && !NEVER_SOURCE.test(item)))
    (links.has(file) ? considerLink : consider)(file);
  for (const folder of listing.locked.filter(isAsked)) selection.skipped.set(folder, "locked");

  const { served, servers } = survey;
  const holdsServer = isAsked(root) || servers.some((server) => isAsked(path.resolve(root, server)));
  for (const file of served) if (isInside(root, file) ? isAsked(file) : holdsServer) consider(file, true);
  return { ...selection, targets: targetsOf(withoutIdleSources(candidates, survey)) };
}

function targetsOf(candidates: readonly Candidate[]): Target[] {
  return candidates.map(({ target }) => target);
}

/** Gives the parts of the presets that apply to a path. */
function partFinder(presets: readonly Preset[]): (label: string) => (Part & { needsServer: boolean })[] {
  const parts = presets.flatMap(({ parts: own, sourceLanguage }) =>
    own.map((part) => ({
      ...part,
      needsServer: sourceLanguage !== undefined,
      matches: picomatch([...part.files], { dot: true, ignore: part.ignores && [...part.ignores] }),
    })),
  );
  return (label) => parts.filter(({ matches }) => matches(label));
}

/**
 * Once a server is known, the rules about writes are silent in a source that none loads. A few small ones are linted all
 * the same, which names their syntax errors; in a large program they would take most of the time.
 */
function withoutIdleSources(candidates: Candidate[], { servers, needed, flaws }: Survey): Candidate[] {
  const loaded = new Set(needed);
  const isIdle = ({ target: { file } }: Candidate): boolean =>
    !loaded.has(file) && LANGUAGES.some((language) => language.claims(file));
  const idleLength = candidates.filter(isIdle).reduce((sum, { length }) => sum + length, 0);
  if (servers.length === 0 || idleLength <= MAX_IDLE_LENGTH || needed.some((file) => flaws.has(file)))
    return candidates;
  return candidates.filter((candidate) => !candidate.needsServer || !isIdle(candidate));
}

/** Spring's rules read what they can of such a file, and say nothing of the rest. */
function isBrokenYaml(file: string, text: string): boolean {
  if (!APPLICATION_FILE.test(path.basename(file)) || file.endsWith(".properties")) return false;
  const { parseYaml } = require("../formats/yaml.js") as typeof Yaml;
  return parseYaml(text).some(({ errors }) => errors.length > 0);
}
