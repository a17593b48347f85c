import fs from "node:fs";
import path from "node:path";
import { PLACEHOLDER_PATH, UNKNOWN } from "../../catalog/launch/files.js";
import { PYPROJECT } from "../../catalog/python/files.js";
import { valuesReaderOf } from "../../formats/values.js";
import { askEngine } from "../../worker/client.js";
import type { ProjectKey, Requests } from "../../worker/protocol.js";
import type { Disk } from "../../workspace/disk.js";
import { MANIFEST, type Manifest, parseManifest } from "../../workspace/manifest.js";
import { foldersUp, isInside, labelOf } from "../../workspace/root.js";
import { memo } from "../../util/collections.js";
import { readJson } from "./formats/json.js";
import { Passage } from "./passage.js";
import { isWord } from "./words.js";

const MAX_PATH = 1024;

/** The project as one lint of one file sees it: that file's text comes from ESLint, and the rest from the disk. */
export class Workspace {
  readonly root: string;
  /** The words of all the commands followed so far. */
  spent = 0;
  /** Each file that has been asked for, whether or not it exists. */
  readonly asked = new Set<string>();
  readonly files: () => readonly string[];
  readonly disk: Disk;
  readonly #key: ProjectKey;
  readonly #sources = new Map<string, Passage | undefined>();
  readonly #serverKinds = new Map<string, ReturnType<Requests["serverAt"]>>();
  readonly #servers = new Map<string, boolean>();
  readonly #entries = new Map<string, string[]>();
  readonly #named = new Map<string, string[]>();
  readonly #matches = new Map<RegExp, string[]>();
  readonly #candidates = new Map<string, string[]>();
  readonly #derived = new Map<unknown, Map<Passage, unknown>>();

  constructor({ root, entries }: ProjectKey, disk: Disk, files: () => readonly string[], linted?: Passage) {
    this.root = root;
    this.#key = { root, entries };
    this.disk = disk;
    this.files = files;
    if (linted) this.#sources.set(linted.file, linted);
  }

