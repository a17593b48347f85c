import type { Located } from "../findings/located.js";
import type { Node, SyntaxTree } from "./nodes.js";

/** A test with one of these words chooses what the program does, and its arm is no failed start. */
const CHOICE =
  /argv|\bargs\b(?!\.(?!length)\w)|__name__|command|cmd|transport|mode\b|http|sse|stdio|tty|interactive|help|version/i;
const USAGE = /usage/i;

/**
 * A start that fails never reaches the anchor, but the client is already reading. So a write in a handler, or after a
 * check, that ends in an error is told where its block leaves the way.
 */
export function withFailures(
  { nodes }: SyntaxTree,
  findings: Located[],
  isFailure: (last: Node) => boolean,
): Located[] {
  const forks = new Map<number, number>();
  for (const block of findings.length > 0 ? nodes : []) {
    const last = /^(?:block|lambda_literal)$/.test(block.type) ? statementsOf(block).at(-1) : undefined;
    const fork = last && isFailure(last) ? forkOf(block) : undefined;
    if (fork) for (const { range } of statementsOf(block)) forks.set(range[0], fork.range[0]);
  }
  return findings.map((finding) => ({ ...finding, failsFrom: forks.get(finding.range[0]) }));
}

/** Go's grammar has a node between a block and its statements. */
function statementsOf(block: Node): readonly Node[] {
  return (block.ofType("statement_list")[0] ?? block).children;
}

function forkOf(block: Node): Node | undefined {
  const { parent } = block;
  if (
    statementsOf(block).some(
      ({ type, text }) => /^(?:expression_statement|call_expression)$/.test(type) && USAGE.test(text),
    )
  )
    return undefined;
  if (/^(?:catch|except)_(?:clause|block)$/.test(parent?.type ?? "")) return parent?.parent;
  if (parent?.type === "match_arm")
    return parent.text.startsWith("Err(") ? parent.parent?.parent?.get("value") : undefined;
  const test = testBefore(block);
  return test && !CHOICE.test(test.text) ? test : undefined;
}

/** Kotlin's grammar does not name the arms of an `if`, and Kotlin also checks with `value ?: run { }`. */
function testBefore(block: Node): Node | undefined {
  const { type, parent, field } = block;
  const around = parent?.parent?.parent;
  if (type === "lambda_literal") return around?.tokens[0] === "?:" ? around.get("left") : undefined;
  const isFirstArm = field === "consequence" || (parent?.type === "if_expression" && parent.children[1] === block);
  return isFirstArm ? parent?.get("condition") : undefined;
}
