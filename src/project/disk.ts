import fs from "node:fs";
import { isDeepStrictEqual } from "node:util";

/** Larger files are not read. Real servers stay far below it; bundles do not. */
export const MAX_FILE_BYTES = 1_000_000;

/** A file's text, or why there is none. */
export type Content = { text: string } | { problem: "missing" | "too-large" | "binary" };

export interface Folder {
  files: string[];
  folders: string[];
}

interface Entry<Value> {
  value: Value;
  stamp: string | undefined;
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

  /** Symbolic links are left out, which also ends loops. */
  list(folder: string): Folder {
    return remember(this.#folders, folder, readFolder);
  }

  /** Reads again what has a new stamp, and returns the paths whose content differs. */
  refresh(): string[] {
    return [...refresh(this.#files, readFile), ...refresh(this.#folders, readFolder)];
  }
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
    if (entry.stamp === stampOf(stats)) continue;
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
  return { value: read(path, stats), stamp: isSettled ? stampOf(stats) : undefined };
}

function stampOf(stats: fs.Stats | undefined): string {
  return stats ? `${stats.ctimeMs} ${stats.size}` : "";
}

function statOf(path: string): fs.Stats | undefined {
  return attempt(() => fs.statSync(path, { throwIfNoEntry: false }));
}

const decoder = new TextDecoder();

function readFile(file: string, stats: fs.Stats | undefined): Content {
  if (!stats?.isFile()) return { problem: "missing" };
  if (stats.size > MAX_FILE_BYTES) return { problem: "too-large" };
  const bytes = attempt(() => fs.readFileSync(file));
  if (!bytes) return { problem: "missing" };
  const text = decoder.decode(bytes);
  return text.includes("\0") && text.includes("\uFFFD") ? { problem: "binary" } : { text };
}

function readFolder(folder: string): Folder {
  const entries = attempt(() => fs.readdirSync(folder, { withFileTypes: true })) ?? [];
  return {
    files: entries.filter((entry) => entry.isFile()).map(({ name }) => name),
    folders: entries.filter((entry) => entry.isDirectory()).map(({ name }) => name),
  };
}

/** Whatever keeps a neighbour from being read, the lint goes on without it. */
function attempt<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
