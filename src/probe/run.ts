import type { Action } from "./actions.js";
import { Attribution } from "./attribution.js";
import { Connection } from "./connection.js";
import { Conversation } from "./conversation.js";
import { findingsOf } from "./findings.js";
import { type Opening, shakeHands } from "./handshake.js";
import { ProbeError } from "./probe-error.js";
import type { Failure, Report, Step } from "./report.js";
import { type Command, ServerProcess } from "./server-process.js";
import { Trace } from "./trace.js";

/** What to do with a server. */
export interface Plan {
  actions: Action[];
  /** The actions are for several servers, so each gets only those that it lists. */
  isShared: boolean;
  /** An action that does not succeed is a failure. */
  isStrict: boolean;
  timeoutSeconds: number;
  waitSeconds: number;
  /** Kills the server at once. */
  signal: AbortSignal;
}

export interface Run extends Omit<Report, "status"> {
  /** Why the server ran and no revision was agreed on. */
  handshakeError?: ProbeError;
}

/** Starts a server once, and takes it through to shutdown. No process of it is left when this settles. */
export async function runOnce(command: Command, plan: Plan, opening: Opening): Promise<Run> {
  const trace = new Trace();
  try {
    const server = await ServerProcess.start({ ...command, env: trace.environment(command.env) });
    return await attend(server, trace, command, plan, opening);
  } catch (error) {
    if (error instanceof ProbeError) return notStarted(error.message);
    throw error;
  } finally {
    trace.remove();
  }
}

export function notStarted(cause: string): Run {
  return { ...emptyRun(), failure: { phase: "startup", request: null, cause, stderr: "" } };
}

function emptyRun(): Run {
  return {
    findings: [],
    omitted: { lines: 0, bytes: 0 },
    requests: [],
    stoppedBy: null,
    failure: null,
    revisions: [],
    unexercised: { tools: [], resources: [], prompts: [] },
  };
}

async function attend(
  server: ServerProcess,
  trace: Trace,
  command: Command,
  plan: Plan,
  opening: Opening,
): Promise<Run> {
  const connection = new Connection(server, () => trace.now(), plan.timeoutSeconds);
  const run: Run = { ...emptyRun(), omitted: connection.strays.omitted };
  const failureIn = ({ phase, request }: Step, cause: string): Failure => ({
    phase,
    request,
    cause,
    stderr: server.stderr,
  });
  const kill = (): void => void server.kill();
  plan.signal.addEventListener("abort", kill);
  if (plan.signal.aborted) kill();

  let conversation: Conversation | undefined;
  try {
    try {
      const greeting = await shakeHands(connection, opening);
      run.revisions = [greeting.revision];
      conversation = new Conversation(connection, greeting);
      await conversation.listAll();
      for (const action of plan.actions)
        if (!plan.isShared || conversation.offers(action)) await conversation.perform(action);
      if (plan.waitSeconds > 0) await connection.wait(plan.waitSeconds);
    } catch (error) {
      if (!(error instanceof ProbeError)) throw error;
      run.failure = failureIn(connection.step, error.message);
      if (!conversation) run.handshakeError = error;
    }
    const setback = plan.isStrict ? conversation?.setbacks[0] : undefined;
    if (setback) {
      const cause = `With --strict, it must succeed: ${setback.error ?? setback.unfinished}`;
      run.failure ??= failureIn({ phase: "request", request: setback.request }, cause);
    }
    connection.begin("shutdown");
    run.stoppedBy = await server.stop();
  } finally {
    plan.signal.removeEventListener("abort", kill);
    await server.kill(trace.read().flatMap((record) => (record.type === "detach" ? [record.group] : [])));
  }
  connection.finish();

  return {
    ...run,
    ...(conversation && { requests: conversation.exchanges, unexercised: conversation.unexercised }),
    findings: findingsOf(connection, new Attribution(trace.read(), command), run.revisions[0] ?? null),
  };
}
