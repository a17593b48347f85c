/** The thread that holds the engine and runs the rules beside it. */
// Of Node's modules that the engine needs, this one is large and not yet loaded. It must be before V8 is tuned.
import "node:child_process";
import { parentPort, workerData } from "node:worker_threads";
import { hastenStart, setOptimiser } from "../worker/optimiser.js";
import type { Answer, CheckOptions, Outcome } from "./outcome.js";

const answer = (message: Answer): void => parentPort?.postMessage(message);

const options = workerData as CheckOptions;

async function check(): Promise<Outcome> {
  hastenStart();
  setOptimiser("quick");
  const { checkProject } = await import("./check-project.js");
  return checkProject(options, (progress) => options.showsProgress && answer({ progress }));
}

// This is built as CommonJS, which cannot await at the top level.
check().then(
  (outcome) => answer({ outcome }),
  (error: Error) => answer({ error }),
);
