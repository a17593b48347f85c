/** Lowers JavaScript and TypeScript. */
import { Builder } from "../../../ir/builder.js";
import { directivesOf } from "../../../ir/directives.js";
import type { Lowered } from "../../../ir/emitter.js";
import { parse } from "../parse.js";
import { Lowering } from "./lowering.js";
import { lowerProgram } from "./modules.js";

/** Returns nothing for a file that does not parse. */
export function lower(file: string, text: string): Lowered | undefined {
  const parsed = parse(file, text);
  if (!parsed) return undefined;
  const lowering = new Lowering(new Builder(directivesOf(text, () => parsed.comments)), file, text);
  lowerProgram(lowering, parsed.program);
  return lowering.builder.finish();
}
