import { LOGGERS, NOISY_PACKAGES } from "../../catalog/python/leaks.js";
import { CHANNELS } from "../../catalog/python/redirects.js";
import { withFailures } from "../../tree-sitter/failures.js";
import { type Inspection, inspectionOf, type Located } from "../../findings/located.js";
import type { SyntaxTree } from "../../tree-sitter/nodes.js";
import { findChildren } from "./children.js";
import { findDiversions } from "./diversions.js";
import { isFailure } from "./exits.js";
import { findHandovers } from "./handovers.js";
import { findDisplays, findLeaks, type VersionOf } from "./leaks.js";
import { findLogConfigLoads } from "./log-configs.js";
import { findLoggers } from "./loggers.js";
import { isStart } from "./starts.js";
import { Values } from "./values.js";
import { findWrites } from "./writes.js";

export function inspect(tree: SyntaxTree, versionOf: VersionOf): Inspection {
  const values = new Values(tree);
  const calls = tree.nodes.filter(({ type }) => type === "call");
  const starts = calls.filter((call) => isStart(values, call));

  // `run()` returns when serving is over, and by then `mcp` 2 has put the descriptor back.
  const runs = new Set(
    starts.filter(({ parent }) => parent?.type !== "as_pattern").map((call) => values.scopes.of(call)),
  );
  const besideRun = new Set(calls.filter((call) => runs.has(values.scopes.of(call))).map(({ range }) => range[0]));
  const exposed = (finding: Located): Located =>
    besideRun.has(finding.range[0])
      ? { ...finding, stoppedBy: finding.stoppedBy?.filter((channel) => channel !== CHANNELS.serving) }
      : finding;

  const writes = findWrites(values, calls, starts.length > 0).map(exposed);
  const children = findChildren(values, calls).map(exposed);
  const loggers = [...findLoggers(values, calls), ...findLeaks(values, calls, LOGGERS, versionOf)];
  const packages = [
    ...findLeaks(values, calls, NOISY_PACKAGES, versionOf).map(exposed),
    ...findDisplays(values, calls),
  ];
  return inspectionOf(tree.hasError, {
    writes: [
      ...withFailures(tree, writes, (last) => isFailure(values, last)),
      ...findHandovers(values, calls, [...writes, ...children, ...loggers, ...packages]),
      ...findDiversions(values, starts),
    ],
    children,
    loggers,
    packages,
    logConfigs: findLogConfigLoads(values, calls),
  });
}
