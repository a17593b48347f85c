/** The thread that holds the engine and runs the rules beside it. */
import { parentPort, workerData } from "node:worker_threads";
import { javascript } from "../languages/javascript/index.js";
import { hostEngine } from "../worker/client.js";
import { handlers } from "../worker/handlers.js";
import { setOptimiser } from "../worker/optimiser.js";
import { parserOf, withParsers } from "../workspace/parsers.js";
import { checkProject } from "./check-project.js";
import type { Answer, CheckOptions, Outcome } from "./outcome.js";

const answer = (message: Answer): void => parentPort?.postMessage(message);

const options = workerData as CheckOptions;

async function check(): Promise<Outcome> {
  hostEngine(handlers);
  await withParsers(() => parserOf(javascript));
  setOptimiser("quick");
  return checkProject(options, (progress) => options.showsProgress && answer({ progress }));
}

// This is built as CommonJS, which cannot await at the top level.
check().then(
  (outcome) => answer({ outcome }),
  (error: Error) => answer({ error }),
);
