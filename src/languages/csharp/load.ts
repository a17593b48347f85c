import { loadParser } from "../../tree-sitter/parse.js";
import type { LoadedLanguage } from "../../workspace/language.js";

export async function load(): Promise<LoadedLanguage> {
  await loadParser("csharp");
  throw new Error("Not written yet.");
}
