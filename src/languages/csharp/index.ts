import { SCRIPT_FILE, TEST_FILE } from "../../catalog/csharp/runtime.js";
import type { LoadedLanguage, SourceLanguage } from "../../workspace/language.js";
import { scan } from "./scan.js";

let loading: Promise<LoadedLanguage> | undefined;

export const csharp: SourceLanguage = {
  name: "csharp",
  claims: (file) => file.endsWith(".cs"),
  roleOf: (label) => (TEST_FILE.test(label) ? "test" : SCRIPT_FILE.test(label) ? "script" : undefined),
  declaresEveryMain: true,
  scan,
  load: () => (loading ??= import("./load.js").then(({ load }) => load())),
};
