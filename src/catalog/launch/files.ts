/** The files that declare or carry out a launch, as globs, by their format. */
export const LAUNCH_FILES = {
  manifest: ["**/package.json"],
  json: [
    "**/{mcp,.mcp,*.mcp,*-mcp,*_mcp,mcp.*,.mcp.*}.{json,jsonc}",
    "**/{mcp,.mcp,*-mcp,*_mcp}{-,_}{config,settings,servers,example}*.{json,jsonc}",
    "**/{claude_desktop_config,claude-desktop-config}*.json",
    "**/{.gemini,.qwen,.vscode,.zed}/settings.json",
    "**/opencode.{json,jsonc}",
    "**/{.claude,crush,.crush,devcontainer,.devcontainer}.json",
    "**/*.code-workspace",
    "**/.continue/{config,mcpServers/*}.json",
    "**/{.amazonq,.kiro}/{agents,cli-agents}/*.json",
    "**/{manifest,server,gemini-extension}.json",
    "**/.*-plugin/plugin.json",
  ],
  yaml: [
    "**/application*.{yml,yaml}",
    "**/{smithery,librechat,fastagent.config,mcp_agent.config}.{yml,yaml}",
    "**/.continue/{config,*/*}.{yml,yaml}",
    "**/{recipe,*.recipe,*-recipe,*_recipe,recipes/*,goose/config,.goose/*}.{yml,yaml}",
  ],
  properties: ["**/application*.properties"],
  toml: ["**/{.codex,.vibe}/config.toml"],
  shell: ["**/*.{sh,bash,SH,BASH}"],
} as const;

/** The files that are read for a launch only if their text, or more of their name, says so. */
export const MARKDOWN_FILES = ["**/*.{md,mdx,markdown,MD}"];
export const BARE_FILES = ["**/!(*.*)"];
export const DOCKERFILES = [
  "**/{Dockerfile,Containerfile}{,.*,-*,_*}",
  "**/{dockerfile,DOCKERFILE,*.Dockerfile,*.dockerfile}",
];
export const ABOUT_DOCKERFILES = [
  "**/*.{js,mjs,cjs,jsx,ts,mts,cts,tsx,py,java,json,jsonc,yml,yaml,toml,md,mdx,sh,css,html,vue,svelte,dockerignore}",
  "**/*.md/*",
];

/** What an ESLint processor makes of a page's fenced blocks. */
export const BLOCK_FILES = ["**/*.md/*.{json,jsonc,json5,yml,yaml,toml}"];

export type LaunchFormat = keyof typeof LAUNCH_FILES | "markdown" | "block" | "dockerfile";

/** A file in a format that a config may have. */
export const DATA_FILE = /\.(?:json[c5]?|code-workspace|ya?ml|toml|properties)$/;

/** The start of a shell script. One whose second line begins as a comment in JavaScript only hands itself to Node. */
export const SHELL_SCRIPT = /^#![^\n]{0,100}?\b(?:ba|da|z|k|a)?sh\b(?![^\n]*\n\s*(?:["'`]?:["'`]? *)?\/[/*])/;

/** Shell scripts that tools put in a project. */
export const TOOL_SCRIPTS = ["**/{mvnw,gradlew,configure}", "**/{.husky,.githooks}/**"];

/** Pages that tell how things were. */
export const PAST_RECORD = /(?:^|\/)(?:change(?:log|s)|history|release[-_]?notes|releases|archived?|\.changeset)\b/i;

