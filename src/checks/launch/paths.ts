/** What a path means to a process, which may be in an image. */
import path, { posix } from "node:path";
import { UNKNOWN } from "../../catalog/launch/files.js";
import type { Origin } from "./images/files.js";
import type { Passage } from "./passage.js";
import type { Process } from "./process.js";

type Place = Pick<Process, "cwd" | "mount">;
type Asker = Place & Pick<Process, "launch" | "site">;

/** The paths of the project that it may stand for, likeliest first. */
export function candidatesOf(process: Asker, written: string): string[] {
  return originsOf(process, written).filter((origin) => typeof origin === "string");
}

export function fileAt(process: Asker, written: string): Passage | undefined {
  for (const origin of originsOf(process, written)) {
    const source = typeof origin === "string" ? process.launch.workspace.read(origin) : origin;
    if (source) return source;
  }
  return undefined;
}

/** The file that a command's name stands for. Only an image's `PATH` is known. */
export function commandFileAt(process: Process, name: string): Passage | undefined {
  const folders = process.mount && !name.includes("/") ? (process.env.get("PATH")?.split(":") ?? []) : [];
  const paths = folders.filter((folder) => folder.startsWith("/")).map((folder) => posix.join(folder, name));
  return [...paths, ...(/[./\\]/.test(name) ? [name] : [])].map((written) => fileAt(process, written)).find(Boolean);
}

/** Where the process is once it has changed to a folder. */
export function movedTo(process: Asker, written: string): Place {
  const { launch, site, cwd, mount } = process;
  const workdir = inImage(process, written);
  if (mount && workdir !== undefined) return { cwd: mount.files.folderAt(workdir), mount: { ...mount, workdir } };
  return placeAt(process, launch.workspace.folder(written, cwd, path.dirname(site.file)));
}

/** Where the process is in a folder of the project. */
export function placeAt({ cwd, mount }: Place, folder: string | undefined): Place {
  return { cwd: folder, mount: mount && folder !== cwd ? { ...mount, workdir: undefined } : mount };
}

function originsOf(process: Asker, written: string): readonly Origin[] {
  const { launch, site, cwd, mount } = process;
  const file = inImage(process, written);
  if (mount && file !== undefined) return mount.files.originsOf(file);
  return launch.workspace.candidates(written, cwd, path.dirname(site.file));
}

function inImage({ mount }: Place, written: string): string | undefined {
  const start = written.startsWith("/") ? "/" : mount?.workdir;
  return start === undefined || /[\0~]/.test(written) || written.includes(UNKNOWN)
    ? undefined
    : posix.resolve(start, written);
}
