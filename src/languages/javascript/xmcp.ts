import path from "node:path";
import { CHANNELS } from "../../catalog/console.js";
import { XMCP } from "../../catalog/frameworks.js";
import type { Node } from "../../syntax/nodes.js";
import { literalOf } from "../../syntax/values.js";
import { anchor } from "./anchors.js";
import type { Walk } from "./walk.js";

/** Lets xmcp's configuration stand in for the entry that the build makes from it. */
export function readXmcpConfig({ values, record, summary }: Walk, config: Node): void {
  const stdio = values.found(config, ["stdio"]).find((value) => literalOf(value) !== false);
  if (!stdio) return;
  record.mark(anchor("transport", stdio));
  if (values.found(stdio, ["silent"]).some((value) => literalOf(value) !== false))
    record.mark({ kind: "redirect", at: stdio.range[0], channels: XMCP.silenced.map(CHANNELS.method) });

  for (const [key, usual] of Object.entries(XMCP.folders)) {
    const folder = values.constantOf(values.found(config, ["paths", key])[0]);
    if (folder !== false) summary.loadsFolders.push(typeof folder === "string" ? path.posix.join(folder, ".") : usual);
  }
}
