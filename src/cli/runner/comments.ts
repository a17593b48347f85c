import { createRequire } from "node:module";
import type * as PluginKit from "@eslint/plugin-kit";

const require = createRequire(import.meta.url);

let parser: PluginKit.ConfigCommentParser | undefined;

/** ESLint's own parser of its comments. Most files have none, so it is loaded for the first. */
export function commentParser(): PluginKit.ConfigCommentParser {
  return (parser ??= new (require("@eslint/plugin-kit") as typeof PluginKit).ConfigCommentParser());
}
