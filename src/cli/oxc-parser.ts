import { analyze } from "@typescript-eslint/scope-manager";
import type { Linter } from "eslint";
import { isTooDeep, parse } from "../languages/javascript/parse.js";
import { CHILD_KEYS, forEachChild } from "../languages/javascript/tree.js";
import type { Node } from "../languages/javascript/syntax/nodes.js";
import { ownDirective } from "./directives.js";
import { MAX_DEPTH, WHY } from "./notes.js";

type Located = Pick<Node, "range"> & { loc?: Node["loc"] };

/** ESLint's own analyses take time with the square of these nodes' depth. */
const NESTING_NODES = new Set(
  Object.keys(CHILD_KEYS).filter((type) => /^(?:Block|Logical|Conditional|For|Switch|Class)|Function/.test(type)),
);

/** oxc as an ESLint parser. oxc gives no tokens, which our rules never use, and no lines, which are added here. */
export const oxcParser = {
  meta: { name: "mcp-stdio/oxc" },
  parseForESLint(text: string, { filePath }: { filePath: string }) {
    const parsed = parse(filePath, text);
    if (!parsed) throw new SyntaxError(WHY[isTooDeep(filePath, text) ? "too-deep" : "unparsable"]);

    const locate = locator(text);
    let depth = 0;
    const locateTree = (node: Node): void => {
      const step = NESTING_NODES.has(node.type) ? 1 : 0;
      if ((depth += step) > MAX_DEPTH) throw new SyntaxError(WHY["too-deep"]);
      forEachChild(locate(node), locateTree, CHILD_KEYS[node.type]);
      depth -= step;
    };
    const comments = parsed.comments.flatMap(({ type, value: text, start, end }) => {
      const value = ownDirective(text);
      return value === undefined ? [] : locate({ type, value, range: [start, end] });
    });
    locateTree(parsed.program);
    return {
      ast: Object.assign(parsed.program, { comments, tokens: [] }),
      scopeManager: analyze(parsed.program, { sourceType: "module", lib: [], childVisitorKeys: CHILD_KEYS }),
      visitorKeys: CHILD_KEYS,
    };
  },
} as unknown as Linter.Parser;

function locator(text: string): <Item extends Located>(item: Item) => Item {
  const lineStarts = [
    0,
    ...Array.from(text.matchAll(/\r\n|[\r\n\u2028\u2029]/g), (match) => match.index + match[0].length),
  ];
  const positionOf = (offset: number): { line: number; column: number } => {
    let [low, high] = [0, lineStarts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((lineStarts[middle] as number) <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: offset - (lineStarts[low] as number) };
  };
  return (item) => {
    item.loc = { start: positionOf(item.range[0]), end: positionOf(item.range[1]) };
    return item;
  };
}
