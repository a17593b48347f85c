import { SCRIPT_FILE, TEST_FILE } from "../../catalog/kotlin/runtime.js";
import type { LoadedLanguage, SourceLanguage } from "../../workspace/language.js";
import { scan } from "./scan.js";

let loading: Promise<LoadedLanguage> | undefined;

export const kotlin: SourceLanguage = {
  name: "kotlin",
  claims: (file) => file.endsWith(".kt"),
  roleOf: (label) => (TEST_FILE.test(label) ? "test" : SCRIPT_FILE.test(label) ? "script" : undefined),
  scan,
  load: () => (loading ??= import("./load.js").then(({ load }) => load())),
};
