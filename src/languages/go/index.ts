import { SCRIPT_FILE, TEST_FILE, VENDORED } from "../../catalog/go/runtime.js";
import type { LoadedLanguage, SourceLanguage } from "../../workspace/language.js";
import { scan } from "./scan.js";

let loading: Promise<LoadedLanguage> | undefined;

export const go: SourceLanguage = {
  name: "go",
  claims: (file) => file.endsWith(".go") && !VENDORED.test(file),
  // A folder such as `docs` or `spec` is a package like any other.
  roleOf: (label) => (TEST_FILE.test(label) ? "test" : SCRIPT_FILE.test(label) ? "script" : "source"),
  declaresEveryMain: true,
  scan,
  load: () => (loading ??= import("./load.js").then(({ load }) => load())),
};
