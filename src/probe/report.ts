// What a probe found. `--format json` prints a Report as it is, so docs/probe.md describes these types.

export type Phase = "startup" | "request" | "wait" | "shutdown";

/** What the probe was doing at some moment. */
export interface Step {
  phase: Phase;
  /** In the request phase: the method, and for a call the tool's name after it. */
  request: string | null;
}

export interface Location {
  file: string;
  line: number;
  column: number;
}

/** What a stack says about who is responsible. */
export interface Caller {
  /** The nearest frame in the project's own code. */
  location: Location | null;
  /** The packages between that frame and the write, outermost first. */
  packages: string[];
  /** The innermost frame, if it is in a package. */
  packageLocation: Location | null;
}

export type Source =
  | ({ kind: "write" } & Caller)
  | ({ kind: "child"; command: string } & Caller)
  | { kind: "before-node" | "not-node" | "unknown" };

/** A line of stdout, or the part of one, that is not a message. */
export interface Stray {
  kind: "text" | "blank" | "escape" | "json" | "oversized";
  /** With its line break, if it had one. Long text is cut. */
  text: string;
  bytes: number;
  /** The message that shared the line, which a client would have lost. */
  lost: string | null;
}

export interface Finding extends Step, Stray {
  sources: Source[];
  /** Python still held the text when the server ended. In a longer session it would have come out. */
  buffered: boolean;
  /** The revision that the server was speaking; null if it agreed on none. */
  revision: string | null;
}

export interface Exchange {
  request: string;
  /** The server's words, if it answered with an error. */
  error: string | null;
  /** Only there if the server wanted more than the probe can give, which it names. */
  unfinished?: string;
}

/** What a server offers, by name or URI. */
export type Offers = Record<"tools" | "resources" | "prompts", string[]>;

export interface Failure extends Step {
  cause: string;
  stderr: string;
}

export interface Report {
  status: "clean" | "polluted" | "failed";
  findings: Finding[];
  /** Stray output that is counted but not listed. */
  omitted: { lines: number; bytes: number };
  requests: Exchange[];
  /** The last thing that was needed to stop the server; null if it ended unasked or never ran. */
  stoppedBy: "stdin" | "SIGTERM" | "SIGKILL" | null;
  failure: Failure | null;
  /** Those that the server spoke, the newer first. */
  revisions: string[];
  /** What it lists, and no request ran to its end. */
  unexercised: Offers;
}

/** One entry of a client's config. */
export type ServerReport = { name: string } & (Report | { status: "skipped"; reason: string });

export interface ConfigReport {
  /** `skipped` if no server was started. */
  status: ServerReport["status"];
  /** Whose rules were used for the variables. */
  client: string;
  servers: ServerReport[];
  /** The calls, reads and prompts that none of several servers offers. */
  unoffered: string[];
}
