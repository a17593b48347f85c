/** The command was used wrongly, or has nothing to work on. Its message is shown as it is, and the exit code is 2. */
export class UsageError extends Error {}
