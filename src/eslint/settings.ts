export type Scope = "auto" | "server" | "all";

/** `settings["mcp-stdio"]` */
export interface Settings {
  /** The project's folder, instead of the detected one. A relative path starts at ESLint's working folder. */
  root?: string;
  /** Files or globs, relative to the root, that run while serving. */
  entries?: readonly string[];
  scope?: Scope;
  /** The installed packages are read too. */
  dependencies?: boolean;
}

export const NAMESPACE = "mcp-stdio";

const isText = (value: unknown): boolean => typeof value === "string" && value !== "";

const FIELDS: ReadonlyMap<string, [expected: string, isValid: (value: unknown) => boolean]> = new Map([
  ["root", ["the path of a folder", isText]],
  ["entries", ["an array of files or globs", (value) => Array.isArray(value) && value.every(isText)]],
  ["scope", ['"auto", "server" or "all"', (value) => value === "auto" || value === "server" || value === "all"]],
  ["dependencies", ["true or false", (value) => typeof value === "boolean"]],
]);

export function readSettings(shared: Readonly<Record<string, unknown>>): Settings {
  const settings = shared[NAMESPACE] ?? {};
  const name = `settings["${NAMESPACE}"]`;
  if (typeof settings !== "object" || Array.isArray(settings)) throw new Error(`${name} must be an object.`);
  for (const [key, value] of Object.entries(settings)) {
    // The presets put this here for `--cache`.
    if (key === "toJSON") continue;
    const [expected, isValid] = FIELDS.get(key) ?? [];
    if (!isValid) throw new Error(`${name} has no setting "${key}". It has ${[...FIELDS.keys()].join(", ")}.`);
    if (value !== undefined && !isValid(value))
      throw new Error(`${name}.${key} must be ${expected}, not ${JSON.stringify(value)}.`);
  }
  return settings;
}

/** The name without the prefix, if the rule is one of ours. */
export function nameOfRule(ruleId: string): string | undefined {
  return ruleId.startsWith(`${NAMESPACE}/`) ? ruleId.slice(NAMESPACE.length + 1) : undefined;
}
