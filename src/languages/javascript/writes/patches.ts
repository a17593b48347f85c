/** Patches of `process.stdout` that take the server's own replies with them. */

import type { TSESTree } from "@typescript-eslint/utils";
import { CHANNELS, REDIRECT_STATEMENT } from "../../../catalog/javascript/console.js";
import { risky } from "../../../findings/finding.js";
import {
  assignmentTo,
  type Call,
  callOf,
  contains,
  enclosingFunction,
  isFunction,
  memberOn,
  type Node,
  stringOf,
} from "../syntax/nodes.js";
import { placesOf } from "../syntax/values.js";
import { replace } from "./edits.js";
import type { LintedFile } from "./linted-file.js";
import type { Write } from "./write.js";

/** `process.stdout.write = ...` */
export function patchOfWrite(file: LintedFile, patch: TSESTree.AssignmentExpression): Write | undefined {
  if (!keepsOriginal(file)) return divertingPatch(patch);
  return lastsThroughAwait(file, patch)
    ? {
        node: patch.left,
        fact: "Until it is undone after an await, this patch also keeps other replies off stdout",
        action: "Redirect the console instead.",
        isHarmlessAtStartup: true,
        needsServer: true,
        remedies: [],
      }
    : undefined;
}

/** `process.stdout = ...` */
export function patchOfStream(file: LintedFile, patch: Node): Write | undefined {
  return passesSavedStream(file) ? undefined : divertingPatch(patch);
}

/** Whether the patch passes nothing on to the real `write`, and its function awaits before it puts that back. */
function lastsThroughAwait(file: LintedFile, patch: TSESTree.AssignmentExpression): boolean {
  const uses = file.uses(CHANNELS.stream).map(({ node }) => node);
  const owner = enclosingFunction(patch);
  const restore = uses.find(
    (use) => assignmentTo(use) && use.range[0] > patch.range[1] && enclosingFunction(use) === owner,
  );
  const standIns = file.values.alternatives(patch.right);
  const isDiverting = (standIn: Node): boolean =>
    isFunction(standIn)
      ? !uses.some((use) => contains(standIn, use))
      : file.values.apiOf(standIn) === "process.stderr.write";
  return (
    !!restore && standIns.every(isDiverting) && /\bawait\b/.test(file.text.slice(patch.range[1], restore.range[0]))
  );
}

export function redefinition(file: LintedFile, call: Call): Write | undefined {
  const [object, key] = call.arguments;
  const api = `${file.values.apiOf(object)}.${stringOf(key)}`;
  return (api === "process.stdout" && !passesSavedStream(file)) || (api === CHANNELS.stream && !keepsOriginal(file))
    ? divertingPatch(call)
    : undefined;
}

/** Whether the file reads the real `write`, as a filter does, or a stream that is made for the transport. */
function keepsOriginal(file: LintedFile): boolean {
  return (
    file.uses(CHANNELS.stream).some(({ node }) => {
      const isKept = !assignmentTo(node) && !callOf(node) && !memberOn(node) && placesOf(file.values, node).length > 0;
      return isKept || node.type === "Identifier";
    }) ||
    /\bwriteSync\(\s*1\b|\bfd:\s*1\b|\b(?:prototype|__proto__|getPrototypeOf\(process\.stdout\))\.write\b/.test(
      file.text,
    )
  );
}

function passesSavedStream(file: LintedFile): boolean {
  return file
    .uses("process.stdout")
    .some(
      ({ node }) => node.type === "Identifier" || /^(?:VariableDeclarator|Property)$/.test(node.parent?.type ?? ""),
    );
}

function divertingPatch(node: Node): Write {
  const isStatement = node.parent?.type === "ExpressionStatement";
  return {
    node: node.type === "AssignmentExpression" ? node.left : node,
    fact: "This patch also keeps the server's replies off stdout",
    action: "Redirect the console instead.",
    remedies: isStatement ? [risky("Redirect the console instead.", replace(node, REDIRECT_STATEMENT))] : [],
  };
}
