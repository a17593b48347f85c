import path from "node:path";
import type { Builder } from "../../../ir/builder.js";
import { global, member, UNDEFINED, UNKNOWN } from "../../../ir/expressions.js";
import type { Expression } from "../../../ir/ir.js";
import { countBelow, memo } from "../../../util/collections.js";
import { isInPackage } from "../installation.js";
import type { Node } from "../syntax/nodes.js";

/** What the parts of one file's lowering share. */
export class Lowering {
  readonly builder: Builder;
  readonly file: string;
  /** The file is a package's, in which no rule looks for prints. */
  readonly isInstalled: boolean;
  readonly mayHaveVars: boolean;
  /** It is in a generator that a compiler has made of an async function. */
  yieldsToAwait = false;
  /** The imports that are read as values. TypeScript drops the others. */
  readonly usedImports = new Set<Expression>();
  readonly #text: string;
  readonly #offsets = new Map<string, number[]>();

  constructor(builder: Builder, file: string, text: string) {
    this.builder = builder;
    this.file = file;
    this.isInstalled = isInPackage(file);
    this.mayHaveVars = /\bvar\b/.test(text);
    this.#text = text;
  }

  get path(): Expression {
    return { kind: "constant", value: this.file };
  }

  get folder(): Expression {
    return { kind: "constant", value: path.dirname(this.file) };
  }

  read(name: string): Expression {
    const meaning = this.builder.lookUp(name);
    if (meaning && meaning.kind !== "variable") this.usedImports.add(meaning);
    if (meaning) return meaning;
    switch (name) {
      case "undefined":
        return UNDEFINED;
      case "__filename":
        return this.path;
      case "__dirname":
        return this.folder;
      case "module":
        return { kind: "module", part: "holder" };
      case "exports":
        return member({ kind: "module", part: "holder" }, "exports");
      case "this":
      case "super":
      case "arguments":
        return UNKNOWN;
      default:
        return global(name === "global" ? "globalThis" : name);
    }
  }

  mayUse(word: "this" | "arguments", { range: [start, end] }: Node): boolean {
    const offsets = memo(this.#offsets, word, () =>
      Array.from(this.#text.matchAll(new RegExp(`\\b${word}\\b`, "g")), ({ index }) => index),
    );
    return (offsets[countBelow(offsets, start)] ?? end) < end;
  }
}
