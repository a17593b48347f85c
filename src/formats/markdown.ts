import MarkdownIt from "markdown-it";

/** A fenced block that holds data. */
export interface Block {
  /** That of a file in its format. */
  extension: string;
  range: readonly [number, number];
  /** As long as its range: what a list or a quote puts before its lines is blank. */
  text: string;
  /** The heading that it stands under, and the paragraph just before it. */
  captions: string[];
}

const EXTENSIONS: readonly [language: RegExp, extension: string][] = [
  [/^ya?ml\b/i, ".yaml"],
  [/^toml\b/i, ".toml"],
  [/^properties\b/i, ".properties"],
];

/** People tag JSON in many ways, or not at all. */
const JSON_START = /^\s*(?:\{|\/[/*])/;

const parser = new MarkdownIt("commonmark");
parser.core.ruler.enableOnly(["normalize", "block"]);

export function dataBlocksOf(markdown: string): Block[] {
  const starts = [0, ...Array.from(markdown.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length)];
  const startOf = (line: number): number => starts[line] ?? markdown.length;
  const tokens = parser.parse(markdown, {});
  let heading = "";
  return tokens.flatMap(({ type, info, content, map }, index) => {
    if (type === "heading_open") heading = tokens[index + 1]?.content ?? "";
    const extension = type === "fence" && extensionOf(info.trim(), content);
    if (!extension || !map) return [];

    const first = map[0] + 1;
    const lines = content.replace(/\n$/, "").split("\n");
    const text = lines.map((line, at) =>
      blankedUpTo(line, markdown.slice(startOf(first + at), startOf(first + at + 1))),
    );
    const paragraph = tokens[index - 1]?.type === "paragraph_close" ? (tokens[index - 2]?.content ?? "") : "";
    const range = [startOf(first), startOf(first + lines.length)] as const;
    return { extension, range, text: text.join(""), captions: [heading, paragraph] };
  });
}

function extensionOf(info: string, content: string): string | undefined {
  return EXTENSIONS.find(([language]) => language.test(info))?.[1] ?? (JSON_START.test(content) ? ".json" : undefined);
}

function blankedUpTo(content: string, written: string): string {
  const margin = Math.max(0, written.replace(/[\r\n]+$/, "").length - content.length);
  return " ".repeat(margin) + written.slice(margin);
}
