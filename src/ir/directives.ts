import type { Directive } from "./ir.js";

const HINT = /(?:\/\/|\/\*|#)[\s*]*mcp-stdio:\s*((?:not-)?serving)/g;

const DIRECTIVE = /^[\s*/]*mcp-stdio:\s*((?:not-)?serving)(?:\s+--[^]*|[\s*]*)$/;

export interface Comment {
  start: number;
  end: number;
  /** Without the marks that open and close it. */
  value: string;
}

/** The kinds of directive that a text may hold, without parsing it. */
export function directivesHintedIn(text: string): Directive[] {
  return text.includes("mcp-stdio:")
    ? [...new Set(Array.from(text.matchAll(HINT), ([, kind]) => kind as Directive))]
    : [];
}

/** The directives of a file, by the offset of the code that each stands before. */
export function directivesOf(text: string, commentsOf: () => readonly Comment[]): Map<number, Directive> {
  const directives = new Map<number, Directive>();
  if (directivesHintedIn(text).length === 0) return directives;
  const comments = commentsOf();
  const endOfCommentAt = new Map(comments.map(({ start, end }) => [start, end]));
  for (const { value, end } of comments) {
    const directive = DIRECTIVE.exec(value)?.[1] as Directive | undefined;
    if (!directive) continue;
    let at = end;
    while (endOfCommentAt.has(at) || /\s/.test(text[at] ?? "")) at = endOfCommentAt.get(at) ?? at + 1;
    directives.set(at, directive);
  }
  return directives;
}
