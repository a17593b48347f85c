import { styleText } from "node:util";
import type { Outcome } from "../outcome.js";

export type Report = Required<Pick<Outcome, "root" | "files" | "rulesMeta">>;

/** Gives all that goes to stdout. */
export type Reporter = (report: Report) => string | Promise<string>;

/** Node decides, by the terminal and by NO_COLOR and FORCE_COLOR. */
export function hasColors(): boolean {
  return styleText("bold", "") !== "";
}
