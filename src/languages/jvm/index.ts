import path from "node:path";
import { SOURCE_ROOT, TEST_FILE } from "../../catalog/jvm/runtime.js";
import { BUILD_FILES, SERVER_DEPENDENCY } from "../../catalog/jvm/spring.js";
import { SCRIPT_PATH, TEST_PATH } from "../../catalog/paths.js";
import type { SourceLanguage } from "../../workspace/language.js";
import { dialectOf, type JvmDialect } from "./dialect.js";

/** One analysis for the files of all the dialects. */
export function jvmOf(...dialects: JvmDialect[]): SourceLanguage {
  return {
    name: "jvm",
    dialects,
    claims: (file) => dialects.some((dialect) => dialect.claims(file)),
    roleOf(label) {
      const root = label.search(SOURCE_ROOT);
      const folders = root < 0 ? label : label.slice(0, root);
      if (TEST_FILE.test(label) || TEST_PATH.test(folders)) return "test";
      return SCRIPT_PATH.test(folders) ? "script" : "source";
    },
    scan: (text, file) => dialectOf(dialects, file).scan(text, file),
    buildsTransport: (files, disk) =>
      files.some((file) => BUILD_FILES.includes(path.basename(file)) && SERVER_DEPENDENCY.test(disk.text(file) ?? "")),
    load: () => import("./load.js").then(({ load }) => load(dialects)),
  };
}
