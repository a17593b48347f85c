import { analyze } from "@typescript-eslint/scope-manager";
import type { TSESTree } from "@typescript-eslint/utils";
import { type Comment, type ParserOptions, parseSync, rawTransferSupported, visitorKeys } from "oxc-parser";
import type { Node } from "../../syntax/nodes.js";

export interface Parsed {
  program: TSESTree.Program;
  scopeManager: ReturnType<typeof analyze>;
  readonly comments: Comment[];
}

export const CHILD_KEYS: Readonly<Record<string, readonly string[]>> = visitorKeys;

// Raw transfer is three times as fast, but reserves gigabytes of address space, which some hosts refuse.
let usesRawTransfer = rawTransferSupported();

export function isTypeScript(file: string): boolean {
  return /\.[cm]?tsx?$/i.test(file);
}

/** Returns nothing for a syntax error that oxc cannot recover from. Deep input needs a deep stack. */
export function parse(file: string, text: string): Parsed | undefined {
  const lang = !isTypeScript(file) ? "jsx" : /x$/i.test(file) ? "tsx" : "ts";
  const result = parseWithOxc(file, text, {
    lang,
    astType: "ts",
    sourceType: "unambiguous",
    range: true,
    preserveParens: false,
  });
  const program = result.program as unknown as TSESTree.Program;
  if (program.body.length === 0 && result.errors.length > 0) return undefined;
  setParents(program);
  return {
    program,
    get comments() {
      return result.comments;
    },
    scopeManager: analyze(program, { sourceType: "module", lib: [], childVisitorKeys: visitorKeys }),
  };
}

function parseWithOxc(file: string, text: string, options: ParserOptions): ReturnType<typeof parseSync> {
  if (usesRawTransfer) {
    try {
      return parseSync(file, text, { ...options, rawTransfer: true });
    } catch {
      usesRawTransfer = false;
    }
  }
  return parseSync(file, text, options);
}

export function forEachChild(node: Node, visit: (child: Node, parent: Node) => void): void {
  for (const key of CHILD_KEYS[node.type] ?? []) {
    const child = (node as unknown as Record<string, Node | (Node | null)[] | null | undefined>)[key];
    if (Array.isArray(child)) {
      for (const element of child) if (element) visit(element, node);
    } else if (child) visit(child, node);
  }
}

function setParents(node: Node, parent?: Node): void {
  node.parent = parent;
  forEachChild(node, setParents);
}
