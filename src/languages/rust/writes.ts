/** Finds the print macros, and the places that take hold of stdout. */
import { DESCRIPTOR } from "../../catalog/rust/descriptors.js";
import { STDERR } from "../../catalog/rust/loggers.js";
import { PRINT_MACRO } from "../../catalog/rust/runtime.js";
import { insert } from "../../findings/edits.js";
import { type Payload, risky, safe } from "../../findings/finding.js";
import { type Located, payloadOf } from "../../findings/located.js";
import type { Node } from "../../tree-sitter/nodes.js";
import { isGivenToLogger } from "./loggers.js";
import type { Names } from "./names.js";
import { calleeOf, segmentsOf } from "./syntax.js";

/** Inside another macro, the parser sees only tokens. */
export function findWrites(nodes: readonly Node[], names: Names, text: string): Located[] {
  const redefined = new Set(nodes.flatMap((node) => (node.type === "macro_definition" ? node.get("name")?.text : [])));
  return nodes.flatMap((node) => {
    if (node.type === "call_expression")
      return names.streamOf(calleeOf(node)) === "stdout" && !isGivenToLogger(names, node)
        ? handleAt(node.range, calleeOf(node).range)
        : [];
    if (node.type !== "identifier") return [];
    const [start, end] = node.range;
    const isPrint = PRINT_MACRO.test(node.text) && /^\s*!\s*[([{]/.test(text.slice(end, end + MAX_PREFIX_LENGTH));
    const isCalled = node.parent?.type === "token_tree" && text.startsWith("()", end) && text[start - 1] !== ".";
    if (!isPrint && !isCalled) return [];

    const before = /(?:\w+::)*$/.exec(text.slice(Math.max(start - MAX_PREFIX_LENGTH, 0), start))?.[0] ?? "";
    const [from, path] = [start - before.length, [...before.split("::").slice(0, -1), ...segmentsOf(node)]];
    if (isCalled) return names.streamOf(node, path) === "stdout" ? handleAt([from, end + 2], [from, end]) : [];
    const isStandard = !redefined.has(node.text) && /^(?:std\.)?\w+$/.test(names.apisOf(node, path)[0] ?? "");
    return isStandard ? printAt(node, from, text) : [];
  });
}

/** No path to a macro of the standard library's is longer. */
const MAX_PREFIX_LENGTH = 40;
const FORMAT = /\s*!\s*[([{]\s*(?:r#*)?"((?:\\[^]|[^"\\])*)/y;

/** From a format string. */
export function payloadOfFormat(format: string): Payload {
  return payloadOf([format.replace(/\{\{|\{[^{}"]*\}/g, (hole) => (hole === "{{" ? "{ " : ""))]);
}

function printAt(name: Node, start: number, text: string): Located {
  const action = `Use e${name.text}!.`;
  FORMAT.lastIndex = name.range[1];
  return {
    range: [start, name.range[1] + 1],
    at: name.range[0],
    fact: `${name.text}! writes to stdout`,
    payload: payloadOfFormat(FORMAT.exec(text)?.[1] ?? ""),
    stoppedBy: DESCRIPTOR,
    action,
    remedies: [safe(action, insert(name.range[0], "e"))],
  };
}

/** The two streams have different types, so the change may need others. */
function handleAt(range: Located["range"], callee: Located["range"]): Located {
  const action = "Use stderr().";
  return {
    range,
    basis: "mention",
    fact: "stdout() is written to",
    action,
    remedies: [risky(action, { range: callee, text: STDERR })],
  };
}
