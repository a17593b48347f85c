import type { Message } from "./connection.js";
import jsonRpc from "./json-rpc.cjs";

export interface Glued {
  message: Message;
  /** The rest of the line. */
  stray: string;
}

/** Finds a message at the end of a line that holds more, or else at its start. */
export function findGlued(line: string): Glued | undefined {
  if (!line.includes("jsonrpc")) return undefined;
  const last = line.trimEnd().length - 1;
  if (line[last] === "}") {
    const start = matchingBrace(line, last, -1);
    const message = start > 0 ? jsonRpc.parseMessage(line.slice(start)) : undefined;
    if (message) return { message, stray: line.slice(0, start) };
  }
  const end = line.startsWith("{") ? matchingBrace(line, 0, 1) + 1 : 0;
  const message = jsonRpc.parseMessage(line.slice(0, end));
  return message && end <= last ? { message, stray: line.slice(end) } : undefined;
}

/** Where the brace at `from` is matched, or -1. One pass finds the only candidate, where trying each would be quadratic. */
function matchingBrace(text: string, from: number, direction: 1 | -1): number {
  let depth = 0;
  let isInString = false;
  for (let index = from; index >= 0 && index < text.length; index += direction) {
    const character = text[index];
    if (character === '"' && !isEscaped(text, index)) isInString = !isInString;
    if (isInString || (character !== "{" && character !== "}")) continue;
    depth += character === "{" ? 1 : -1;
    if (depth === 0) return index;
  }
  return -1;
}

function isEscaped(text: string, index: number): boolean {
  let start = index;
  while (text[start - 1] === "\\") start--;
  return (index - start) % 2 === 1;
}
