import { createRequire } from "node:module";
import type { ESLint } from "eslint";
import type { Comment } from "../../ir/directives.js";
import type * as SourceCodeModule from "./source-code.js";

type Language = NonNullable<ESLint.Plugin["languages"]>[string];

export type CommentFinder = (text: string, file: string) => Comment[];

const require = createRequire(import.meta.url);

/**
 * An ESLint language whose tree is one `Text` node. Its rules parse the text themselves and report by offset; all that
 * ESLint needs from it is the comments, for `eslint-disable`.
 */
export function createTextLanguage(findComments: CommentFinder): Language {
  return {
    fileType: "text",
    lineStart: 1,
    columnStart: 1,
    nodeTypeKey: "type",
    visitorKeys: { Text: [] },
    validateLanguageOptions: () => undefined,
    parse: () => ({ ok: true, ast: { type: "Text" } }),
    createSourceCode({ body, path }) {
      // Loaded here, so that a JavaScript project never pays for it.
      const { TextSourceCode } = require("./source-code.js") as typeof SourceCodeModule;
      return new TextSourceCode(body as string, () => findComments(body as string, path));
    },
  };
}

const XML_COMMENT = /<!--((?:(?!<!--)[^])*?)-->/g;
const HASH_COMMENT = /(?<=^|\s)#(.*)/gm;

/** For shell, YAML, TOML, properties, Dockerfiles, XML and Markdown. */
export const text = createTextLanguage((source, file) =>
  Array.from(source.matchAll(/\.(?:xml|mdx?|markdown)$/i.test(file) ? XML_COMMENT : HASH_COMMENT), (match) => ({
    start: match.index,
    end: match.index + match[0].length,
    value: match[1] as string,
  })),
);
