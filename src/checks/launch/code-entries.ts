import { askEngine } from "../../worker/client.js";
import type { WrittenCommand } from "../../languages/javascript/commands.js";
import type { Entry } from "./entry.js";
import type { Passage } from "./passage.js";
import { COMMAS, listedWord } from "./words.js";

/** The entries in a script, or in a function given as text. The engine parses it, since oxc needs that thread's stack. */
export function entriesOfCode(source: Passage): Entry[] {
  const commands = askEngine("inspect", "javascript", source.file, source.value) as WrittenCommand[];
  return commands.map(({ anchor, words, env, cwd }) => ({
    anchor: source.inner(anchor, ""),
    words: words.map(({ value, range, isEditable }) =>
      isEditable ? listedWord(source, range, value, COMMAS) : { value, passage: source.inner(range, value) },
    ),
    env: new Map(env),
    cwd,
  }));
}
