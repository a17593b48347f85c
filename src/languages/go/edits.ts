/** Moves a print to stderr. The print still uses `fmt`, so no import is left unused, but `os` may be new. */
import { insert, lineBreakOf } from "../../findings/edits.js";
import type { Edit } from "../../findings/finding.js";
import { type Node, unwrap } from "../../tree-sitter/nodes.js";
import type { GoFile } from "./file.js";
import { nameOfImport } from "./outline.js";
import { argumentsOf, lastName, mayGiveSeveral, partsOfSelector, stringIn } from "./syntax.js";

export class Edits {
  readonly #file: GoFile;
  /** What the file calls the package `os`, or will. None if the name means something else in the whole package. */
  readonly #os: string | undefined;
  readonly #import: Edit[];

  /** `isDeclaredNearby` asks whether another file of the package declares a name. */
  constructor(file: GoFile, isDeclaredNearby: (name: string) => boolean) {
    const known = file.outline.imports.find(({ path, alias }) => path === "os" && alias !== "_");
    const isTaken = (): boolean =>
      file.outline.imports.some((each) => nameOfImport(each) === "os") || isDeclaredNearby("os");
    this.#file = file;
    this.#os = known ? (known.alias ?? "os") : isTaken() ? undefined : "os";
    this.#import = known ? [] : importOs(file);
  }

  /** None where `os` cannot be named. */
  toStderr(call: Node): Edit[] | undefined {
    const [file, os] = [this.#file, this.#os];
    if (os === undefined || file.declarationOf(os === "." ? "Stderr" : os, call)) return undefined;
    const [callee, list] = call.children as [Node, Node];
    const [stderr, name, args] = [os === "." ? "Stderr" : `${os}.Stderr`, lastName(callee), argumentsOf(call)];
    const range = [callee.range[1] - name.length, callee.range[1]] as const;
    const ending = name.slice("P".length);
    // The several results of a call can only be passed on by themselves.
    if (args.length === 1 && mayGiveSeveral(unwrap(args[0] as Node))) {
      const text = `Fprint(${stderr}, ${callee.text.slice(0, -name.length)}Sp${ending}`;
      return [...this.#import, { range, text }, insert(call.range[1], ")")];
    }
    const gap = /^\s*/.exec(list.text.slice(1))?.[0] || " ";
    const stream = args.length === 0 ? stderr : gap.includes("\n") ? `${gap}${stderr},` : `${stderr}, `;
    return [...this.#import, { range, text: `Fp${ending}` }, insert(list.range[0] + 1, stream)];
  }
}

/** Where gofmt would sort it, in the group that imports `fmt`. */
function importOs({ tree: { nodes, text } }: GoFile): Edit[] {
  const pathOf = (specification: Node): string => stringIn(specification.get("path")) ?? "";
  const fmt = nodes.find((node) => node.type === "import_spec" && pathOf(node) === "fmt");
  if (!fmt?.parent) return [];
  const lineBreak = lineBreakOf(text);
  const siblings = fmt.parent.children;
  let last = fmt;
  for (const next of siblings.slice(siblings.indexOf(fmt) + 1)) {
    if (pathOf(next) > "os" || /\n\s*\n/.test(text.slice(last.range[1], next.range[0]))) break;
    last = next;
  }
  const indent = /[ \t]*$/.exec(text.slice(text.lastIndexOf("\n", last.range[0]) + 1, last.range[0]))?.[0];
  const comment = /^[ \t]*\/\/[^\r\n]*/.exec(text.slice(last.range[1]))?.[0] ?? "";
  const start = fmt.parent.type === "import_spec_list" ? indent : "import ";
  return [insert(last.range[1] + comment.length, `${lineBreak}${start}"os"`)];
}

/** `color.Red` ends its format with a line break, and formats only if it has arguments. None unless the format is written out. */
export function coloredToStderr(callee: Node, call: Node): Edit[] | undefined {
  const [[color, name], [format, other]] = [partsOfSelector(callee), argumentsOf(call)];
  if (!color || !name || format?.type !== "interpreted_string_literal" || other?.type === "variadic_argument")
    return undefined;
  const text = `New(${color.text}.Fg${name.text}).Fprint${other ? "f" : ""}`;
  const last = format.children.at(-1);
  const isEnded = last?.type === "escape_sequence" && /^\\(?:n|x0[aA]|012|u000[aA])$/.test(last.text);
  const lineBreak = isEnded ? [] : [insert(format.range[1] - 1, "\\n")];
  return [{ range: name.range, text }, insert(format.range[0], `${color.text}.Error, `), ...lineBreak];
}

/** For `os.Stdout`, which has the type of `os.Stderr`. */
export function renamedToStderr({ range: [, end] }: Node): Edit {
  return { range: [end - "Stdout".length, end], text: "Stderr" };
}
