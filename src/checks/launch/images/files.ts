import path, { posix } from "node:path";
import picomatch from "picomatch";
import { FOLDER_MARKS } from "../../../catalog/launch/images.js";
import { memo, settle } from "../../../util/collections.js";
import type { Passage } from "../passage.js";
import type { Workspace } from "../workspace.js";
import type { Copy, Stage } from "./stages.js";

/** A path of the project, which may be built and so not there, or a file that the Dockerfile holds. */
export type Origin = string | Passage;

/** Stages that copy from one another can multiply the ways to one file. */
const MAX_ORIGINS = 16;
const MAX_HOPS = 16;
const MAX_STEPS = 200_000;

/** Traces the paths of an image back to the project. */
export class ImageFiles {
  readonly dockerfile: string;
  /** The folder that the image is built from. */
  readonly context: string;
  readonly #workspace: Workspace;
  readonly #stage: Stage;
  readonly #copied = new Map<Stage, Map<string, Origin[]>>();
  readonly #globs = new Map<string, (file: string) => boolean>();
  #hops = 0;
  #steps = 0;

  constructor(workspace: Workspace, stage: Stage, stages: readonly Stage[]) {
    this.dockerfile = stage.dockerfile.file;
    this.#workspace = workspace;
    this.#stage = stage;
    this.context = this.#contextOf(stages);
  }

  /** What an absolute path may be, likeliest first. */
  originsOf(file: string): Origin[] {
    return this.#originsIn(this.#stage, file);
  }

  /** The folder of the project that a folder of the image stands for. */
  folderAt(folder: string): string | undefined {
    return (
      this.#markedFolder(this.#stage, folder) ??
      this.originsOf(folder).find(
        (origin): origin is string => typeof origin === "string" && this.#workspace.isFolder(origin),
      )
    );
  }

  /** What was not copied into the working folder was built there, and lies in the project as it does in the image. */
  #originsIn(stage: Stage, file: string): Origin[] {
    const inside = below(stage.workdir, file);
    const home = inside && (this.#markedFolder(stage, stage.workdir) ?? this.context);
    return [...this.#copiedTo(stage, file), ...(home ? [path.join(home, inside)] : [])];
  }

  #markedFolder(stage: Stage, folder: string): string | undefined {
    const mark = FOLDER_MARKS.flatMap((name) => this.#copiedTo(stage, posix.join(folder, name))).find(
      (origin) => typeof origin === "string" && this.#workspace.read(origin),
    );
    return typeof mark === "string" ? path.dirname(mark) : undefined;
  }

  #copiedTo(stage: Stage, file: string): Origin[] {
    return settle(
      memo(this.#copied, stage, () => new Map<string, Origin[]>()),
      file,
      [],
      () => {
        const origins = new Set<Origin>();
        for (let layer: Stage | undefined = stage; layer; layer = layer.base) {
          this.#steps += layer.copies.length + 1;
          for (const copy of layer.copies.toReversed())
            for (const origin of this.#through(copy, file)) origins.add(origin);
        }
        return [...origins].slice(0, MAX_ORIGINS);
      },
    );
  }

  /** Only the build knows whether a source is a file or a folder, and whether its target is, so each is tried. */
  #through({ source, from, text, target }: Copy, file: string): Origin[] {
    const inside = below(target, file);
    if (inside === undefined) return [];
    if (text) return inside === (target.endsWith("/") ? source : "") ? [text] : [];

    const named = posix.join(posix.dirname(source), inside);
    const isNamed = inside !== "" && memo(this.#globs, source, matcherOf)(named);
    const sources = [...(isNamed ? [named] : []), posix.join(source, inside)];
    if (!from) return sources.map((each) => path.resolve(this.context, `./${each}`));
    if (this.#hops >= MAX_HOPS || this.#steps > MAX_STEPS) return [];
    this.#hops++;
    const origins = sources.flatMap((each) => this.#originsIn(from, each));
    this.#hops--;
    return origins;
  }

  /** Of the Dockerfile's folder and those above, the first that holds the most of what is copied. */
  #contextOf(stages: readonly Stage[]): string {
    const sources = stages.flatMap(({ copies }) =>
      copies.flatMap(({ source, from, text }) => ((from ?? text) ? [] : source)),
    );
    const folders = this.#workspace.foldersUp(path.dirname(this.dockerfile));
    const counts = folders.map(
      (folder) => sources.filter((source) => this.#workspace.has(path.join(folder, source))).length,
    );
    const best = folders.filter((_, index) => counts[index] === Math.max(...counts));
    // `COPY . .` fits any folder.
    const isMarked = (folder: string): boolean =>
      FOLDER_MARKS.some((name) => this.#workspace.has(path.join(folder, name)));
    const isForFolder = /^\.?(?:docker|container|deploy|build)/i.test(path.basename(best[0] ?? ""));
    return (isForFolder ? (best.find(isMarked) ?? best[1]) : undefined) ?? best[0] ?? path.dirname(this.dockerfile);
  }
}

function matcherOf(source: string): (file: string) => boolean {
  return /[*?[]/.test(source)
    ? picomatch(source, { dot: true, nobrace: true, noextglob: true })
    : (file) => file === source;
}

/** The rest of a path that lies in the folder. */
function below(folder: string, file: string): string | undefined {
  const start = folder.endsWith("/") ? folder : `${folder}/`;
  return `${file}/`.startsWith(start) ? file.slice(start.length) : undefined;
}
