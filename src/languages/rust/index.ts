import { SCRIPT_FILE, TEST_FILE } from "../../catalog/rust/runtime.js";
import type { LoadedLanguage, SourceLanguage } from "../../workspace/language.js";
import { scan } from "./scan.js";

let loading: Promise<LoadedLanguage> | undefined;

export const rust: SourceLanguage = {
  name: "rust",
  claims: (file) => file.endsWith(".rs"),
  roleOf: (label) => (TEST_FILE.test(label) ? "test" : SCRIPT_FILE.test(label) ? "script" : undefined),
  declaresEveryMain: true,
  scan,
  load: () => (loading ??= import("./load.js").then(({ load }) => load())),
};
