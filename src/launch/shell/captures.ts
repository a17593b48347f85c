import { forEachChild, type SyntaxNode } from "unbash";
import { setsStdout } from "./redirects.js";

/**
 * The names of the commands whose output a script captures, pipes or saves, and of those that such a function calls.
 * What they print is a result, so it must stay on their stdout.
 */
export function capturedNames(script: SyntaxNode): Set<string> {
  const captured = new Set<string>();
  const calls = new Map<string, string[]>();
  const pending: [node: SyntaxNode, isCaptured: boolean, callees: string[]][] = [[script, false, []]];
  for (const [node, inherited, outer] of pending) {
    const isSaved = (node.type === "Command" || node.type === "Redirected") && node.redirects.some(isToFile);
    const isCaptured = inherited || isSaved || node.type === "CommandExpansion" || node.type === "ProcessSubstitution";
    const callees = node.type === "Function" ? (calls.get(node.name.value) ?? []) : outer;
    if (node.type === "Function") calls.set(node.name.value, callees);
    if (node.type === "Command" && node.name) {
      callees.push(node.name.value);
      if (isCaptured) captured.add(node.name.value);
    }
    const last = node.type === "Pipeline" ? node.commands.at(-1) : undefined;
    forEachChild(node, (child) => pending.push([child, isCaptured || (last !== undefined && child !== last), callees]));
  }
  for (const name of captured) for (const callee of calls.get(name) ?? []) captured.add(callee);
  return captured;
}

function isToFile(redirect: Parameters<typeof setsStdout>[0]): boolean {
  return setsStdout(redirect) && !(redirect.type === "Redirect" && redirect.target?.value === "2");
}
