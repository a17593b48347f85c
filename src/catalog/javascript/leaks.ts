import { APP_LOGGERS } from "./app-loggers.js";
import { LOUD_CHILDREN, SPAWNERS } from "./children.js";
import type { Cure, Leak, Switch } from "../leak.js";
import { LOGGERS } from "./loggers.js";
import { NOISY_PACKAGES } from "./noisy.js";
import { RUNTIME_PRINTERS } from "./streams.js";

export const ALL_LOGGERS: readonly Leak[] = [...LOGGERS, ...APP_LOGGERS];

export const LOGGER_APIS: ReadonlySet<string> = new Set(ALL_LOGGERS.flatMap(({ apis }) => apis));

export const LEAKS: readonly Leak[] = [...ALL_LOGGERS, ...NOISY_PACKAGES, ...LOUD_CHILDREN, ...RUNTIME_PRINTERS];

/** Whether the package has records, and none of them is ever fixed unasked. */
export function hasNoAutofix(name: string | undefined): boolean {
  const own = LEAKS.filter((leak) => leak.package === name);
  const isAutomatic = ({ effect, set, callee, before, after }: Cure): boolean =>
    (effect === "same" || effect === "banner") && (set ?? callee ?? before ?? after) !== undefined;
  return own.length > 0 && own.every(({ judge, cures }) => !judge && !cures.some(isAutomatic));
}

export const SWITCHES = [...new Set(LEAKS.flatMap(({ switches = [] }) => switches))];

/** The analysis follows a switch as it does a redirect, by a name. */
export function channelOf(toggle: Switch): string {
  return `switch ${SWITCHES.indexOf(toggle)}`;
}

/** Text that any file which uses one of the APIs holds: the specifier of its module, or the name of its global. */
export function hintOf(records: readonly { apis: readonly string[] }[]): RegExp {
  const patterns = records
    .flatMap(({ apis }) => apis)
    .map((api) => {
      const [first = "", ...rest] = api.split(".");
      if (/^(?:process|console)$/.test(first)) return `\\b${rest.at(-1)}\\b`;
      return /^(?:Bun|Deno)$/.test(first) ? `\\b${first}\\b|["']bun["']` : `["'\`](?:node:)?${first}(?:\\.m?js)?["'\`]`;
    });
  return new RegExp([...new Set(patterns)].join("|"));
}

/** Node's own spawners share nothing without one of these words. */
export const CHILD_HINT = new RegExp(
  `\\b(?:stdio|fork|inherit)\\b|${hintOf([...SPAWNERS.filter(({ namesStreams }) => namesStreams), ...LOUD_CHILDREN]).source}`,
);
