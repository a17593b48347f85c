import { Attribution } from "./attribution.js";
import { Connection } from "./connection.js";
import { Conversation, type ToolCall } from "./conversation.js";
import { ProbeError } from "./probe-error.js";
import type { Failure, Finding, Report } from "./report.js";
import { ServerProcess } from "./server-process.js";
import { Trace } from "./trace.js";

export interface ProbeOptions {
  command: string;
  args: string[];
  calls: ToolCall[];
  timeoutSeconds: number;
  /** Kills the server at once. */
  signal: AbortSignal;
}

/** Runs a server through startup, requests and shutdown. No process of it is left when this settles. */
export async function probe(options: ProbeOptions): Promise<Report> {
  const trace = new Trace();
  try {
    return await probeWith(trace, options);
  } finally {
    trace.remove();
  }
}

async function probeWith(
  trace: Trace,
  { command, args, calls, timeoutSeconds, signal }: ProbeOptions,
): Promise<Report> {
  const server = new ServerProcess(command, args, trace.environment());
  const connection = new Connection(server, () => trace.now());
  const conversation = new Conversation(connection, timeoutSeconds);
  signal.addEventListener("abort", () => void server.kill());

  let failure: Failure | null = null;
  let stoppedBy: Report["stoppedBy"];
  try {
    await conversation.hold(calls).catch((error: unknown) => {
      if (!(error instanceof ProbeError)) throw error;
      const { phase, request } = connection.step;
      failure = { phase, request, cause: error.message, stderr: server.stderr };
    });
    connection.begin("shutdown");
    stoppedBy = await server.stop();
  } finally {
    await server.kill(trace.read().flatMap((record) => (record.type === "detach" ? [record.group] : [])));
  }
  connection.finish();

  const { sightings, omitted } = connection.strays;
  const attribution = new Attribution(trace.read());
  const findings = sightings.map((sighting): Finding => {
    const { phase, request } = sighting.step;
    return { phase, request, ...sighting.stray, sources: attribution.sourcesOf(sighting) };
  });
  const status = failure ? "failed" : findings.length > 0 ? "polluted" : "clean";
  return { status, findings, omitted, requests: conversation.exchanges, stoppedBy, failure };
}
