import { argument, type Leak, members, MISSING, option, STREAM_ONLY } from "../leak.js";

export type Stream = "stdin" | "stdout";

/** A function that starts a child process, and has a `stdio` option like Node's. */
export interface Spawner {
  name: string;
  package: string;
  apis: readonly string[];
  /** It also has an option for each stream: `stdin`, `stdout` and `stderr`. */
  namesStreams?: boolean;
  /** The option under which it keeps Node's own. */
  under?: string;
  /** The streams that it shares unless told otherwise. */
  inherits?: readonly Stream[];
  /** They are shared only if this method of its result starts the child. */
  inheritsOn?: string;
  /** Other options that, when set, stop it sharing them. */
  optOuts?: readonly string[];
  /** How it spells "no input" and "a pipe", if not as Node does. */
  words?: { ignore: string; pipe: string };
  /** Descriptor 2 is new to it, so the remedy is only suggested. */
  isUncertain?: boolean;
  /** It runs a script, and needs an `"ipc"` slot. */
  isFork?: boolean;
  /** Its first argument is a whole command line. */
  takesCommandLine?: boolean;
}

/** The options by which execa feeds a child's stdin. */
export const INPUT_OPTIONS: readonly string[] = ["input", "inputFile"];

const EXECA = { package: "execa", namesStreams: true };

/** `exec` and `execFile` are absent because they ignore `stdio`. */
export const SPAWNERS: readonly Spawner[] = [
  { name: "spawn", package: "node", apis: members("child_process", "spawn spawnSync execFileSync") },
  { name: "execSync", package: "node", apis: ["child_process.execSync"], takesCommandLine: true },
  {
    name: "fork",
    package: "node",
    apis: ["child_process.fork"],
    inherits: ["stdin", "stdout"],
    optOuts: ["silent"],
    isFork: true,
  },
  { name: "cross-spawn", package: "cross-spawn", apis: ["cross-spawn", ...members("cross-spawn", "spawn sync")] },
  { ...EXECA, name: "execa", apis: ["execa", ...members("execa", "execa execaSync execaNode sync")] },
  { ...EXECA, name: "execaCommand", apis: members("execa", "execaCommand execaCommandSync"), takesCommandLine: true },
  {
    ...EXECA,
    name: "execa's $",
    apis: members("execa", "$ $.sync"),
    inherits: ["stdin"],
    optOuts: INPUT_OPTIONS,
  },
  { name: "nano-spawn", package: "nano-spawn", apis: ["nano-spawn"], namesStreams: true },
  { name: "tinyexec", package: "tinyexec", apis: members("tinyexec", "x exec"), under: "nodeOptions" },
  { name: "zx's $", package: "zx", apis: members("zx", "$ $.sync") },
  { name: "Bun.spawn", package: "bun", apis: members("Bun", "spawn spawnSync"), namesStreams: true },
  {
    name: "Deno.Command",
    package: "deno",
    apis: ["Deno.Command"],
    namesStreams: true,
    inherits: ["stdin", "stdout"],
    inheritsOn: "spawn",
    words: { ignore: "null", pipe: "piped" },
    isUncertain: true,
  },
];

export const SPAWNERS_BY_API: ReadonlyMap<string, Spawner> = new Map(
  SPAWNERS.flatMap((spawner) => spawner.apis.map((api) => [api, spawner] as const)),
);

/** Children that get our stdout in some way other than a `stdio` option. */
export const LOUD_CHILDREN: readonly Leak[] = [
  {
    name: "A worker thread",
    package: "node",
    apis: ["worker_threads.Worker"],
    optionsAt: 1,
    runsScript: true,
    when: [option("stdout", MISSING, false)],
    writes: "later",
    stoppedBy: STREAM_ONLY,
    cures: [
      {
        action: "Pass stdout: true, and pipe the worker's stdout to process.stderr.",
        set: "true",
        after: ".stdout.pipe(process.stderr)",
        effect: "similar",
      },
    ],
  },
  {
    name: "A cluster worker",
    package: "node",
    apis: ["cluster.fork"],
    stoppedBy: [],
    switches: [
      { apis: members("cluster", "setupPrimary setupMaster"), unless: [option("silent", MISSING, false)] },
      {
        apis: members("cluster", "setupPrimary setupMaster"),
        unless: [option("stdio", MISSING), option("stdio.[]", 1)],
      },
    ],
    cures: [
      {
        action: "Give the workers descriptor 2 with setupPrimary.",
        before: '.setupPrimary({ stdio: ["ignore", 2, 2, "ipc"] })',
        effect: "similar",
      },
    ],
  },
  {
    name: "shelljs's exec",
    package: "shelljs",
    apis: ["shelljs.exec"],
    optionsAt: 1,
    when: [option("silent", MISSING, false)],
    stoppedBy: [],
    switches: [{ apis: ["shelljs.config.silent"], unless: [argument(0, false)] }],
    cures: [{ action: "Pass silent: true.", set: "true", effect: "silent" }],
  },
  {
    name: "A child of zx with $.stdio set",
    package: "zx",
    apis: ["zx.$.stdio"],
    trigger: "assignment",
    when: [argument(0, "inherit")],
    stoppedBy: [],
    cures: [{ action: "Give it descriptor 2.", set: '["ignore", 2, 2]', effect: "similar" }],
  },
  {
    name: "Bun's shell",
    package: "bun",
    apis: ["Bun.$"],
    judge: "bun-shell",
    stoppedBy: [],
    cures: [{ action: "Add .quiet().", effect: "silent" }],
  },
];

const QUIET_GIT =
  "branch|clone|config|describe|diff|fetch|init|log|ls-files|ls-remote|ls-tree|merge-base|pull|remote|rev-list|rev-parse|show|status|symbolic-ref|worktree";

/** Commands that read no input, so that a shared stdin loses nothing to them. */
const NON_READER = new RegExp(
  `^(?:${[
    "basename|chmod|date|df|dirname|du|echo|hostname|id|kill|ls|lsof|mkdir|pgrep|printf|ps|pwd|readlink|realpath|rm|sleep|stat|touch|true|uname|where|which|whoami",
    String.raw`git (?:-C \S+ |--no-pager )*(?:${QUIET_GIT})`,
    String.raw`npm(?:\.cmd)? (?:ci|i|install|ls|root|view|run build)`,
    String.raw`[\w./-]+ --version$`,
  ].join("|")})(?: |$)`,
);

/** In a pipeline only the first command gets the shared stdin. */
export function readsNoInput(commandLine: string): boolean {
  if (/`|\$\(|--stdin|[^>&]&(?!&)/.test(commandLine)) return false;
  return commandLine.split(/&&|\|\||[;\n]/).every((pipeline) => NON_READER.test(pipeline.replace(/\|.*/, "").trim()));
}
