import { CHANNELS } from "../../catalog/python.js";
import { risky } from "../../writes/write.js";
import type { Located } from "../tree-sitter/findings.js";
import type { Node } from "../tree-sitter/nodes.js";
import { isGivenStreams } from "./anchors.js";
import { replace } from "./edits.js";
import { redirectOf } from "./redirects.js";
import type { Values } from "./values.js";

/** The transport takes `sys.stdout` as it finds it, unless it is given a stream or the old one is put back first. */
export function findDiversions(values: Values, starts: readonly Node[]): Located[] {
  const assignments = values.tree.nodes.filter(({ type }) => type === "assignment");
  const changes = assignments.filter(
    (node) => node.get("left")?.type === "attribute" && values.apiOf(node.get("left")) === "sys.stdout",
  );
  if (changes.length === 0) return [];
  const isAfterStart = (node: Node): boolean =>
    starts.some((start) => start.range[1] < node.range[0] && values.scopes.of(start) === values.scopes.of(node));
  const isPutBack = changes.some((node) => redirectOf(values, node)?.kind === "restore" && !isAfterStart(node));
  const isKept = assignments.some((node) => values.apiOf(node.get("right"))?.startsWith("sys.stdout"));
  if (isPutBack || (starts.length === 0 ? isKept : starts.some((start) => isGivenStreams(values, start)))) return [];

  return changes
    .filter((node) => values.apiOf(node.get("right")) === "sys.stderr")
    .map((node) => ({
      range: node.range,
      fact: "Replacing sys.stdout diverts the replies from stdout",
      action: "Remove the assignment, and aim each write at sys.stderr.",
      remedies: [
        risky("Remove the assignment.", replace(node, node.parent?.parent?.children.length === 1 ? "pass" : "")),
      ],
      stoppedBy: [CHANNELS.claimed],
      payload: "opaque",
      needsServer: true,
    }));
}
