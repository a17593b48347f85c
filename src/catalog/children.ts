/** A function that starts a child process, with its options last. */
export interface Spawner {
  /** It shares our stdout unless told otherwise, and needs an `"ipc"` slot. */
  isFork?: boolean;
  /** Its first argument is a whole command line. */
  takesCommandLine?: boolean;
}

/** `exec` and `execFile` are absent because they ignore `stdio`. */
export const SPAWNERS: ReadonlyMap<string, Spawner> = new Map<string, Spawner>([
  ["child_process.spawn", {}],
  ["child_process.spawnSync", {}],
  ["child_process.execSync", { takesCommandLine: true }],
  ["child_process.execFileSync", {}],
  ["child_process.fork", { isFork: true }],
]);

/** Words of a command line that only lead up to the script that it runs. */
export const RUNTIME_WORD = /^(?:-.*|run|(?:.*[\\/])?(?:node|npx|tsx|ts-node|bunx?|deno)(?:\.exe|\.cmd)?)$/;
