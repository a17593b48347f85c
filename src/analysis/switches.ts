/**
 * A command may turn its output off through the environment, which a library reads into the settings out of sight:
 *
 *     os.environ["NOTES_RICH_OUTPUT"] = "false"
 *     if settings.rich_output: ...
 */
import { NO_VALUE, SETTINGS_NAME, snakeCase, YES_VALUE } from "../catalog/names.js";
import type { Frame } from "./frame.js";
import { type Values, wordsOf } from "./values.js";

/** The program sets an environment variable. */
export function noteSwitch({ solver, isCertain }: Frame, variable: string, values: Values): void {
  const [word = "", other] = wordsOf(values) ?? [];
  const isYes = YES_VALUE.test(word.toLowerCase());
  const isSwitch = isCertain && other === undefined && (isYes || NO_VALUE.test(word.toLowerCase()));
  if (isSwitch) solver.switches.set(snakeCase(variable), isYes);
  else solver.switches.delete(snakeCase(variable));
}

/** What the environment says of `owner.name`, both in snake case. The variable may have a prefix. */
export function switchFor({ solver }: Frame, owner: string, name: string): boolean | undefined {
  if (!SETTINGS_NAME.test(owner)) return undefined;
  return [...solver.switches].find(([variable]) => variable === name || variable.endsWith(`_${name}`))?.[1];
}
