/** The thread that holds the engine and runs the rules beside it. */
import { parentPort, workerData } from "node:worker_threads";
import { hostEngine } from "../worker/client.js";
import { handlers } from "../worker/handlers.js";
import { setInlining } from "../worker/inlining.js";
import { checkProject } from "./check-project.js";
import type { Answer, CheckOptions } from "./outcome.js";

const answer = (message: Answer): void => parentPort?.postMessage(message);

const options = workerData as CheckOptions;

setInlining(false);
hostEngine(handlers);
// This is built as CommonJS, which cannot await at the top level.
checkProject(options, (progress) => options.showsProgress && answer({ progress })).then(
  (outcome) => answer({ outcome }),
  (error: Error) => answer({ error }),
);
