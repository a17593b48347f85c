/** Finds the places where `sys.stdout` or `print` is handed on, for other code to write with. */
import { BUILTIN_PRINT, CURRENT_STDOUT } from "../../catalog/python/redirects.js";
import { STDOUT, TRACED_NAME } from "../../catalog/python/writers.js";
import type { Located } from "../../findings/located.js";
import type { Node } from "../../tree-sitter/nodes.js";
import { countBelow } from "../../util/collections.js";
import { replace } from "./edits.js";
import { toStderr, withStderr } from "./stderr.js";
import { calleeOf, lastName } from "./syntax.js";
import type { Values } from "./values.js";

/** `judged` are the file's other findings, whose calls are not reported a second time here. */
export function findHandovers(values: Values, calls: readonly Node[], judged: readonly Located[]): Located[] {
  const found = values.tree.nodes.flatMap((node) => (isHandedOn(node) && handoverAt(values, node)) || []);
  if (found.length === 0) return found;
  const starts = judged.flatMap(({ basis, range }) => (basis ? [] : range[0])).sort((a, b) => a - b);
  const except = calls.flatMap(({ range: [start, end] }) =>
    countBelow(starts, end) > countBelow(starts, start) ? end - 1 : [],
  );
  return found.map((finding) => ({ ...finding, except }));
}

function isHandedOn(node: Node): boolean {
  const isName = node.type === "attribute" || (node.type === "identifier" && node.parent?.type !== "dotted_name");
  if (!isName || !TRACED_NAME.test(lastName(node) ?? "")) return false;
  let whole = node;
  while (whole.field === "object" && whole.parent) whole = whole.parent;
  return (
    !/^(?:function|attribute|name)$/.test(whole.field ?? "") &&
    !(whole.field === "left" && whole.parent?.type === "assignment")
  );
}

function handoverAt(values: Values, node: Node): Located | undefined {
  const api = values.apiOf(node) ?? "";
  if (api === "builtins.print") return handedPrint(values, node);
  if (!STDOUT.test(api) || values.definitionOf(node)?.kind === "value") return undefined;
  // Whoever gets it may also give it to the transport, or ask what it is.
  const remedy = { ...toStderr(values, node), isSafe: false };
  return {
    range: node.range,
    basis: "mention",
    captured: api === "sys.stdout" ? { at: node.range[0], stoppedBy: CURRENT_STDOUT } : undefined,
    fact: `${api} is handed on, and is written to`,
    action: remedy.description,
    remedies: [remedy],
  };
}

/** `download(url, on_progress=print)`. A library that is given `print` is taken to call it. */
function handedPrint(values: Values, node: Node): Located {
  const list = (node.parent?.type === "keyword_argument" ? node.parent : node).parent;
  const call = list?.field === "arguments" ? list.parent : undefined;
  const receiver = call && values.apiOf(calleeOf(call));
  const isOutOfSight = receiver !== undefined && !/^(?:\.|functools\.partial$)/.test(receiver);

  const action = "Pass a function that prints to sys.stderr.";
  const remedy = withStderr(values, node, action, (stderr) => {
    const lambda = `lambda *args, **options: print(*args, **{**options, "file": ${stderr}})`;
    return [replace(node, call ? lambda : `(${lambda})`)];
  });
  return {
    range: node.range,
    basis: isOutOfSight ? undefined : "mention",
    fact: "print is handed on, and writes to stdout",
    action,
    // In `original = print`, the name is about to be bound to something else.
    remedies: node.field === "right" && node.parent?.type === "assignment" ? [] : [{ ...remedy, isSafe: false }],
    stoppedBy: BUILTIN_PRINT,
    payload: isOutOfSight ? "opaque" : undefined,
  };
}
