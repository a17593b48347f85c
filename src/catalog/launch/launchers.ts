/** What programs do to the stdio of a server that they start. `valued` matches the flags that take the next word. */

export interface PackageManager {
  /** The first major version that keeps its own output off stdout. */
  quietSince: number;
  /** The flags that decide whether it prints, of which the last one counts, and those of them that silence it. */
  level: RegExp;
  silent: RegExp;
  /** The setting that silences it, in the environment and in a file beside package.json. */
  variable: { name: string; value: RegExp };
  file: { name: string; line: RegExp };
  /** What its silent flag leaves in that variable for the runs nested in it. */
  passesOn?: string;
  /** The major version that installs before it runs a program, and the settings that stop or silence that. */
  autoInstall?: { major: number; file: string; unless: RegExp };
  /** Whether flags after the script's name are still its own. */
  hasLateFlags?: boolean;
  valued: RegExp;
  /** The flags that name a package's folder, and a workspace's package. */
  folder: RegExp;
  member?: RegExp;
  /** Subcommands: those that run a script by its name, run the script of their own name, run a program, and install. */
  run: RegExp;
  shorthand?: RegExp;
  exec: RegExp;
  install: RegExp;
}

export const PACKAGE_MANAGERS: ReadonlyMap<string, PackageManager> = new Map([
  [
    "npm",
    {
      quietSince: 12,
      level: /^(?:-[sqd]|--(?:silent|quiet|verbose|loglevel=.*))$/,
      silent: /^(?:-s|--silent|--loglevel=silent)$/,
      variable: { name: "npm_config_loglevel", value: /^silent$/ },
      file: { name: ".npmrc", line: /^[ \t]*loglevel[ \t]*=[ \t]*["']?silent\b/m },
      passesOn: "silent",
      hasLateFlags: true,
      valued: /^(?:-[Cwc]|--(?:prefix|workspace|loglevel|package|call|registry|cache|userconfig|script-shell))$/,
      folder: /^(?:-C|--prefix)$/,
      member: /^(?:-w|--workspace)$/,
      run: /^(?:run|run-script)$/,
      shorthand: /^(?:start|stop|restart|test)$/,
      exec: /^(?:exec|x)$/,
      install: /^(?:i|install|ci|add|update|rebuild|prune|link)$/,
    },
  ],
  [
    "pnpm",
    {
      quietSince: 12,
      level: /^(?:-s|--silent|--reporter=.*)$/,
      silent: /^(?:-s|--silent|--reporter=silent)$/,
      variable: { name: "npm_config_reporter", value: /^silent$/ },
      file: { name: ".npmrc", line: /^[ \t]*reporter[ \t]*=[ \t]*["']?silent\b/m },
      passesOn: "silent",
      autoInstall: {
        major: 11,
        file: "pnpm-workspace.yaml",
        unless: /^(?:--config\.|pnpm_config_)?(?:verify[-_]?deps[-_]?before[-_]?run[:=] *false|reporter[:=] *silent)/im,
      },
      valued: /^(?:-[CF]|--(?:dir|prefix|filter|reporter|loglevel|package))$/,
      folder: /^(?:-C|--dir|--prefix)$/,
      member: /^(?:-F|--filter)$/,
      run: /^(?:run|run-script)$/,
      exec: /^(?:exec|dlx)$/,
      install: /^(?:i|install|add|update|prune|link)$/,
    },
  ],
  [
    "yarn",
    {
      quietSince: 2,
      level: /^(?:-s|--silent)$/,
      silent: /^(?:-s|--silent)$/,
      variable: { name: "yarn_silent", value: /^(?:1|true)$/ },
      file: { name: ".yarnrc", line: /^[ \t]*--(?:run\.)?silent[ \t]+true\b/m },
      valued: /^(?:-p|--(?:cwd|package|registry))$/,
      folder: /^--cwd$/,
      run: /^(?:run|exec)$/,
      exec: /^dlx$/,
      install: /^(?:install|add|upgrade|link|)$/,
    },
  ],
]);

export const NODE_VALUED =
  /^(?:-[rCep]|--(?:require|import|loader|experimental-loader|env-file|conditions|eval|print|run|watch-path|tsconfig|project|preload|cwd))$/;

/** With one of these, Node runs no file, and the operands are the code's arguments. */
export const INLINE_CODE = /^(?:-[ep]|--(?:eval|print))$/;

/** Programs that run the file named by their first operand. */
export const RUNTIME = /^(?:node|nodejs|tsx|ts-node(?:-esm)?|vite-node|jiti|bun|deno|python[\d.]*|py|java|fastmcp)$/;

/** Options of the JVM that switch stdio off, or choose a profile for HTTP. */
export const JAVA_WITHOUT_STDIO =
  /^-D[\w.-]*(?:stdio(?:\.enabled)?=false|(?:transport|profiles?(?:\.active)?)=\S*(?:http|sse|web))/i;

export interface Wrapper {
  /** Its name and subcommands. */
  command: RegExp;
  valued?: RegExp;
  /** The flag that names the folder to run in. */
  folder?: RegExp;
  /** What it runs is a package, which may have a scope and a version. */
  runsPackage?: boolean;
  /** How many operands of its own come before the command, or that they end at `--`. */
  operands?: number | "--";
  /** The flag whose value is a shell's command, and the flag that makes the command a Python module. */
  code?: RegExp;
  module?: RegExp;
}

/** Programs that run the rest of their command line and print nothing themselves. */
export const WRAPPERS: readonly Wrapper[] = [
  {
    command: /^(?:npx|pnpx|bunx|bun x)$/,
    valued: /^(?:-[pc]|--(?:package|call|registry|prefix))$/,
    code: /^(?:-c|--call)$/,
    runsPackage: true,
  },
  {
    command: /^(?:uvx|pipx run)$/,
    valued: /^(?:-[pw]|--(?:from|spec|with(?:-\w+)?|python|index(?:-url)?|env-file|directory))$/,
    runsPackage: true,
  },
  {
    command: /^(?:uv|poetry|pdm|pipenv|hatch|rye) run$/,
    valued: /^(?:-[pCw]|--(?:directory|project|with(?:-\w+)?|python|env-file|extra|group|package|index(?:-url)?))$/,
    folder: /^(?:-C|--directory)$/,
    module: /^(?:-m|--module)$/,
  },
  { command: /^(?:(?:micro)?mamba|pixi) run$/, valued: /^(?:-[npe]|--(?:name|prefix|environment|manifest-path))$/ },
  { command: /^mise (?:exec|x)$/, operands: "--" },
  { command: /^(?:tini(?:-static)?|dumb-init|catatonit|docker-init)$/, valued: /^(?:-[epr]|--rewrite)$/ },
  { command: /^(?:gosu|su-exec|s6-setuidgid|direnv exec)$/, operands: 1 },
  { command: /^su$/, valued: /^(?:-[cs]|--command|--shell)$/, operands: 1, code: /^(?:-c|--command)$/ },
  { command: /^(?:runuser|setpriv|chpst)$/, valued: /^(?:-[ugG]|--(?:user|group|re[ug]id))$/ },
  { command: /^env$/, valued: /^(?:-[uC]|--unset|--chdir)$/, folder: /^(?:-C|--chdir)$/ },
  { command: /^(?:dotenv|env-cmd)$/, valued: /^-[efvc]$/ },
  { command: /^(?:op|doppler|infisical) run$/, valued: /^(?:-[pc]|--(?:project|config|env|env-file))$/ },
  { command: /^(?:fnm exec|volta run|asdf exec)$/, valued: /^--(?:using|node|npm|yarn)$/ },
  { command: /^(?:cross-env|command|builtin|nohup|nice|stdbuf|sudo|wsl)$/, valued: /^-[dnu]$/ },
];

export interface Launcher {
  /** Matched against the name and the words before the program that it runs, a flag's value joined by `=`. */
  command: RegExp;
  valued?: RegExp;
  /** Subcommands that stand before that program. */
  subcommand?: RegExp;
  /** What is called in messages, if more than its name. */
  label?: string;
  /** What it does, after its name. */
  fact: string;
  /** The flag that silences it, and every spelling of that flag. */
  quiet?: { flag: string; given: RegExp };
  /** The versions that need no flag. */
  quietVersions?: { name: string; since: string };
  /** What to do when no flag helps. */
  advice?: string;
  /** Whether flags after the program's name are still its own. */
  hasLateFlags?: boolean;
  /** It prints nothing itself, so it does no harm around a set-up command. */
  isMute?: boolean;
  /** Its operands are goals or tasks, and name no program. */
  isBuildTool?: boolean;
}

const WITHOUT_WATCHER = "Launch the server without a watcher.";

export const LAUNCHERS: readonly Launcher[] = [
  {
    command: /^nodemon\b/,
    valued: /^(?:-[wiexdsr]|--(?:watch|ignore|ext|exec|delay|signal|config|cwd|require))$/,
    fact: "prints status lines to stdout",
    quiet: { flag: "-q", given: /^(?:-q|--quiet)$/ },
    hasLateFlags: true,
  },
  {
    command: /^(?:ts-node-dev|tsnd)(?: |$)/,
    valued: /^(?:-[rPOCD]|--(?:require|project|compiler(?:-options)?|watch|ignore(?:-watch)?|debounce|interval|dir))$/,
    label: "ts-node-dev",
    fact: "prints its version to stdout",
    quiet: { flag: "--quiet", given: /^--quiet$/ },
  },
  {
    command: /^conda run(?: |$)/,
    valued: /^(?:-[np]|--(?:name|prefix|cwd))$/,
    subcommand: /^run$/,
    label: "conda run",
    fact: "gives the server no stdin, and holds its output back until it ends",
    quiet: { flag: "--no-capture-output", given: /^(?:-s|--no-capture-output|--live-stream)$/ },
    isMute: true,
  },
  {
    command: /^pm2-(?:runtime|docker)(?: |$)/,
    subcommand: /^start$/,
    fact: "prints its log to stdout, and gives the server no stdin",
    advice: "Launch the server without a process manager.",
  },
  {
    command: /^turbo (?!prune\b)/,
    fact: "prints its progress to stdout",
    advice: "Build first, and launch the server itself.",
    isBuildTool: true,
  },
  {
    command: /^(?:docker|podman)[ -]compose(?!.* (?:-d|--detach|--wait)\b) (?:\S+ )*?up(?: |$)/,
    label: "docker compose up",
    fact: "puts a prefix on each line, and gives its services no stdin",
    advice: "Use docker compose run --rm -T.",
    isBuildTool: true,
  },
  {
    command: /^tsx (?:\S+ )*watch(?: |$)/,
    valued: /^--(?:tsconfig|include|exclude|ignore|env-file|import)$/,
    subcommand: /^watch$/,
    label: "tsx watch",
    fact: "takes a line on stdin as its restart key, and prints to stdout",
    advice: WITHOUT_WATCHER,
  },
  {
    command: /^(?:node|tsx) (?:\S+ )*--watch(?:-path=\S+)?(?: |$)/,
    valued: NODE_VALUED,
    label: "node --watch",
    fact: "prints to stdout when the server ends or restarts",
    advice: WITHOUT_WATCHER,
  },
  {
    command: /^dotenvx run\b/,
    valued: /^(?:-[efl]|-f[kv]|--(?:env|env-file|env-keys-file|convention|log-level))$/,
    subcommand: /^run$/,
    label: "dotenvx run",
    fact: "prints a line to stdout",
    quiet: { flag: "-q", given: /^(?:-q|--quiet|(?:-l|--log-level)=error)$/ },
    quietVersions: { name: "@dotenvx/dotenvx", since: "2.11.0" },
  },
  {
    command: /^mvnw? (?:\S+ )*\S*(?:spring-boot:run|exec:java|exec:exec|quarkus:(?:dev|run)|mn:run)\b/,
    label: "Maven",
    fact: "prints its build log to stdout",
    advice: "Build first, and launch the server with java -jar.",
    isBuildTool: true,
  },
  {
    command: /^dotnet watch\b/,
    label: "dotnet watch",
    fact: "builds first, and prints its progress to stdout",
    advice: WITHOUT_WATCHER,
    isBuildTool: true,
  },
];

export const CONCURRENTLY = {
  command: /^(?:concurrently|conc)$/,
  valued:
    /^(?:-[mnspclt]|--(?:max-processes|names|success|prefix(?:-colors|-length)?|hide|kill-signal|restart-\w+|default-input-target))$/,
  raw: /^(?:-[kg]*r[kg]*|--raw)$/,
};

/** npm-run-all. Its own `-s` means a series, and that of its two short forms silence. */
export const RUN_ALL = {
  command: /^(?:run-[sp]|npm-run-all)$/,
  valued: /^--(?:max-parallel|npm-path)$/,
  silent: /^(?:-[a-z]*s[a-z]*|--silent)$/,
  parallel: /^(?:-[a-z]*p[a-z]*|--parallel)$/,
  labels: /^(?:-[a-z]*[ln][a-z]*|--print-(?:label|name))$/,
};

export const CONTAINER_ENGINE = /^(?:docker|podman|nerdctl)$/;
/** Nearly every flag of `docker run` takes a value, so this lists the others. */
export const CONTAINER_VALUED =
  /^(?:-[itdPq]*[acehlmpuvwH]|--(?!(?:rm|init|interactive|tty|detach|privileged|read-only|publish-all|quiet|no-healthcheck|sig-proxy|oom-kill-disable|replace|debug|tls|tlsverify)$)[\w-]+)$/;

export const SHELL = /^(?:sh|bash|dash|zsh|ksh|ash)$/;
