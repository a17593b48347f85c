import type { Passage } from "./passage.js";
import type { Word } from "./words.js";

/** A command that a client is told to start as a stdio server. */
export interface Entry {
  /** What is underlined. */
  anchor: Passage;
  /** The command and its arguments. */
  words: Word[];
  env: ReadonlyMap<string, string>;
  cwd?: string;
}
