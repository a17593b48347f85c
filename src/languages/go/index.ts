import { SCRIPT_FILE, TEST_FILE } from "../../catalog/go/runtime.js";
import type { LoadedLanguage, SourceLanguage } from "../../workspace/language.js";
import { scan } from "./scan.js";

let loading: Promise<LoadedLanguage> | undefined;

export const go: SourceLanguage = {
  name: "go",
  claims: (file) => file.endsWith(".go"),
  roleOf: (label) => (TEST_FILE.test(label) ? "test" : SCRIPT_FILE.test(label) ? "script" : undefined),
  scan,
  load: () => (loading ??= import("./load.js").then(({ load }) => load())),
};