/** What a page calls a config that is not to be copied. */
export const COUNTEREXAMPLE =
  /[❌✗✘🚫⛔]|^[\W_]*(?:(?:wrong|incorrect|bad|broken|problematic|don['’]t|do not|avoid|never)\b|(?:before|old)[*_ ]*(?:$|[:(]))|\b(?:instead of|not|wrong|incorrect)(?: this)?[:*_) ]{0,6}$/iu;

/** Configs that are read even when git ignores them, as it often does since they hold keys. */
export const PERSONAL_CONFIGS = [
  ".mcp.json",
  ".claude.json",
  ".codex/config.toml",
  ".cursor/mcp.json",
  ".gemini/settings.json",
  ".vscode/mcp.json",
  ".zed/settings.json",
  "claude_desktop_config.json",
  "opencode.json",
];

/** Stands in a command for whatever cannot be known without running something. */
export const UNKNOWN = "\uFFFC";

/** Where a config holds its entries. `*` is any key. */
export const ENTRY_PATHS = [
  "mcpServers.*",
  "servers.*",
  "mcp.*",
  "mcp.servers.*",
  "context_servers.*",
  "mcp_servers.*",
  "server.mcp_config",
  "spring.ai.mcp.client.stdio.connections.*",
  "amp.mcpServers.*",
  "projects.*.mcpServers.*",
  "settings.mcp.servers.*",
  "customizations.vscode.mcp.servers.*",
  "customizations.vscode.settings.mcp.servers.*",
  "experimental.modelContextProtocolServers.*.transport",
];

/** Where other things stand too, so that an entry is one only if its type is `stdio`. The first is the top level. */
export const TYPED_ENTRY_PATHS = ["", "*", "extensions.*"];

export const MCPB_ENTRY = "server.mcp_config";
export const SPRING_SERVERS_FILE = "spring.ai.mcp.client.stdio.servers-configuration";

/** A plugin's copy may hold entries at its top level. */
export const BARE_CONFIG = /mcp\.jsonc?$/;

/** A file of Continue's may be one entry. */
export const SINGLE_CONFIG = /[\\/]mcpServers[\\/][^\\/]+\.json$/;

/** goose fills in a recipe before it parses it, so one that is a template need not be YAML. */
export const RECIPE = /recipe(?:s[\\/][^\\/]+)?\.ya?ml$/;
export const TEMPLATE = /\{[{%]/;

/** Files that are mostly about other things, and may be templates that are not YAML yet; and what shows them to matter. */
export const MIXED_CONFIGS: readonly [name: RegExp, topic: RegExp][] = [
  [/[\\/]application[^\\/]*$/, /\bmcp\b/i],
  [RECIPE, /\bstdio\b/],
];

/** Keys, and values of `type`, that make an entry remote. */
export const REMOTE_KEYS = ["url", "httpUrl", "serverUrl"];
export const REMOTE_TYPE = /http|sse|remote|^ws/i;

/** Text that every config with an entry holds. */
export const CONFIG_HINT =
  /\b(?:command(?:[-_]?function)?|cmd)\b|runtime_?hint|"(?:oci|docker)"|servers[-_]?configuration/i;

/** Text that every page with an entry holds: a fence, a word of the protocol, and a command as a key. */
export const MARKDOWN_HINT =
  /^(?=[^]*?(?:```|~~~))(?=[^]*?(?:mcp|stdio|context_?servers|"servers"))[^]*?(?:"command"\s*:|[\n{,.][ \t>-]{0,40}(?:command(?:Function)?|cmd)[ \t]*[:=])/i;

/** Text that every Dockerfile with a command holds. */
export const IMAGE_HINT = /^[ \t]*(?:ENTRYPOINT|CMD)\b/im;

/** Text that all code with an entry holds. */
export const CODE_HINT = /StdioClientTransport/;

/** The start of a path that a reader is meant to replace with that of their own checkout. */
export const PLACEHOLDER_PATH = /path[-_/]?to|<[^>]*>|\byour|absolute/i;

/** Where the engine looks for what Node is told to preload: these files, and the package scripts of these names. */
export const NODE_LAUNCH_FILE =
  /(?:\.(?:ba)?sh|[\\/](?:Docker|Container)file|[\\/.](?:mcp|manifest|claude_desktop_config)\.json)$/;
export const SERVING_SCRIPT = /^(?!.*(?:dev|debug|watch|test|inspect|http|sse))(?:start|serve|server|mcp|stdio)\b/;
