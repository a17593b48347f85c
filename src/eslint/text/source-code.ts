import {
  ConfigCommentParser,
  Directive,
  type DirectiveType,
  TextSourceCodeBase,
  VisitNodeStep,
} from "@eslint/plugin-kit";
import type { Comment } from "../../ir/directives.js";

interface Position {
  line: number;
  column: number;
}

interface TextNode {
  type: string;
  range: [number, number];
  loc: { start: Position; end: Position };
}

const LINE_END = /\r\n|[\r\n]/;
const commentParser = new ConfigCommentParser();

export class TextSourceCode extends TextSourceCodeBase {
  readonly #findComments: () => Comment[];

  constructor(text: string, findComments: () => Comment[]) {
    const lines = text.split(LINE_END);
    const end = { line: lines.length, column: (lines.at(-1) as string).length + 1 };
    super({
      text,
      lineEndingPattern: LINE_END,
      ast: { type: "Text", range: [0, text.length], loc: { start: { line: 1, column: 1 }, end } } satisfies TextNode,
    });
    this.#findComments = findComments;
  }

  override getParent(): undefined {
    return undefined;
  }

  /** A config with no `files` runs its JavaScript rules here too, and one of ESLint's recommended ones calls this. */
  getAllComments(): [] {
    return [];
  }

  override traverse(): VisitNodeStep[] {
    return ([1, 2] as const).map((phase) => new VisitNodeStep({ target: this.ast, phase, args: [this.ast] }));
  }

  getDisableDirectives(): { directives: Directive[]; problems: [] } {
    const comments = this.text.includes("eslint-") ? this.#findComments() : [];
    const directives = comments.flatMap(({ start, end, value }) => {
      const directive = commentParser.parseDirective(value);
      const type = /^eslint-(enable|disable(?:-next-line|-line)?)$/.exec(directive?.label ?? "")?.[1] as
        DirectiveType | undefined;
      if (!directive || !type) return [];
      const node: TextNode = {
        type: "Comment",
        range: [start, end],
        loc: { start: this.getLocFromIndex(start), end: this.getLocFromIndex(end) },
      };
      return new Directive({ type, node, value: directive.value, justification: directive.justification });
    });
    return { directives, problems: [] };
  }
}
