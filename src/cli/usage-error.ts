/** The command was used wrongly, or has nothing to work on. Its message is shown as one line, and the exit code is 2. */
export class UsageError extends Error {
  /** Help to show below the message. */
  readonly usage: string | undefined;

  constructor(message: string, usage?: string) {
    super(message);
    this.usage = usage;
  }
}
