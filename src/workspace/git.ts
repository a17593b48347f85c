import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { foldersUp } from "./root.js";

const TIMEOUT_MS = 30_000;

/**
 * The files and whole folders under a folder that git ignores, which a tracked file never is. None if git cannot tell:
 * it is not installed, the folder is in no repository, or the repository is another user's.
 */
export function askGitForIgnored(folder: string, skippedNames: Iterable<string>): Set<string> | undefined {
  if (!foldersUp(folder).some((above) => fs.existsSync(path.join(above, ".git")))) return undefined;
  const { status, stdout } = spawnSync(
    "git",
    [
      // The repository's config may name a program as its monitor.
      ...["-C", folder, "-c", "core.fsmonitor=", "--no-optional-locks"],
      ...["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"],
      ...Array.from(skippedNames, (name) => `--exclude=${name}/`),
    ],
    {
      // Windows looks for a program in the working folder first.
      cwd: path.dirname(process.execPath),
      env: environment(),
      encoding: "utf8",
      stdio: ["ignore", "pipe", "ignore"],
      maxBuffer: Infinity,
      timeout: TIMEOUT_MS,
    },
  );
  if (status !== 0) return undefined;
  return new Set(stdout.split("\0").flatMap((name) => (name === "" ? [] : path.resolve(folder, name))));
}

function environment(): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).flatMap(([name, value = ""]): [string, string][] => {
    // A hook's variables would point git at the hook's own repository.
    if (/^GIT_(?!CONFIG_)/.test(name)) return [];
    return [[name, /^path$/i.test(name) ? withoutPackageBins(value) : value]];
  });
  // A partial clone would fetch a missing .gitignore, through a command that its config may name.
  return { ...Object.fromEntries(inherited), GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "none" };
}

/** npm puts the project's own programs first on the path. */
function withoutPackageBins(searchPath: string): string {
  return searchPath
    .split(path.delimiter)
    .filter((folder) => path.isAbsolute(folder) && !folder.split(/[\\/]/).includes("node_modules"))
    .join(path.delimiter);
}
