import path from "node:path";
import { SOURCE_ROOT, TEST_FILE } from "../../catalog/java/runtime.js";
import { SCRIPT_PATH, TEST_PATH } from "../../catalog/paths.js";
import { BUILD_FILES, SERVER_DEPENDENCY } from "../../catalog/java/spring.js";
import type { LoadedLanguage, SourceLanguage } from "../../workspace/language.js";
import { scan } from "./scan.js";

let loading: Promise<LoadedLanguage> | undefined;

export const java: SourceLanguage = {
  name: "java",
  claims: (file) => file.endsWith(".java"),
  roleOf(label) {
    const root = label.search(SOURCE_ROOT);
    const folders = root < 0 ? label : label.slice(0, root);
    if (TEST_FILE.test(label) || TEST_PATH.test(folders)) return "test";
    return SCRIPT_PATH.test(folders) ? "script" : "source";
  },
  scan,
  buildsTransport: (files, disk) =>
    files.some((file) => BUILD_FILES.includes(path.basename(file)) && SERVER_DEPENDENCY.test(disk.text(file) ?? "")),
  load: () => (loading ??= import("./load.js").then(({ load }) => load())),
};
