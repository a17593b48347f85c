import { SCRIPT_EXTENSIONS } from "../../catalog/paths.js";
import type { LoadedLanguage, SourceLanguage } from "../../workspace/language.js";
import { scan } from "./scan.js";

let loading: Promise<LoadedLanguage> | undefined;

export const javascript: SourceLanguage = {
  name: "javascript",
  claims: (file) => SCRIPT_EXTENSIONS.test(file) && !/\.d\.[cm]?ts$|\.min\.js$/i.test(file),
  scan,
  installsInto: "node_modules",
  load: () => (loading ??= import("./load.js").then(({ load }) => load())),
};
