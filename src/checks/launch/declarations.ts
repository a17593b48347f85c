import { createRequire } from "node:module";
import path from "node:path";
import { CODE_HINT, IMAGE_HINT, MARKDOWN_HINT, PAST_RECORD } from "../../catalog/launch/files.js";
import { SCRIPT_EXTENSIONS, TEST_PATH } from "../../catalog/paths.js";
import { entriesOfCode } from "./code-entries.js";
import { entriesOfConfig, entriesOfExample } from "./config-entries.js";
import type { Start } from "./follow.js";
import { formatOf } from "./formats/index.js";
import { images } from "./images/index.js";
import type * as Markdown from "./markdown-entries.js";
import type { Passage } from "./passage.js";

const require = createRequire(import.meta.url);

/** Whether a file of this name can tell a client or a container what to start. */
export function mayDeclare(file: string): boolean {
  const format = formatOf(file);
  return format === undefined ? SCRIPT_EXTENSIONS.test(file) : format !== "manifest" && format !== "shell";
}

/** The entries or images in such a file, whose path in the project is `label`. It throws `Malformed`. */
export function startsIn(source: Passage, label: string, read: (file: string) => string | undefined): Start[] {
  switch (formatOf(source.file)) {
    case undefined:
      return CODE_HINT.test(source.value) ? entriesOfCode(source) : [];
    case "markdown":
      if (TEST_PATH.test(label) || PAST_RECORD.test(label) || !MARKDOWN_HINT.test(source.value)) return [];
      return (require("./markdown-entries.js") as typeof Markdown).entriesOfMarkdown(source);
    case "dockerfile":
      return IMAGE_HINT.test(source.value) ? images().imagesOf(source, label) : [];
    case "block":
      return entriesOfExample(source, path.extname(source.file));
    default:
      return entriesOfConfig(source, read);
  }
}
