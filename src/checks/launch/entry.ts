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

/** Some clients take a whole command line as the command. A path with a space in it is not one. */
export function commandLineOf([command, ...args]: readonly Word[]): Word | undefined {
  return command && args.length === 0 && /^[\w.-]+ |^\.\/\S+ /.test(command.value) ? command : undefined;
}
