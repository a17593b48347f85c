/** The clients of the TypeScript SDK close the connection at this length. */
export const MAX_LINE_BYTES = 10 * 1024 * 1024;

export interface Line<Mark> {
  /** With its line break, if it had one. Only the start of a line past the limit. */
  text: string;
  bytes: number;
  /** What `mark` gave when the line's first byte came. */
  mark: Mark;
}

/** Cuts bytes into lines, in bounded memory. */
export class LineSplitter<Mark> {
  #open: { bytes: number; mark: Mark } | undefined;
  /** Copying into one buffer costs the same however small the chunks are. */
  readonly #buffer = Buffer.allocUnsafe(MAX_LINE_BYTES);

  constructor(
    private readonly mark: () => Mark,
    private readonly onLine: (line: Line<Mark>) => void,
  ) {}

  push(chunk: Buffer): void {
    for (let start = 0; start < chunk.length;) {
      const lineEnd = chunk.indexOf("\n", start) + 1;
      const end = lineEnd || chunk.length;
      this.#open ??= { bytes: 0, mark: this.mark() };
      if (this.#open.bytes < MAX_LINE_BYTES) chunk.copy(this.#buffer, this.#open.bytes, start, end);
      this.#open.bytes += end - start;
      if (lineEnd) this.flush();
      start = end;
    }
  }

  /** Ends the open line, if there is one. */
  flush(): void {
    if (!this.#open) return;
    const { bytes, mark } = this.#open;
    this.#open = undefined;
    this.onLine({ text: this.#buffer.toString("utf8", 0, Math.min(bytes, MAX_LINE_BYTES)), bytes, mark });
  }
}
