import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import spawn from "cross-spawn";
import { ProbeError } from "./probe-error.js";
import { descendantsOf, HAS_GROUPS, signalGroup } from "./process-tree.js";
import type { Report } from "./report.js";
import { within } from "./within.js";

/** How long the SDK's clients wait after closing stdin, and again after SIGTERM. */
const GRACE_MS = 2000;
/** How long the pipes may stay open after the process has ended, and the reverse. */
const DRAIN_MS = 1000;
const STDERR_BYTES = 4000;

const START_ERRORS: Record<string, string> = {
  ENOENT: "it was not found",
  EACCES: "it is not executable",
  ERR_INVALID_ARG_VALUE: "a word or a variable is empty or holds a NUL",
};

/** What to start. */
export interface Command {
  command: string;
  args: string[];
  env: NodeJS.ProcessEnv;
  cwd: string;
  /** The command as the user wrote it, with no variable filled in. */
  label: string;
  /** Values that the probe must not repeat. */
  secrets: string[];
}

export function isFolder(folder: string): boolean {
  return fs.existsSync(path.join(folder, path.sep));
}

/** The server and everything that it starts. */
export class ServerProcess {
  /** Resolves once no reply can come, with the start of a sentence that says why. */
  readonly gone: Promise<string>;
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #closed: Promise<true>;
  readonly #groups = new Set<number>();
  #stderr = Buffer.alloc(0);

  /** It throws `ProbeError`. */
  static async start({ command, args, env, cwd, label }: Command): Promise<ServerProcess> {
    try {
      const child = spawn(command, args, { env, cwd, detached: HAS_GROUPS, windowsHide: true });
      await once(child, "spawn");
      return new ServerProcess(child as ChildProcessWithoutNullStreams);
    } catch (error) {
      // Node's own message may quote a secret.
      const { code = "" } = error as NodeJS.ErrnoException;
      throw new ProbeError(`Cannot start ${label}: ${START_ERRORS[code] ?? code}.`);
    }
  }

  private constructor(child: ChildProcessWithoutNullStreams) {
    this.#child = child;
    // A server that has closed its stdin shows as one that exits or does not answer.
    child.stdin.on("error", () => {});
    // So does a command that the shell of Windows did not find.
    child.on("error", () => {});
    child.stderr.on("data", (chunk: Buffer) => {
      this.#stderr = Buffer.concat([this.#stderr, chunk]).subarray(-STDERR_BYTES);
    });
    this.#closed = new Promise((resolve) => child.once("close", () => resolve(true)));
    this.gone = new Promise((resolve) => {
      const onEnd = (): void => void within(DRAIN_MS, this.#closed).then(() => resolve(this.#describeEnd()));
      child.once("exit", onEnd).stdout.once("end", onEnd);
    });
  }

  /** The end of what the server wrote to stderr. */
  get stderr(): string {
    return this.#stderr.toString();
  }

  /** Whether the server has stopped reading its stdin. */
  get isBackedUp(): boolean {
    return this.#child.stdin.writableNeedDrain;
  }

  onOutput(listener: (chunk: Buffer) => void): void {
    const { stdout } = this.#child;
    stdout.on("data", (chunk: Buffer) => {
      listener(chunk);
      // One chunk a turn, so that a flood cannot hold up timers and signals.
      stdout.pause();
      setImmediate(() => stdout.resume());
    });
  }

  write(text: string): void {
    this.#child.stdin.write(text);
  }

  /** Asks as a client does: closes stdin, waits, sends SIGTERM and waits. `kill` must follow. */
  async stop(): Promise<Report["stoppedBy"]> {
    const { pid, exitCode, signalCode, stdin } = this.#child;
    if (pid === undefined || exitCode !== null || signalCode !== null) return null;
    this.#noteGroups();
    stdin.end();
    if (await within(GRACE_MS, this.#closed)) return "stdin";
    this.#signal("SIGTERM");
    return (await within(GRACE_MS, this.#closed)) ? "SIGTERM" : "SIGKILL";
  }

  /** Ends whatever is left, along with these other process groups, and reads the last output. */
  async kill(groups: number[] = []): Promise<void> {
    for (const group of groups) this.#groups.add(group);
    this.#signal("SIGKILL");
    await within(DRAIN_MS, this.#closed);
    for (const stream of this.#child.stdio) stream?.destroy();
    this.#child.unref();
  }

  #signal(signal: NodeJS.Signals): void {
    this.#noteGroups();
    for (const group of this.#groups) signalGroup(group, signal);
  }

  /** Any descendant may lead a group of its own, and cannot be found once its parent has ended. */
  #noteGroups(): void {
    const { pid } = this.#child;
    if (pid !== undefined) for (const leader of [pid, ...descendantsOf(pid)]) this.#groups.add(leader);
  }

  #describeEnd(): string {
    const { exitCode, signalCode } = this.#child;
    if (signalCode !== null) return `The server was ended by ${signalCode}`;
    if (exitCode !== null) return `The server exited with code ${exitCode}`;
    return "The server closed its stdout";
  }
}
