import { CHANNELS } from "../../catalog/python/redirects.js";
import { type Remedy, risky } from "../../findings/finding.js";
import type { Located } from "../../findings/located.js";
import type { Node } from "../../tree-sitter/nodes.js";
import { indentOf, replace } from "./edits.js";
import { lastName } from "./syntax.js";
import type { Values } from "./values.js";

const SAVED_NAME = /orig|saved|prev|old|real|backup|stdout/i;

/** The transport takes `sys.stdout` as it finds it, unless it is given a stream or the old one is put back first. */
export function findDiversions(values: Values, starts: readonly Node[]): Located[] {
  const assignments = values.tree.nodes.filter(({ type }) => type === "assignment");
  const changes = assignments.filter(
    (node) => node.get("left")?.type === "attribute" && values.apiOf(node.get("left")) === "sys.stdout",
  );
  if (changes.length === 0) return [];
  const isAfterStart = (node: Node): boolean =>
    starts.some((start) => start.range[1] < node.range[0] && values.scopes.of(start) === values.scopes.of(node));
  const isPutBack = changes.some((node) => putsBack(values, node) && !isAfterStart(node));
  const isKept = assignments.some((node) => values.apiOf(node.get("right"))?.startsWith("sys.stdout"));
  if (isPutBack || (starts.length === 0 && isKept)) return [];

  return changes
    .filter((node) => values.apiOf(node.get("right")) === "sys.stderr")
    .map((node) => ({
      range: node.range,
      fact: "Replacing sys.stdout diverts the replies from stdout",
      action: "Remove the assignment, and aim each write at sys.stderr.",
      remedies: removalOf(values, node),
      captured: { at: node.range[0], stoppedBy: [CHANNELS.claimed] },
      stoppedBy: [CHANNELS.ownStream],
      writesLater: true,
      payload: "opaque",
      needsServer: true,
    }));
}

function putsBack(values: Values, assignment: Node): boolean {
  const value = assignment.get("right");
  const settled = value && values.settled(value);
  return settled?.type !== "call" && SAVED_NAME.test(`${lastName(settled)} ${lastName(value)}`);
}

/** None for a link in a chain of assignments, or for one with a comment inside it. */
function removalOf({ tree: { text } }: Values, assignment: Node): Remedy[] {
  const statement = assignment.parent;
  if (statement?.type !== "expression_statement" || assignment.text.includes("#")) return [];
  const sharesLine = indentOf(text, statement) === undefined || /^[ \t]*;/.test(text.slice(statement.range[1]));
  const isNeeded = sharesLine || statement.parent?.children.length === 1;
  return [risky("Remove the assignment.", replace(assignment, isNeeded ? "pass" : ""))];
}
