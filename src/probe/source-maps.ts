import fs from "node:fs";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { AnyMap, originalPositionFor, type TraceMap } from "@jridgewell/trace-mapping";
import type { Location } from "./report.js";

/** Follows positions in built files back to their sources. */
export class SourceMaps {
  readonly #maps = new Map<string, TraceMap | undefined>();

  constructor(private readonly cwd: string) {}

  /** The same location if its file has no map, or one that cannot be used. */
  original(location: Location): Location {
    try {
      const map = this.#mapOf(location.file);
      const found = map && originalPositionFor(map, { line: location.line, column: location.column - 1 });
      return found?.source
        ? { file: toPath(found.source, this.cwd), line: found.line, column: found.column + 1 }
        : location;
    } catch {
      return location;
    }
  }

  #mapOf(file: string): TraceMap | undefined {
    // Set first, so that a map that fails to load is tried only once.
    if (!this.#maps.has(file)) this.#maps.set(file, undefined).set(file, loadMap(file));
    return this.#maps.get(file);
  }
}

function loadMap(file: string): TraceMap | undefined {
  const link = [...fs.readFileSync(file, "utf8").matchAll(/\/\/[#@] sourceMappingURL=(\S+)\s*$/gm)].at(-1)?.[1];
  if (link === undefined) return undefined;
  const base = pathToFileURL(file);
  const inline = /^data:[^,]*;base64,(.*)/.exec(link)?.[1];
  if (inline !== undefined) return new AnyMap(Buffer.from(inline, "base64").toString(), base.href);
  const url = new URL(link, base);
  return new AnyMap(new TextDecoder().decode(fs.readFileSync(url)), url.href);
}

/** A file as a stack or a map names it. webpack names them from the project's folder, under a scheme of its own. */
export function toPath(name: string, cwd: string): string {
  return name.startsWith("file:") ? fileURLToPath(name) : path.resolve(cwd, name.replace(/^webpack:\/\/[^/]*\//, ""));
}
