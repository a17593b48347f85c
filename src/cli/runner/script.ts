import type { Directive, DirectiveType } from "@eslint/plugin-kit";
import { bind } from "../../languages/javascript/binder.js";
import { isTooDeep, parse, type Parsed } from "../../languages/javascript/parse.js";
import type { Resolution } from "../../languages/javascript/syntax/bindings.js";
import type { Node } from "../../languages/javascript/syntax/nodes.js";
import { CHILD_KEYS, forEachChild } from "../../languages/javascript/tree.js";
import { countBelow } from "../../util/collections.js";
import { MAX_DEPTH } from "../../workspace/flaws.js";
import { commentParser } from "./comments.js";
import { lineEndOf, type Location, type Position, type Reading, type Source } from "./source.js";

/** The finders take time with the square of these nodes' depth. */
const NESTING_NODES = new Set(
  Object.keys(CHILD_KEYS).filter((type) => /^(?:Block|Logical|Conditional|For|Switch|Class)|Function/.test(type)),
);

export function readScript(file: string, text: string): Reading {
  const parsed = parse(file, text);
  if (!parsed) return { refusal: isTooDeep(file, text) ? "too-deep" : "unparsable" };
  return setParents(parsed.program) > MAX_DEPTH ? { refusal: "too-deep" } : { source: new Script(text, parsed) };
}

/** Returns how deep the program nests. */
function setParents(program: Node): number {
  let [depth, deepest] = [0, 0];
  const visit = (node: Node, parent: Node): void => {
    node.parent = parent;
    const step = NESTING_NODES.has(node.type) ? 1 : 0;
    deepest = Math.max(deepest, (depth += step));
    forEachChild(node, visit, CHILD_KEYS[node.type]);
    depth -= step;
  };
  forEachChild(program, visit);
  return deepest;
}

interface Instruction extends Pick<Directive, "value" | "justification"> {
  label: string;
  range: [number, number];
}

/** JavaScript or TypeScript, parsed by oxc. */
class Script implements Source {
  readonly text: string;
  readonly ast: Parsed["program"];
  readonly visitorKeys = CHILD_KEYS;
  /** The finders take this in place of a scope manager. */
  readonly scopeManager: Resolution;
  readonly #instructions: Instruction[];
  #lineStarts: number[] | undefined;

  constructor(text: string, { program, comments }: Parsed) {
    this.text = text;
    this.ast = program;
    this.scopeManager = bind(program);
    this.#instructions = comments.flatMap(({ type, value, start, end }) => {
      const parsed = value.includes("eslint") ? commentParser().parseDirective(value) : undefined;
      return parsed && (type === "Block" || parsed.label.endsWith("-line")) ? { ...parsed, range: [start, end] } : [];
    });
  }

  getLocFromIndex(offset: number): Position {
    const starts = (this.#lineStarts ??= [
      0,
      ...Array.from(this.text.matchAll(lineEndOf("script")), (match) => match.index + match[0].length),
    ]);
    const line = countBelow(starts, offset + 1);
    return { line, column: offset - (starts[line - 1] as number) + 1 };
  }

  getLoc({ range }: Pick<Node, "range">): Location {
    return { start: this.getLocFromIndex(range[0]), end: this.getLocFromIndex(range[1]) };
  }

  getDisableDirectives(): { directives: Directive[] } {
    const directives = this.#instructions.flatMap((node) => {
      const type = /^eslint-(enable|disable(?:-next-line|-line)?)$/.exec(node.label)?.[1] as DirectiveType | undefined;
      const { start, end } = this.getLoc(node);
      return !type || (type === "disable-line" && start.line !== end.line) ? [] : { ...node, type, node };
    });
    return { directives };
  }

  applyInlineConfig(): ReturnType<Required<Source>["applyInlineConfig"]> {
    const configs = this.#instructions.flatMap((node) => {
      const parsed = node.label === "eslint" ? commentParser().parseJSONLikeConfig(node.value) : undefined;
      return parsed?.ok ? { config: { rules: parsed.config }, loc: this.getLoc(node) } : [];
    });
    return { configs };
  }
}
