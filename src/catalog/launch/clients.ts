/** How each client turns an entry of its config into a process. */

/** One way to write a variable. The pattern's first group is the name, and the second a default. */
export interface Placeholder {
  pattern: RegExp;
  /**
   * - `environment`: a variable of the client's own environment
   * - `place`: one of the client's `places`
   * - `person`: something that the client asks for or keeps, which may have a default in the config
   * - `property`: the environment under Spring's spelling, or else a key of the same file
   * - `file`: the text of a file
   * - `command`: the output of a shell command
   */
  from: "environment" | "place" | "person" | "property" | "file" | "command";
  /** What the client does if there is no value. Without this, the entry cannot be started. */
  unset?: "empty" | "kept";
  /** The same, in `env` alone. */
  unsetInEnv?: "empty";
}

/** `project` is the folder that the client has open, and `package` that of a plugin, an extension or a bundle. */
export type Place = "project" | "project name" | "package" | "home" | "separator" | `home/${string}`;

export interface Client {
  name: string;
  /** Its configs, by their path with forward slashes, and what their text must hold besides. */
  files?: RegExp;
  text?: RegExp;
  /** The first that matches a piece of text counts. */
  placeholders: readonly Placeholder[];
  places?: Readonly<Record<string, Place>>;
  /** The variables that it gives to every server. */
  sets?: Readonly<Record<string, Place>>;
  /** The only variables of its own that it passes on, outside Windows. */
  passesOn?: readonly string[];
  /** The config is installed apart from any project, so the folder that it lies in is not the project's. */
  isPackage?: boolean;
  /** A word may start with `~` for the home folder. */
  expandsTilde?: boolean;
  /** `PATH` in an entry's `env` is added to the client's own. */
  appendsPath?: boolean;
  takesCommandLine?: boolean;
}

const BRACED = /\$\{(\w+)(?::-([^}]*))?\}/;
const BARE = /\$([A-Za-z_]\w*)/;
const EDITOR_ENV = /\$\{env:([^}]+)\}/;
const PLACE: Placeholder = { pattern: /\$\{(\w+|\/)\}/, from: "place" };
const USER_CONFIG: Placeholder = { pattern: /\$\{user_config\.([^}]+)\}/, from: "person" };

const SEPARATORS = { pathSeparator: "separator", "/": "separator" } as const;
const EDITOR_PLACES = {
  workspaceFolder: "project",
  workspaceFolderBasename: "project name",
  userHome: "home",
  ...SEPARATORS,
} as const;
const PLUGIN_PLACES = { CLAUDE_PLUGIN_ROOT: "package", CLAUDE_PROJECT_DIR: "project" } as const;

/** The default of the TypeScript SDK's client. */
const BASIC_VARIABLES = ["HOME", "LOGNAME", "PATH", "SHELL", "TERM", "USER"];

const GEMINI_VARIABLES = [BRACED, BARE].map((pattern): Placeholder => ({
  pattern,
  from: "environment",
  unset: "kept",
  unsetInEnv: "empty",
}));

