import { evaluate, parse } from "@humanwhocodes/momoa";
import { flawIn } from "./schema.js";

/** The value of JSON with comments and trailing commas. What is wrong with it is thrown, under the file's name. */
export function parseValidated(file: string, text: string, schema: object): unknown {
  let value: unknown;
  try {
    value = evaluate(parse(text, { mode: "jsonc", allowTrailingCommas: true }));
  } catch (error) {
    throw new Error(`${file} is not valid JSON. ${(error as Error).message}`, { cause: error });
  }
  const flaw = flawIn(value, schema);
  if (flaw !== undefined) throw new Error(`in ${file}, ${flaw}`);
  return value;
}
