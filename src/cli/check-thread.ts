/** The thread that holds the engine and runs the rules beside it. */
import { setFlagsFromString } from "node:v8";
import { parentPort, workerData } from "node:worker_threads";
import { hostEngine } from "../worker/client.js";
import { handlers } from "../worker/handlers.js";
import { checkProject } from "./check-project.js";
import type { Answer, CheckOptions } from "./outcome.js";

const answer = (message: Answer): void => parentPort?.postMessage(message);

const options = workerData as CheckOptions;

// The run is over before inlining pays off: without it the compiler takes a quarter less of the whole time.
// A changed flag voids the compiled code that Node has for its own modules, so it comes after those are loaded.
setFlagsFromString("--no-turbo-inlining");
hostEngine(handlers);
// This is built as CommonJS, which cannot await at the top level.
checkProject(options, (progress) => options.showsProgress && answer({ progress })).then(
  (outcome) => answer({ outcome }),
  (error: Error) => answer({ error }),
);