/** The first that fits a file is its client. */
export const CLIENTS: readonly Client[] = [
  {
    name: "Claude Desktop",
    files: /\/claude[-_]desktop[-_]config[^/]*$/,
    placeholders: [],
    passesOn: BASIC_VARIABLES,
  },
  {
    name: "a Claude Code plugin",
    files: /\/(?:\.claude-plugin\/plugin|\.?mcp)\.json$/,
    text: /\$\{(?:CLAUDE_PLUGIN_|user_config\.)/,
    placeholders: [
      PLACE,
      USER_CONFIG,
      { pattern: /\$\{(CLAUDE_PLUGIN_DATA)\}/, from: "person" },
      { pattern: BRACED, from: "environment", unset: "kept" },
    ],
    places: PLUGIN_PLACES,
    sets: PLUGIN_PLACES,
    isPackage: true,
  },
  {
    name: "Claude Code",
    files: /\/\.(?:mcp|claude|claude-plugin\/plugin)\.json$/,
    placeholders: [{ pattern: BRACED, from: "environment", unset: "kept" }],
    sets: { CLAUDE_PROJECT_DIR: "project" },
  },
  {
    name: "Cursor",
    files: /\/\.cursor\/mcp\.json$/,
    placeholders: [PLACE, { pattern: EDITOR_ENV, from: "environment", unset: "empty" }],
    places: EDITOR_PLACES,
    takesCommandLine: true,
  },
  {
    name: "VS Code",
    files: /\/(?:\.vscode|User(?:\/profiles\/[^/]+)?)\/(?:mcp|settings)\.json$|\.code-workspace$|devcontainer\.json$/,
    placeholders: [
      PLACE,
      { pattern: EDITOR_ENV, from: "environment", unset: "empty" },
      { pattern: /\$\{(?:input|config|command|workspaceFolder):([^}]+)\}/, from: "person" },
    ],
    places: { ...EDITOR_PLACES, cwd: "project" },
    expandsTilde: true,
    appendsPath: true,
  },
  {
    name: "a Gemini CLI extension",
    files: /\/gemini-extension\.json$/,
    placeholders: [PLACE, ...GEMINI_VARIABLES],
    places: { extensionPath: "package", workspacePath: "project", ...SEPARATORS },
    isPackage: true,
  },
  { name: "Gemini CLI", files: /\/\.(?:gemini|qwen)\/settings\.json$/, placeholders: GEMINI_VARIABLES },
  {
    name: "opencode",
    files: /\/opencode\.jsonc?$/,
    placeholders: [
      { pattern: /\{env:([^}]+)\}/, from: "environment", unset: "empty" },
      { pattern: /\{file:([^}]+)\}/, from: "file" },
    ],
  },
  {
    name: "Codex",
    files: /\/\.codex\/config\.toml$/,
    placeholders: [],
    passesOn: [...BASIC_VARIABLES, "__CF_USER_TEXT_ENCODING", "LANG", "LC_ALL", "TMPDIR", "TZ"],
  },
  { name: "Zed", files: /\/\.?[zZ]ed\/settings\.json$/, placeholders: [] },
  {
    name: "Crush",
    files: /\/\.?crush\.json$/,
    placeholders: [
      { pattern: /\$\(([^)]*)\)/, from: "command" },
      { pattern: BRACED, from: "environment" },
      { pattern: BARE, from: "environment" },
    ],
  },
  {
    name: "an MCP bundle",
    files: /\/manifest\.json$/,
    placeholders: [PLACE, USER_CONFIG],
    places: {
      __dirname: "package",
      HOME: "home",
      DESKTOP: "home/Desktop",
      DOCUMENTS: "home/Documents",
      DOWNLOADS: "home/Downloads",
      ...SEPARATORS,
    },
  },
  {
    name: "Spring AI",
    files: /\/application[^/]*\.(?:ya?ml|properties)$/,
    placeholders: [{ pattern: /\$\{([\w.-]+)(?::([^{}]*))?\}/, from: "property" }],
    places: { "user.home": "home", "user.dir": "project" },
  },
];

/** For any other file: the forms that clients share. What a client does without a value is not guessed. */
export const OTHER_CLIENT: Client = {
  name: "an unknown client",
  placeholders: [
    PLACE,
    { pattern: EDITOR_ENV, from: "environment" },
    { pattern: /\$\{input:([^}]+)\}/, from: "person" },
    { pattern: /\$\{(\w+)(?::-?([^}]*))?\}/, from: "environment" },
    { pattern: /\$?\{\{\s*(?:secrets\.|inputs\.)?(\w+)\s*\}\}/, from: "person" },
  ],
  places: EDITOR_PLACES,
  takesCommandLine: true,
};

/** The part of a config's path that lies below its project's folder, where that is more than its name. */
export const BELOW_PROJECT =
  /\/(?:\.[^/]+(?:\/(?:mcpServers|agents|cli-agents))?|src\/(?:main|test)\/resources)\/[^./][^/]*$/;

/** Where below the home folder clients keep the configs that hold for every project. */
export const USER_CONFIGS = /^(?:\.config|\.codeium|Library\/Application Support|AppData\/Roaming)\//;

/** A key, the value with which it keeps an entry from being started unasked, and why. */
export const HELD_BACK: readonly [key: string, value: string, reason: string][] = [
  ["disabled", "true", "it is disabled"],
  ["enabled", "false", "it is disabled"],
  ["sandboxEnabled", "true", "the client runs it in a sandbox, and the probe has none"],
];

/** Files that describe a server for a host to install, and hold no command that could be started as it is. */
export const DESCRIPTIONS: readonly [where: string, reason: string][] = [
  ["packages", "a registry's server.json names a package, and leaves the command to each client"],
  ["startCommand", "Smithery computes the command from settings that it asks a person for"],
];