  read(file: string): Passage | undefined {
    this.asked.add(file);
    return memo(this.#sources, file, () => {
      const text = this.disk.text(file);
      return text === undefined ? undefined : new Passage(file, text);
    });
  }

  /** What `compute` makes of a text, worked out once however often a launch comes back to it. */
  derive<Value>(source: Passage, compute: (source: Passage) => Value): Value {
    const results = memo(this.#derived, compute, () => new Map<Passage, unknown>());
    return memo(results, source, () => compute(source)) as Value;
  }

  manifestOf(folder: string): Manifest {
    const source = this.read(path.join(folder, MANIFEST));
    return source ? this.derive(source, manifestIn) : {};
  }

  /** What the project is called. */
  get names(): string[] {
    const { name } = this.manifestOf(this.root);
    const pyproject = this.read(path.join(this.root, PYPROJECT));
    const distribution = pyproject && this.derive(pyproject, distributionIn);
    return [this.root, name, distribution].flatMap((each) => (typeof each === "string" ? path.basename(each) : []));
  }

  label(file: string): string {
    return labelOf(this.root, file);
  }

  isServer(file: string): boolean {
    return this.#serverAt(file) !== undefined;
  }

  /** Whether the program serves only when a subcommand asks for it. */
  needsCommand(file: string): boolean {
    return this.#serverAt(file) === "subcommand";
  }

  #serverAt(file: string): ReturnType<Requests["serverAt"]> {
    return memo(this.#serverKinds, file, () => askEngine("serverAt", this.#key, file));
  }

  servesFrom(language: string, file: string, at: number): boolean {
    return memo(this.#servers, `${file}\0${at}`, () => askEngine("servesFrom", this.#key, language, file, at));
  }

  /** The entries of its stdio servers, by their labels. */
  serversIn(language: string): readonly string[] {
    return memo(this.#entries, language, () => askEngine("servers", this.#key, language));
  }

  /** Its files of one name. */
  named(name: string): Passage[] {
    const files = memo(this.#named, name, () => this.files().filter((file) => file.endsWith(path.sep + name)));
    return files.flatMap((file) => this.read(file) ?? []);
  }

  hasFile(label: RegExp): boolean {
    return this.filesLike(label).length > 0;
  }

  filesLike(label: RegExp): readonly string[] {
    const matching = (): string[] => this.files().filter((file) => label.test(this.label(file)));
    return memo(this.#matches, label, () => this.disk.derive(`files ${this.root}\0${String(label)}`, matching));
  }

  has(file: string): boolean {
    return fs.existsSync(file);
  }

  isFolder(file: string): boolean {
    return this.has(path.join(file, path.sep));
  }

  /** The folder and those above it in the project. */
  foldersUp(folder: string | undefined): string[] {
    return folder === undefined ? [] : foldersUp(folder).filter((above) => isInside(this.root, above));
  }

  packageOf(folder: string | undefined): string | undefined {
    return this.foldersUp(folder).find((above) => this.read(path.join(above, MANIFEST)));
  }

  /** The folder of a workspace's package, by its name or its path. */
  member(name: string, cwd: string | undefined): string | undefined {
    const manifest = this.named(MANIFEST).find(({ file }) => this.manifestOf(path.dirname(file)).name === name);
    return manifest ? path.dirname(manifest.file) : this.folder(name, cwd, cwd);
  }

  scriptsOf(folder: string): ReadonlyMap<string, Passage> {
    const source = this.read(path.join(folder, MANIFEST));
    return source ? this.derive(source, scriptsIn) : new Map();
  }

  folder(written: string, cwd: string | undefined, from: string | undefined): string | undefined {
    return this.candidates(written, cwd, from).find((folder) => this.has(folder));
  }

  /**
   * What a path may mean in the project, likeliest first. Its unknown start, as in `$DIR/run.sh`, is tried as the folder
   * that it is written in and each above that. So is the start of a relative path, since a client's folder is not known.
   */
  candidates(written: string, cwd: string | undefined, from: string | undefined): readonly string[] {
    if (written.length > MAX_PATH || written.includes("\0")) return [];
    return memo(this.#candidates, [written, cwd, from].join("\0"), () => this.#resolve(written, cwd, from));
  }

  #resolve(written: string, cwd: string | undefined, from: string | undefined): string[] {
    const text = written.replaceAll("\\", "/");
    const near = this.foldersUp(from);
    let found: string[];
    if (text.includes(UNKNOWN)) {
      const tail = text.slice(text.lastIndexOf(UNKNOWN) + 1);
      found = /^(?:\/|$)/.test(tail) ? near.map((folder) => path.join(folder, tail)) : [];
    } else if (/^(?:[/~<]|[a-z]:\/)/i.test(text)) found = [path.resolve(text), ...this.#inAnotherCheckout(text)];
    else found = cwd === undefined ? [] : [cwd, ...near].map((folder) => path.resolve(folder, text));
    return [...new Set(found.map((file) => path.resolve(file)))].filter((file) => isInside(this.root, file));
  }

  /** An absolute path on someone else's machine: what follows the project's name, or a placeholder. */
  #inAnotherCheckout(text: string): string[] {
    const { names } = this;
    const parts = text.split("/");
    return parts.flatMap((part, index) =>
      names.includes(part) || PLACEHOLDER_PATH.test(parts.slice(0, index + 1).join("/"))
        ? [path.join(this.root, ...parts.slice(index + 1))]
        : [],
    );
  }
}

function manifestIn({ value }: Passage): Manifest {
  return parseManifest(value);
}

function distributionIn({ file, value }: Passage): string | undefined {
  return valuesReaderOf(file)?.(value)?.get(".project.name")?.[0];
}

function scriptsIn(source: Passage): Map<string, Passage> {
  const [manifest] = readJson(source);
  const scripts = manifest instanceof Map ? manifest.get("scripts") : undefined;
  const fields = scripts instanceof Map ? [...scripts] : [];
  return new Map(fields.flatMap(([name, script]) => (isWord(script) ? [[name, script.passage]] : [])));
}
