/** The server cannot be checked any further. The message is a sentence for the user. */
export class ProbeError extends Error {}
