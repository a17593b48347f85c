/** Places that name stdout and hand it on. Whether anything writes through it is for the analysis to say. */

import { STDERR_CONSOLE } from "../../../catalog/leak.js";
import { SPAWNERS_BY_API } from "../../../catalog/javascript/children.js";
import { TRACED } from "../../../catalog/javascript/globals.js";
import { risky } from "../../../findings/finding.js";
import { heirOf } from "../syntax/children.js";
import { assignmentTo, contains, keyOf, lastName, memberOn, type Node, withWrappers } from "../syntax/nodes.js";
import { replace, toStderr } from "./edits.js";
import type { LintedFile } from "./linted-file.js";
import type { Write } from "./write.js";

/** `found` are the file's other findings, which already stand for what they cover. */
export function consolesHandedOn(file: LintedFile, found: readonly Write[]): Write[] {
  const action = "Use a logger that writes to stderr.";
  return mentionsOf(file, "console", found).map((mention) => ({
    ...mention,
    fact: "The console, used as a logger, writes to stdout",
    action,
    remedies: [
      risky(action, replace(mention.node, STDERR_CONSOLE.replaceAll("console", file.global("console", mention.node)))),
    ],
  }));
}

export function streamsHandedOn(file: LintedFile, found: readonly Write[]): Write[] {
  const action = "Use process.stderr.";
  return mentionsOf(file, "process.stdout", found).map((mention) => ({
    ...mention,
    fact: "What is given process.stdout here writes to stdout",
    action,
    remedies: [risky(action, toStderr(file, mention.node))],
  }));
}

/** `"inherit"` in options that reach a spawn by way of a parameter, a default or a spread. */
export function optionsHandedOn(file: LintedFile): Write[] {
  const action = "Give it descriptor 2.";
  const judged = file
    .calls((api) => SPAWNERS_BY_API.has(api))
    .filter(({ node, api }) => heirOf(file.values, node, api)?.streams.includes("stdout"));
  const except = judged.map(({ node }) => node.range[1] - 1);
  return file.literals(TRACED.word).map((node) => {
    const isWhole = nameGivenTo(node) === "stdio";
    return {
      node,
      basis: "mention",
      except,
      isChild: true,
      fact: "The child that is given this option writes to stdout",
      action,
      remedies: isWhole ? [risky("Send the child's output to stderr.", replace(node, '["ignore", 2, 2]'))] : [],
    };
  });
}

function mentionsOf(
  file: LintedFile,
  api: string,
  found: readonly Write[],
): Pick<Write, "node" | "basis" | "except">[] {
  const [reported, setUps] = [new Set(found.map(({ node }) => node)), found.filter(({ isSetUp }) => isSetUp)];
  const isHandedOn = (node: Node): boolean =>
    TRACED.globals.test(lastName(node) ?? "") &&
    !memberOn(node) &&
    !assignmentTo(node) &&
    !reported.has(node) &&
    !setUps.some((write) => contains(write.node, node));
  const nodes = file.uses(api).flatMap(({ node }) => (isHandedOn(node) ? node : []));
  const traced = nodes.length > 0 ? file.calls((callee) => /^(?:console|process\.stdout)\./.test(callee)) : [];
  const except = traced.map(({ node }) => node.range[1] - 1);
  return nodes.map((node) => ({ node, basis: "mention", except }));
}

/** The option or the variable that the value is for. */
function nameGivenTo(value: Node): string | undefined {
  const { parent } = withWrappers(value);
  if (parent?.type === "ConditionalExpression" || parent?.type === "LogicalExpression") return nameGivenTo(parent);
  if (parent?.type === "Property") return keyOf(parent);
  return parent?.type === "AssignmentPattern" || parent?.type === "AssignmentExpression"
    ? lastName(parent.left)
    : undefined;
}
