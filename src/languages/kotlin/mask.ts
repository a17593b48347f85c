const IN_CODE = /\/\/.*|\/\*|`[^`\n]*`|'(?:\\.\w*|[^'\\\n])'|(?<!\$)\$*"(?:"")?|[{}]/g;
const IN_COMMENT = /\/\*|\*\/|$/g;
const IN_STRING = /\\.|"|\$+\{|\$+|[\r\n]|$/g;
const IN_RAW_STRING = /"{3,}|\$+\{|\$+|$/g;

/** An open string, whose templates start with that many dollars. */
interface Quote {
  isRaw: boolean;
  dollars: number;
}

/**
 * The text with spaces for its comments and `_` for the words of its strings. The code in templates stays, and so does
 * every offset. Comments and strings nest, so no one pattern could do this.
 */
export function masked(text: string): string {
  let [result, at] = ["", 0];
  const next = (pattern: RegExp): RegExpExecArray | null => Object.assign(pattern, { lastIndex: at }).exec(text);
  const fill = (end: number, filler: string): void => put(filled(text.slice(at, end), filler));
  const put = (piece: string): void => {
    result += piece;
    at += piece.length;
  };
  /** For each open brace, the string that goes on after it. */
  const braces: (Quote | undefined)[] = [];

  function passComment(): void {
    let depth = 0;
    do {
      const { 0: mark, index } = next(IN_COMMENT) as RegExpExecArray;
      depth = mark === "/*" ? depth + 1 : mark === "*/" ? depth - 1 : 0;
      fill(index + mark.length, " ");
    } while (depth > 0);
  }

  function passString(quote: Quote): void {
    for (;;) {
      const { 0: mark, index } = next(quote.isRaw ? IN_RAW_STRING : IN_STRING) as RegExpExecArray;
      const isTemplate = mark.endsWith("${") && mark.length > quote.dollars;
      const kept = isTemplate ? "${" : mark.startsWith('"') ? mark.slice(-3) : "";
      fill(index + mark.length - kept.length, "_");
      put(kept);
      if (isTemplate) braces.push(quote);
      if (kept || mark.trim() === "") return;
    }
  }

  for (let match = next(IN_CODE); match; match = next(IN_CODE)) {
    const [token] = match;
    put(text.slice(at, match.index));
    if (token === "/*") passComment();
    else if (token.startsWith("//")) fill(at + token.length, " ");
    else if (token.startsWith("'")) put("'_'".padEnd(token.length));
    else if (token.startsWith("`")) put(token.replace(/[^\w`]/g, "_"));
    else if (token.endsWith('"')) {
      put(token.replaceAll("$", " "));
      passString({ isRaw: token.endsWith('"""'), dollars: Math.max(token.indexOf('"'), 1) });
    } else {
      put(token);
      const quote = token === "{" ? void braces.push(undefined) : braces.pop();
      if (quote) passString(quote);
    }
  }
  return result + text.slice(at);
}

export function blank(text: string): string {
  return filled(text, " ");
}

function filled(text: string, filler: string): string {
  return text.replace(/[^\r\n]+/g, ({ length }) => filler.repeat(length));
}
