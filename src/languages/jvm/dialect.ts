/** Java and Kotlin make one program. This is what each of them adds to it. */
import type { Scan } from "../../analysis/codebase.js";
import type { Inspection } from "../../findings/located.js";
import type { Lowered } from "../../ir/emitter.js";
import type { Dialect } from "../../workspace/language.js";
import type { Head, Outline } from "./outline.js";

export interface JvmDialect extends Dialect {
  scan(text: string, file: string): Scan;
  /** What a file declares. Without this, it declares the one class that it is named after. */
  headOf?(text: string, file: string): Head;
  load(): Promise<Parser>;
}

export interface Parser {
  /** Returns nothing if a syntax error has swallowed the place where the file starts serving. */
  lower(file: string, text: string, outline: Outline): Lowered | undefined;
  hasError(text: string): boolean;
  inspect(file: string, text: string): Inspection;
}

/** The first also reads a linted file that none claims. */
export function dialectOf(dialects: readonly JvmDialect[], file: string): JvmDialect {
  return dialects.find((dialect) => dialect.claims(file)) ?? (dialects[0] as JvmDialect);
}
