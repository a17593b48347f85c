/** Modules are named to the engine as paths: `a.b` is `a/b`, `.a` is `./a`, and `..` stays. */
export function specifierOf(dotted: string): string {
  const name = dotted.replace(/[\s\\]/g, "");
  const dots = name.length - name.replace(/^\.+/, "").length;
  const up = dots === 1 ? ["."] : Array<string>(Math.max(dots - 1, 0)).fill("..");
  return [...up, ...name.split(".").filter(Boolean)].join("/");
}

/** Importing a module first runs the packages above it. */
export function withPackages(specifier: string): string[] {
  return specifier.split("/").map((_, index, parts) => parts.slice(0, index + 1).join("/"));
}

/** Resolves in a project whose `mcp` protects stdout while it serves. */
export const PROTECTING_SDK = "<mcp 2>";

/** Put before a specifier, resolves only if that module deals in a server class. */
export const SERVER_IN = "<server in>";
