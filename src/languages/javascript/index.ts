import { SCRIPT_EXTENSIONS } from "../../catalog/paths.js";
import type { SourceLanguage } from "../../project/language.js";
import { scan } from "./scan.js";

export const javascript: SourceLanguage = {
  name: "javascript",
  claims: (file) => SCRIPT_EXTENSIONS.test(file) && !/\.d\.[cm]?ts$|\.min\.js$/i.test(file),
  scan,
  async load() {
    const [{ summarise }, { ModuleResolver }, { commandsIn }] = await Promise.all([
      import("./summarise.js"),
      import("./resolver.js"),
      import("./commands.js"),
    ]);
    return { summarise, inspect: commandsIn, createResolver: (tree) => new ModuleResolver(tree) };
  },
};
