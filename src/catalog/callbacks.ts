/** When the functions given to a call run, by the name of the callee. */

/** Register an MCP handler. */
export const REQUEST_REGISTRARS: ReadonlySet<string> = new Set([
  "addPrompt",
  "addPrompts",
  "addResource",
  "addResourceTemplate",
  "addResourceTemplates",
  "addResources",
  "addTool",
  "addTools",
  "prompt",
  "prompts",
  "registerPrompt",
  "registerResource",
  "registerTool",
  "resource",
  "resources",
  "setNotificationHandler",
  "setRequestHandler",
  "template",
  "templates",
  "tool",
  "tools",
]);

/** Methods that a framework calls on its subclasses, even if the project uses the same name elsewhere. */
export const FRAMEWORK_METHODS: ReadonlySet<string> = new Set(["execute", "generateMessages", "read"]);

export const LISTENER_REGISTRARS: ReadonlySet<string> = new Set([
  "on",
  "once",
  "addListener",
  "addEventListener",
  "addSignalListener",
]);
export const SHUTDOWN_EVENT = /^(?:SIG[A-Z]+|exit|beforeExit|disconnect|uncaughtException|unhandledRejection)$/;
export const STDIN_SHUTDOWN_EVENT = /^(?:end|close)$/;
export const SHUTDOWN_PROPERTY = "onclose";

/** Call their function before they return. */
export const IMMEDIATE_CALLERS: ReadonlySet<string> = new Set([
  "Promise",
  "every",
  "filter",
  "find",
  "findIndex",
  "flatMap",
  "forEach",
  "from",
  "map",
  "reduce",
  "replace",
  "some",
  "sort",
]);

/** Call their function soon, unprompted by a client. */
export const SOON_CALLERS: ReadonlySet<string> = new Set([
  "catch",
  "finally",
  "listen",
  "nextTick",
  "queueMicrotask",
  "setImmediate",
  "setTimeout",
  "then",
]);

/** Send their function to a browser. */
export const BROWSER_CALLERS: ReadonlySet<string> = new Set([
  "$$eval",
  "$eval",
  "addInitScript",
  "evaluate",
  "evaluateAll",
  "evaluateHandle",
  "evaluateOnNewDocument",
  "executeScript",
  "waitForFunction",
]);

export const CLI_PACKAGES: ReadonlySet<string> = new Set([
  "@commander-js/extra-typings",
  "cac",
  "citty",
  "cleye",
  "commander",
  "sade",
  "yargs",
]);
export const COMMAND_REGISTRARS: ReadonlySet<string> = new Set(["action", "command", "defineCommand"]);
/** What these are given runs for help or a usage error, as do the listeners for these events. */
export const HELP_REGISTRARS: ReadonlySet<string> = new Set([
  "addHelpText",
  "configureHelp",
  "configureOutput",
  "exitOverride",
  "fail",
  "help",
  "showHelp",
]);
export const HELP_EVENT = /^(?:--help|(?:before|after)(?:All)?Help|option:(?:help|version)|command:\*)$/;
export const COMMAND_DISPATCHERS: ReadonlySet<string> = new Set(["parse", "parseAsync", "runMain"]);

/** Register an HTTP route when called on something named like an app. */
export const ROUTE_REGISTRARS: ReadonlySet<string> = new Set([
  "all",
  "delete",
  "get",
  "head",
  "options",
  "patch",
  "post",
  "put",
]);
export const HTTP_APP_NAME = /(?:app|router|server|express|fastify|hono)$/i;
export const HTTP_SERVER_FACTORY = /^(?:https?|http2)\.create(?:Secure)?Server$/;
export const HTTP_LISTENERS: ReadonlySet<string> = new Set(["listen", "serve"]);
