export const GLOBAL_OBJECTS: ReadonlySet<string> = new Set(["globalThis", "global"]);

/** Globals that keep their bare name. Others get a prefix, so that an undeclared `pino` is not taken for the package. */
export const RUNTIME_GLOBALS: ReadonlySet<string> = new Set([
  "Bun",
  "Deno",
  "JSON",
  "Java",
  "Math",
  "Object",
  "Promise",
  "Reflect",
  "System",
  "URL",
  "console",
  "java",
  "process",
  "require",
]);

/** Names that count as the real thing when undeclared, so that one pasted line is enough to try the plugin. */
export const ASSUMED_IMPORTS: ReadonlyMap<string, string> = new Map(
  ["spawn", "spawnSync", "execSync", "execFileSync"].map((name) => [name, `child_process.${name}`]),
);

/** Other spellings of one API, and the spelling that the catalog uses. */
export const SYNONYMS: ReadonlyMap<string, string> = new Map([
  ["bun", "Bun"],
  ["consola.consola", "consola"],
  ["consola.withTag()", "consola"],
  ["fs.promises", "fs/promises"],
  ["java.lang.System", "System"],
  ["module.createRequire()", "require"],
  ["pino.pino", "pino"],
  ["readline.promises", "readline/promises"],
  ["signale.scope()", "signale"],
  ["stream.promises", "stream/promises"],
]);

/** How code names stdout, stdin or the option that shares them. The analysis traces a value back to such a place. */
export const TRACED = {
  globals: /^(?:console|stdout|stdin)$/,
  members:
    /^(?:(?:process|Bun|Deno)\.std(?:in|out)|(?:globalThis|global)\.console|console\.(?!error$|warn$|Console$)\w+)$/,
  word: "inherit",
};
