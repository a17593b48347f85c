import fs from "node:fs";
import { basename, dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { memo } from "../util/collections.js";

/** Larger files are not read. Servers that ship as one bundle stay below it. */
export const MAX_FILE_BYTES = 10_000_000;

export const BOM = "\uFEFF";

/** A file's text without its BOM, or why there is none. */
export type Content = { text: string; hasBom: boolean } | { problem: "missing" | "denied" | "too-large" | "binary" };

export interface Folder {
  files: string[];
  folders: string[];
  /** Which of them are symbolic links, and the real path of each. */
  links: Map<string, string>;
  /** It is there, but may not be read. */
  isLocked: boolean;
}

type Stamp = Pick<fs.Stats, "ino" | "ctimeMs" | "size">;

const ABSENT: Stamp = { ino: 0, ctimeMs: 0, size: 0 };

interface Entry<Value> {
  value: Value;
  stamp: Stamp | undefined;
}

/** File times are coarse, so a file that changed this recently may change again without a new stamp. */
const SETTLING_MS = 20;

/** Reads files and folders once, and tells later which of them have changed. */
export class Disk {
  readonly #files = new Map<string, Entry<Content>>();
  readonly #folders = new Map<string, Entry<Folder>>();

  get size(): number {
    return this.#files.size + this.#folders.size;
  }

  read(file: string): Content {
    return remember(this.#files, file, readFile);
  }

  text(file: string): string | undefined {
    const content = this.read(file);
    return "text" in content ? content.text : undefined;
  }

  /** Whether there is such a file, readable or not. In a locked folder there may be any. */
  exists(file: string): boolean {
    const content = this.read(file);
    return "text" in content || content.problem !== "missing";
  }

  /** Told from its folder, without reading it. */
  isFile(file: string): boolean {
    return this.list(dirname(file)).files.includes(basename(file));
  }

  /** A link that leads nowhere is left out. */
  list(folder: string): Folder {
    return remember(this.#folders, folder, readFolder);
  }

  /** Something worked out from the disk. Only a snapshot may keep it. */
  derive<Value>(_key: string, compute: () => Value): Value {
    return compute();
  }

  /** Reads again what has a new stamp, and returns the paths whose content differs. */
  refresh(): string[] {
    return [...refresh(this.#files, readFile), ...refresh(this.#folders, readFolder)];
  }
}

/** The disk as a process that checks once first saw it, with the fixes that are not written yet. */
export class Snapshot extends Disk {
  readonly #edited = new Map<string, Content>();
  readonly #derived = new Map<string, unknown>();

  override read(file: string): Content {
    return this.#edited.get(file) ?? super.read(file);
  }

  /** What is derived must not depend on a text that may be edited. */
  override derive<Value>(key: string, compute: () => Value): Value {
    return memo(this.#derived, key, compute) as Value;
  }

  override refresh(): string[] {
    return [];
  }

  edit(file: string, text: string): void {
    this.#edited.set(file, { hasBom: false, ...this.read(file), text });
  }
}

let snapshot: Snapshot | undefined;

/** From now on, all readers in this thread share what any of them has read, and nothing is read again. */
export function freezeDisk(): Snapshot {
  return (snapshot ??= new Snapshot());
}

export function openDisk(): Disk {
  return snapshot ?? new Disk();
}

type Reader<Value> = (path: string, stats: fs.Stats | undefined) => Value;

function remember<Value>(entries: Map<string, Entry<Value>>, path: string, read: Reader<Value>): Value {
  let entry = entries.get(path);
  if (!entry) entries.set(path, (entry = load(path, statOf(path), read)));
  return entry.value;
}

function refresh<Value>(entries: Map<string, Entry<Value>>, read: Reader<Value>): string[] {
  const changed: string[] = [];
  for (const [path, entry] of entries) {
    const stats = statOf(path);
    if (entry.stamp && isSame(entry.stamp, stats ?? ABSENT)) continue;
    const fresh = load(path, stats, read);
    entry.stamp = fresh.stamp;
    if (isDeepStrictEqual(fresh.value, entry.value)) continue;
    changed.push(path);
    if (stats) entry.value = fresh.value;
    else entries.delete(path);
  }
  return changed;
}

function load<Value>(path: string, stats: fs.Stats | undefined, read: Reader<Value>): Entry<Value> {
  const isSettled = !stats || Math.abs(Date.now() - stats.ctimeMs) > SETTLING_MS;
  return { value: read(path, stats), stamp: isSettled ? stampOf(stats ?? ABSENT) : undefined };
}

function stampOf({ ino, ctimeMs, size }: Stamp): Stamp {
  return { ino, ctimeMs, size };
}

function isSame(a: Stamp, b: Stamp): boolean {
  return a.ino === b.ino && a.ctimeMs === b.ctimeMs && a.size === b.size;
}

function statOf(path: string): fs.Stats | undefined {
  return attempt(() => fs.statSync(path, { throwIfNoEntry: false }));
}

const decoder = new TextDecoder();

/** Read as UTF-8, such text has a NUL beside each ASCII character. */
export function looksLikeUtf16(text: string): boolean {
  return text.slice(0, 4).includes("\0");
}

function readFile(file: string, stats: fs.Stats | undefined): Content {
  if (!stats?.isFile()) return { problem: !stats && isDenied(file) ? "denied" : "missing" };
  if (stats.size > MAX_FILE_BYTES) return { problem: "too-large" };
  const bytes = attempt(() => fs.readFileSync(file));
  if (!bytes) return { problem: "denied" };
  const text = decoder.decode(bytes);
  if (looksLikeUtf16(text) || (text.includes("\0") && text.includes("\uFFFD"))) return { problem: "binary" };
  return { text, hasBom: bytes.toString("utf8", 0, 3) === BOM };
}

function isDenied(file: string): boolean {
  try {
    fs.statSync(file, { throwIfNoEntry: false });
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EACCES";
  }
}

function readFolder(folder: string, stats: fs.Stats | undefined): Folder {
  const entries = attempt(() => fs.readdirSync(folder, { withFileTypes: true }));
  const found: Folder = {
    files: [],
    folders: [],
    links: new Map(),
    isLocked: !entries && stats?.isDirectory() === true,
  };
  for (const entry of entries ?? []) {
    const target = entry.isSymbolicLink() ? attempt(() => fs.realpathSync(join(folder, entry.name))) : undefined;
    const kind = target === undefined ? entry : statOf(target);
    if (target !== undefined) found.links.set(entry.name, target);
    if (kind?.isFile()) found.files.push(entry.name);
    else if (kind?.isDirectory()) found.folders.push(entry.name);
  }
  return found;
}

/** Whatever keeps a neighbour from being read, the lint goes on without it. */
function attempt<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
