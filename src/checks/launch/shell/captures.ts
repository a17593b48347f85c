import { type Command, forEachChild, type SyntaxNode } from "unbash";
import { RUNS_TEXT } from "../../../catalog/launch/shell.js";
import { divertsOutput } from "./redirects.js";

/** The functions whose output a script may use as a result, so that it must stay on their stdout. */
export interface Captures {
  /** Those that it captures, pipes, redirects or hands to another command, and those that such a function calls. */
  names: ReadonlySet<string>;
  /** It captures a command whose name is computed, or redirects the whole shell. That may be any function's output. */
  isOpen: boolean;
}

/** Stands for a name that is computed. */
const ANY = "$";

const CAPTURING: ReadonlySet<SyntaxNode["type"]> = new Set([
  "CommandExpansion",
  "ArithmeticCommandExpansion",
  "ProcessSubstitution",
  "Coproc",
]);

export function capturesOf(script: SyntaxNode): Captures {
  const names = new Set<string>();
  const calls = new Map<string, string[]>();
  const pending: [node: SyntaxNode, isCaptured: boolean, callees: string[]][] = [[script, false, []]];
  for (const [node, inherited, outer] of pending) {
    const isCaptured = inherited || captures(node);
    const callees = node.type === "Function" ? (calls.get(node.name.value) ?? []) : outer;
    if (node.type === "Function") calls.set(node.name.value, callees);
    if (node.type === "Command" && node.name) {
      callees.push(calleeOf(node));
      if (isCaptured) names.add(calleeOf(node));
      for (const name of handedOn(node)) names.add(name);
    }
    const last = node.type === "Pipeline" ? node.commands.at(-1) : undefined;
    forEachChild(node, (child) => pending.push([child, isCaptured || (last !== undefined && child !== last), callees]));
  }
  for (const name of names) for (const callee of calls.get(name) ?? []) names.add(callee);
  return { names, isOpen: names.has(ANY) };
}

function captures(node: SyntaxNode): boolean {
  if (node.type === "Command" || node.type === "Redirected") return node.redirects.some(divertsOutput);
  return CAPTURING.has(node.type);
}

function calleeOf({ name, args }: Command): string {
  const { text = "", value = "" } = name ?? {};
  const isComputed = /[$`]/.test(text) && !text.includes("/");
  return isComputed || value === "eval" || (value === "exec" && args.length === 0) ? ANY : value;
}

/** What may be a function's name among the arguments: `retry f`, `export -f f`, `trap 'f >log' EXIT`. */
function handedOn({ name, args }: Command): string[] {
  const values = args.flatMap((word) => (word.type === "Word" ? word.value : word.text));
  if (!RUNS_TEXT.test(name?.value ?? "")) return values.filter((value) => value !== ANY);
  return values.flatMap((value) => value.match(/[\w:.-]+/g) ?? []);
}
