import { LOGGING, LOGGING_TYPE, THRESHOLD } from "../../catalog/csharp/loggers.js";
import { insert, lineBreakOf } from "../../findings/edits.js";
import type { Edit } from "../../findings/finding.js";
import type { Node, SyntaxTree } from "../../tree-sitter/nodes.js";

const TRAILING_COMMENT = /[ \t]*\/\/.*|/y;

/** Writes the cure of the console logger so that it compiles in this file, whatever else the project imports. */
export class Spelling {
  /** A lambda that sets the threshold. */
  readonly threshold: string;
  readonly #tree: SyntaxTree;
  readonly #words: Set<string>;
  readonly #namespace: string;
  readonly #hasUsing: boolean;
  /** The `using` that one for the logger can follow. None if that could make a name ambiguous. */
  readonly #lastUsing: Node | undefined;

  constructor(tree: SyntaxTree) {
    const { root, text } = (this.#tree = tree);
    this.#words = new Set(text.match(/(?<![\w.])\w+/g));
    this.#namespace = /\.Microsoft\b/.test(text) ? `global::${LOGGING}` : LOGGING;
    const usings = root.ofType("using_directive");
    const using = `using ${LOGGING};`;
    this.#hasUsing = usings.some((each) => each.text.endsWith(using));
    const mayClash = text.includes(using) || [...this.#words].some((word) => LOGGING_TYPE.test(word));
    this.#lastUsing = mayClash ? undefined : usings.at(-1);
    // Many projects have a `LogLevel` of their own.
    const level = /\bLogging\s*\.SetMinimumLevel\(LogLevel\./.test(text) ? "LogLevel" : `${this.#namespace}.LogLevel`;
    const options = this.freeName("options");
    this.threshold = `${options} => ${options}.${THRESHOLD} = ${level}.Trace`;
  }

  freeName(name: string): string {
    return this.#words.has(name) ? this.freeName(`console${name.charAt(0).toUpperCase()}${name.slice(1)}`) : name;
  }

  /** The call, and the `using` that it needs. */
  addConsole(logging: string): [string, ...Edit[]] {
    const call = `${logging}.AddConsole(${this.threshold})`;
    if (this.#hasUsing) return [call];
    return this.#lastUsing
      ? [call, this.lineAfter(this.#lastUsing, `using ${LOGGING};`)]
      : [`${this.#namespace}.ConsoleLoggerExtensions.AddConsole(${logging}, ${this.threshold})`];
  }

  /** A comment that ends the statement's line stays there. */
  lineAfter({ range: [start, end] }: Node, code: string): Edit {
    const { text } = this.#tree;
    const [indent] = /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", start) + 1, start)) ?? [];
    TRAILING_COMMENT.lastIndex = end;
    return insert(end + (TRAILING_COMMENT.exec(text)?.[0].length ?? 0), `${lineBreakOf(text)}${indent}${code}`);
  }
}
