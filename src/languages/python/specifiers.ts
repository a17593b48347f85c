/** What starts a specifier that is the path of a file, as a config gives it. */
export const BY_PATH = "<path>";

/** Modules are named to the engine as paths: `a.b` is `a/b`, `.a` is `./a`, and `..` stays. */
export function specifierOf(dotted: string): string {
  const name = dotted.replace(/[\s\\]/g, "");
  const dots = name.length - name.replace(/^\.+/, "").length;
  const up = dots === 1 ? ["."] : Array<string>(Math.max(dots - 1, 0)).fill("..");
  return [...up, ...name.split(".").filter(Boolean)].join("/");
}
