import type { TSESTree } from "@typescript-eslint/utils";
import { type Comment, type ParserOptions, parseSync, rawTransferSupported } from "oxc-parser";

export interface Parsed {
  program: TSESTree.Program;
  comments: Comment[];
}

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
  // No getter: V8 keeps one in its old generation, where it would hold the whole tree until a full collection.
  return { program, comments: result.comments };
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
