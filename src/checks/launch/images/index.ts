import { createRequire } from "node:module";
import type * as Images from "./image.js";

export type { Image } from "./image.js";

const require = createRequire(import.meta.url);

/** Most projects have no Dockerfile, so its parser loads when it is needed. */
export function images(): typeof Images {
  return require("./image.js") as typeof Images;
}
