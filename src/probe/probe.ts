import { LateDiscovery, LEGACY_REVISION, MODERN_REVISION, Refused } from "./handshake.js";
import type { Report } from "./report.js";
import { type Plan, type Run, runOnce } from "./run.js";
import type { Command } from "./server-process.js";

/**
 * Runs a server through startup, requests and shutdown, in each era that it speaks. A server keeps to the era that it
 * was opened in, so each takes a start of its own. The actions are performed once, in the newest.
 */
export async function probe(command: Command, plan: Plan): Promise<Report> {
  const others: Run[] = [];
  let main = await runOnce(command, plan, "either");
  if (main.handshakeError && !plan.signal.aborted) {
    others.push({ ...main, failure: null });
    // Some legacy servers do not survive a request that they do not know.
    main = await runOnce(command, plan, main.handshakeError instanceof LateDiscovery ? "modern" : "legacy");
  }
  if (main.revisions.includes(MODERN_REVISION) && !main.failure && !plan.signal.aborted) {
    const legacy = await runOnce(command, { ...plan, actions: [], waitSeconds: 0 }, "legacy");
    const failure = legacy.handshakeError instanceof Refused ? null : legacy.failure;
    others.push({
      ...legacy,
      failure: failure && { ...failure, cause: `In revision ${LEGACY_REVISION}: ${failure.cause}` },
    });
  }
  return reportOf(main, others);
}

/** Other starts mostly repeat the main one, and add only what is new. */
export function reportOf(main: Run, others: readonly Run[] = []): Report {
  const runs = [main, ...others];
  const merged = <Item>(itemsOf: (run: Run) => Item[], keyOf: (item: Item) => unknown[]): Item[] =>
    runs.map(itemsOf).reduce((known, items) => {
      const keys = new Set(known.map((item) => JSON.stringify(keyOf(item))));
      return [...known, ...items.filter((item) => !keys.has(JSON.stringify(keyOf(item))))];
    });
  const findings = merged(
    (run) => run.findings,
    ({ request, text }) => [request, text],
  );
  const failure = runs.find((run) => run.failure)?.failure ?? null;
  return {
    status: failure ? "failed" : findings.length > 0 ? "polluted" : "clean",
    findings,
    omitted: (runs.find(({ omitted }) => omitted.lines > 0) ?? main).omitted,
    requests: merged(
      (run) => run.requests,
      ({ request, error }) => [request, error],
    ),
    stoppedBy: main.stoppedBy,
    failure,
    revisions: [...new Set(runs.flatMap(({ revisions }) => revisions))],
    unexercised: main.unexercised,
  };
}
