import { COUNTEREXAMPLE } from "../../catalog/launch/files.js";
import { dataBlocksOf } from "../../formats/markdown.js";
import { entriesOfExample } from "./config-entries.js";
import type { Entry } from "./entry.js";
import type { Passage } from "./passage.js";

const COMMENT = /^[ \t]*(?:\/\/|#)(.*)/;
const ELLIPSIS = /^(?:\.{3}|…)/;

/** The entries in a page's fenced blocks, but for those that it shortens or shows as a mistake. */
export function entriesOfMarkdown(page: Passage): Entry[] {
  return dataBlocksOf(page.value).flatMap(({ extension, range, text, captions }) => {
    const comments = text.split("\n").flatMap((line) => COMMENT.exec(line)?.[1] ?? []);
    const isMistake = [...captions, ...comments].some((label) => COUNTEREXAMPLE.test(label));
    const entries = isMistake ? [] : entriesOfExample(page.blanked(range, text), extension);
    return entries.filter(({ words }) => !words.some(({ value }) => ELLIPSIS.test(value)));
  });
}
