import path from "node:path";
import type { Caller, Location } from "./report.js";
import { SourceMaps, toPath } from "./source-maps.js";

/** A frame that lies in a file, which Node's own and those of `eval` do not. */
const FRAME = /^\s*at (?:async )?(?:.*? \()?((?:file:\/\/\/|webpack:|\/|[A-Za-z]:\\)[^<]*):(\d+):(\d+)\)?$/;
const PACKAGE = /^(?:.*\/)?(?:node_modules\/((?:@[^/]+\/)?[^/]+)\/|(?:site|dist)-packages\/([^/]+)(?:\/|\.py$))/;

/** Reads the stacks that the preloads took. */
export class Stacks {
  readonly #maps: SourceMaps;

  /** `cwd` is the server's working folder. */
  constructor(private readonly cwd: string) {
    this.#maps = new SourceMaps(cwd);
  }

  callerOf(stack: string): Caller {
    const caller: Caller = { location: null, packages: [], packageLocation: null };
    for (const frame of framesOf(stack, this.cwd)) {
      // A bundle's map can lead into a package, but a package's own map may lead anywhere.
      const location = relative(packageOf(relative(frame)) ? frame : this.#maps.original(frame));
      const name = packageOf(location);
      if (name === undefined) return { ...caller, location };
      caller.packageLocation ??= location;
      caller.packages = [name, ...caller.packages.filter((other) => other !== name)];
    }
    return caller;
  }
}

function framesOf(stack: string, cwd: string): Location[] {
  return stack.split("\n").flatMap((text) => {
    const [, name, line, column] = FRAME.exec(text) ?? [];
    return name ? [{ file: toPath(name, cwd), line: Number(line), column: Number(column) }] : [];
  });
}

function relative(location: Location): Location {
  return { ...location, file: path.relative(process.cwd(), location.file).replaceAll(path.sep, "/") };
}

function packageOf({ file }: Location): string | undefined {
  const [, node, python] = PACKAGE.exec(file) ?? [];
  return node ?? python;
}
