import { SCRIPT_FILE, TEST_FILE } from "../../catalog/python/files.js";
import type { LoadedLanguage, SourceLanguage } from "../../workspace/language.js";
import { scan } from "./scan.js";

let loading: Promise<LoadedLanguage> | undefined;

export const python: SourceLanguage = {
  name: "python",
  claims: (file) => /\.py$/i.test(file),
  roleOf: (label) => (TEST_FILE.test(label) ? "test" : SCRIPT_FILE.test(label) ? "script" : undefined),
  scan,
  installsInto: ".venv, venv or VIRTUAL_ENV",
  load: () => (loading ??= import("./load.js").then(({ load }) => load())),
};
