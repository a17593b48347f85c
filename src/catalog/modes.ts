/** The words that programs use for their mode. Names are matched in snake case: `isStdioMode` is `is_stdio_mode`. */
import type { Fact } from "../reach/summary.js";

export const STDIO_VALUE = /^(?:--)?stdio$/i;
export const HTTP_VALUE =
  /^(?:--)?(?:https?|sse|ws|websocket|(?:streamable|streaming|stateless)[-_]?(?:http)?|http[-_]?stream(?:able)?)$/i;
export const HELP_FLAG = /^(?:--help|--version|-h)$/;

/** A value that holds the chosen transport. */
export const TRANSPORT_NAME = /(?:^|_)(?:transport|mode)(?:_|$)|server_type/;

/** A value that says whether the program runs as `"cli"` or as `"mcp"`. */
export const MODE_NAME = /^(?:(?:run|app|runtime|execution)_)?mode$|^runtime$/;

/** A value that holds a command-line word, and a list of them. */
export const COMMAND_NAME = /^(?:(?:sub_?)?(?:command|cmd)(?:_name)?|(?:first_)?arg)$/;
export const ARGUMENTS_NAME = /(?:^|_)(?:argv|args|positionals)(?:_|$)|^_$/;
/** A command-line word that may well lead to serving. */
export const SERVING_COMMAND = /^-(?![vV]$)|serve|start|stdio|mcp|run|proxy|^$/;

/** An object of parsed flags, and what its properties say. */
export const OPTIONS_NAME = /(?:^|_)(?:argv|args|opts|options|flags|values|parsed|cli)(?:_|$)/;
export const OPTION_FACTS: ReadonlyMap<string, Fact> = new Map([
  ["help", "command"],
  ["h", "command"],
  ["version", "command"],
  ["http", "http"],
  ["sse", "http"],
]);

/** Where one of these is defined, the code runs in a page. Like a hosted function, a page has no stdio and counts as HTTP. */
export const BROWSER_GLOBAL = /^globalThis\.(?:window|document)$/;

/** Flags that say what they are by their name alone. */
export const FLAG_FACTS: readonly (readonly [RegExp, Fact])[] = [
  [
    /^(?!.*(?:^|_)(?:no|not|non|disabled?|skip|or|inherit|silent|quiet|log|logs|logging|debug)(?:_|$))(?:.*_)?stdio(?:_|$)/,
    "stdio",
  ],
  [/^(?:is|in|running)_(?:running_)?(?:as_|in_)?mcp(?:_mode|_server|_server_mode)?$|^mcp_(?:server_)?mode$/, "stdio"],
  [/^(?:is|use|using|should_use)_(?:streamable_)?(?:http|sse)(?:_mode|_transport|_server)?$/, "http"],
  [/(?:^|_)(?:http|sse)_(?:mode|only)$/, "http"],
  [
    /^(?:is|in)_(?:browser|serverless|lambda|vercel|cloudflare(?:_workers?)?|edge_runtime)(?:_env|_environment)?$/,
    "http",
  ],
  [/^is_tty$/, "terminal"],
  [/^(?:jest_worker_id|vitest)$/, "test"],
  [/^(?:show|wants?|is|print)_(?:help|version)$|^(?:help|version)_(?:requested|flag)$/, "command"],
  [/^(?:is_)?(?:main_module|direct_(?:run|execution)|run_directly|entry_?point)$|^is_main$|^es_main$/, "main"],
];
