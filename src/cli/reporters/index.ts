import { UsageError } from "../usage-error.js";
import type { Reporter } from "./reporter.js";

const OWN = new Map<string, () => Promise<{ format: Reporter }>>([
  ["stylish", () => import("./stylish.js")],
  ["json", () => import("./json.js")],
]);

export async function loadReporter(name: string, root: string): Promise<Reporter> {
  const reporter = (await OWN.get(name)?.())?.format ?? (await (await import("./eslint.js")).loadFormat(name, root));
  if (reporter) return reporter;
  throw new UsageError(
    `there is no format "${name}". There are ${[...OWN.keys()].join(", ")}, json-with-metadata and html.`,
  );
}
