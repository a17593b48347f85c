import { UsageError } from "../usage-error.js";
import type { Reporter } from "./reporter.js";

const OWN = new Map<string, () => Promise<Reporter>>([
  ["pretty", () => import("./pretty.js")],
  ["stylish", () => import("./stylish.js")],
  ["json", () => import("./json.js")],
  ["github", () => import("./github.js")],
  ["gitlab", () => import("./gitlab.js")],
  ["sarif", () => import("./sarif.js")],
]);

export async function loadReporter(name: string, root: string): Promise<Reporter> {
  const own = OWN.get(name);
  if (own) return own();
  const format = await (await import("./eslint.js")).loadFormat(name, root);
  if (format) return { format };
  throw new UsageError(
    `there is no format "${name}". There are ${[...OWN.keys()].join(", ")}, json-with-metadata and html.`,
  );
}
