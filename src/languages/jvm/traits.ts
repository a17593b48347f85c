/** All that the resolver takes from a source's text. The scan shows it, so that an edit to it starts the analysis anew. */
import { COMPONENT_HINT } from "../../catalog/jvm/frameworks.js";
import { APPLICATION, OWN_SCAN, STDIO_IN_CODE } from "../../catalog/jvm/spring.js";
import { withoutJavaComments } from "../../tree-sitter/comments.js";

const FLAGS = {
  isApplication: APPLICATION,
  isComponent: COMPONENT_HINT,
  scansElsewhere: OWN_SCAN,
  turnsStdioOn: STDIO_IN_CODE,
};

export type Flag = keyof typeof FLAGS;

export function hasFlag(source: string, flag: Flag): boolean {
  return FLAGS[flag].test(source) && FLAGS[flag].test(withoutJavaComments(source));
}

/** `head` is what the outline takes from the file. */
export function traitsOf(source: string, head: string): Record<string, string | boolean> {
  const flags = (Object.keys(FLAGS) as Flag[]).map((flag) => [flag, hasFlag(source, flag)] as const);
  return { head, ...Object.fromEntries(flags) };
}
