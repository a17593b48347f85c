/** The files that declare or carry out a launch, as globs, by their format. */
export const LAUNCH_FILES = {
  manifest: ["**/package.json"],
  json: [
    "**/{mcp,.mcp,*.mcp,*-mcp,*_mcp,mcp.*,.mcp.*}.{json,jsonc}",
    "**/{mcp,.mcp,*-mcp,*_mcp}{-,_}{config,settings,servers,example}*.{json,jsonc}",
    "**/{claude_desktop_config,claude-desktop-config}*.json",
    "**/{.gemini,.vscode,.zed}/settings.json",
    "**/opencode.{json,jsonc}",
    "**/{manifest,server,gemini-extension}.json",
    "**/.*-plugin/plugin.json",
  ],
  yaml: ["**/application*.{yml,yaml}", "**/smithery.{yml,yaml}"],
  properties: ["**/application*.properties"],
  toml: ["**/.codex/config.toml"],
  shell: ["**/*.{sh,bash,SH,BASH}"],
} as const;

export type LaunchFormat = keyof typeof LAUNCH_FILES;

/** Configs that are read even when git ignores them, as it often does since they hold keys. */
export const PERSONAL_CONFIGS = [
  ".mcp.json",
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
];

export const MCPB_ENTRY = "server.mcp_config";
export const SPRING_SERVERS_FILE = "spring.ai.mcp.client.stdio.servers-configuration";

/** A plugin's copy may hold entries at its top level. */
export const BARE_CONFIG = /mcp\.jsonc?$/;

/** Keys, and values of `type`, that make an entry remote. */
export const REMOTE_KEYS = ["url", "httpUrl", "serverUrl"];
export const REMOTE_TYPE = /http|sse|remote|^ws/i;

/** Text that every config with an entry holds. */
export const CONFIG_HINT = /\bcommand(?:[-_]?function)?\b|runtime_?hint|servers[-_]?configuration/i;

/** Text that all code with an entry holds. */
export const CODE_HINT = /StdioClientTransport/;

/** The start of a path that a reader is meant to replace with that of their own checkout. */
export const PLACEHOLDER_PATH = /path[-_/]?to|<[^>]*>|\byour|absolute/i;
