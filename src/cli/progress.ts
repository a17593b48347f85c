const [DELAY_MS, TICK_MS] = [2000, 200];

/** One line on stderr, a terminal, that appears once a run has taken a while. */
export class Progress {
  task = "analysing the project";
  #timer: NodeJS.Timeout;
  #isShown = false;

  constructor() {
    this.#timer = setTimeout(() => this.#draw(), DELAY_MS);
  }

  end(): void {
    clearTimeout(this.#timer);
    if (this.#isShown) this.#write("");
  }

  #draw(): void {
    this.#isShown = true;
    this.#write(`mcp-stdio: ${this.task}, ${Math.floor(process.uptime())} s`);
    this.#timer = setTimeout(() => this.#draw(), TICK_MS);
  }

  /** A line that wrapped could not be wiped. */
  #write(text: string): void {
    process.stderr.cursorTo(0);
    process.stderr.write(text.slice(0, (process.stderr.columns || Infinity) - 1));
    process.stderr.clearLine(1);
  }
}
