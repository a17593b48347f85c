/** How a console method that reaches stdout on Node is moved to stderr. */
export interface ConsoleMethod {
  /**
   * - `error`: `console.error` prints the same bytes.
   * - `own-console`: only the same method of a console built on stderr does.
   * - `shared-console`: as `own-console`, and it keeps state with the methods in `sharesWith`.
   * - `label`: it prints its label, and nothing without one.
   */
  moves: "error" | "own-console" | "shared-console" | "label";
  /** Node implements it with `this.log`, so a redirect of `log` moves it too. */
  followsLog?: boolean;
  sharesWith?: readonly string[];
}

const TIMERS = ["time", "timeLog", "timeEnd"];

export const STDOUT_METHODS: ReadonlyMap<string, ConsoleMethod> = new Map<string, ConsoleMethod>([
  ["log", { moves: "error" }],
  ["info", { moves: "error" }],
  ["debug", { moves: "error" }],
  ["dir", { moves: "own-console" }],
  ["dirxml", { moves: "error" }],
  ["table", { moves: "own-console", followsLog: true }],
  ["count", { moves: "shared-console", followsLog: true, sharesWith: ["count", "countReset"] }],
  ["group", { moves: "label", followsLog: true }],
  ["groupCollapsed", { moves: "label", followsLog: true }],
  ["timeLog", { moves: "shared-console", followsLog: true, sharesWith: TIMERS }],
  ["timeEnd", { moves: "shared-console", followsLog: true, sharesWith: TIMERS }],
]);

/** The ways of writing that a redirect can move. Each is named after what the redirect assigns. */
export const CHANNELS = {
  /** A method of the one console object. */
  method: (name: string): string => `console.${name}`,
  /** A property of a new object put in the global's place; `node:console` still gives the old one. */
  replaced: (name: string): string => `globalThis.console.${name}`,
  consoleStream: "console._stdout",
  stream: "process.stdout.write",
};

/** The redirects that stop every console method, however early it was captured. */
export const BELOW_CONSOLE: readonly string[] = [CHANNELS.consoleStream, CHANNELS.stream];

/** The redirects that stop a method that is looked up on the console at each call. */
export function channelsOf(method: string, { isGlobal = true } = {}): string[] {
  return [
    CHANNELS.method(method),
    ...(isGlobal ? [CHANNELS.replaced(method)] : []),
    ...(STDOUT_METHODS.get(method)?.followsLog ? [CHANNELS.method("log")] : []),
    ...BELOW_CONSOLE,
  ];
}

/** A redirect of every console method that leaves the transport working. */
export const REDIRECT_STATEMENT = "Object.assign(console, new console.Console(process.stderr))";

/** The same as a module, for ES modules: their imports run before any of their statements. */
export const REDIRECT_MODULE = `data:text/javascript,${REDIRECT_STATEMENT}`;
