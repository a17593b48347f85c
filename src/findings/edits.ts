import type { Edit } from "./finding.js";

export function insert(at: number, text: string): Edit {
  return { range: [at, at], text };
}

export function lineBreakOf(text: string): string {
  return text.includes("\r\n") ? "\r\n" : "\n";
}
