/** Reads valid code that the grammar lacks, such as an `#if` in a chain of calls, by respelling it. Every offset is kept. */
import type { SyntaxTree } from "../../tree-sitter/nodes.js";

const DIRECTIVE = /^[ \t]*#[ \t]*(?:if|elif|else|endif|region|endregion|pragma|nullable)\b.*/gm;
/** Arms after the first that hold no further directive, and nothing that a rule looks for. */
const QUIET_ARMS =
  /^[ \t]*#[ \t]*(?:elif|else)\b.*(?:\r?\n(?![ \t]*#|.*(?:Console|Process|Transport|Write)).*)*(?=\r?\n[ \t]*#[ \t]*e)/gm;

/** An empty interpolated string, and a variable that is named like a modifier. */
function respelt(text: string): string {
  return text.replace(/\$(?=""(?!"))/g, " ").replace(/\brequired\b(?=[.?[,;)]|\s*=)/g, "requirEd");
}

function without(pattern: RegExp, text: string): string {
  return text.replace(pattern, (found) => found.replace(/[^\r\n]/g, " "));
}

export function leniently(parse: (text: string) => SyntaxTree): (text: string) => SyntaxTree {
  function read(text: string): SyntaxTree {
    const tree = parse(text);
    if (!tree.hasError) return tree;
    // First with all arms, one after the other. Arms that each end one expression cannot be read together.
    for (const arms of [text, without(QUIET_ARMS, text)]) {
      const plain = parse(respelt(without(DIRECTIVE, arms)));
      if (!plain.hasError) return plain;
    }
    return tree;
  }
  let last: { text: string; tree: SyntaxTree } | undefined;
  return (text) => (last?.text === text ? last : (last = { text, tree: read(text) })).tree;
}
