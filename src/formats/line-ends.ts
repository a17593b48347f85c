/** For parsers that take only LF for a line's end: each lone CR becomes one, which keeps the offsets. */
export function withoutLoneCr(text: string): string {
  return text.replace(/\r(?!\n)/g, "\n");
}
