import type { LoadedLanguage } from "../../project/language.js";
import { commandsIn } from "./commands.js";
import { isTooDeep } from "./parse.js";
import { ModuleResolver } from "./resolver.js";
import { summarise } from "./summarise.js";

export function load(): LoadedLanguage {
  return {
    summarise,
    flawIn: (file, text) => (isTooDeep(file, text) ? "too-deep" : undefined),
    inspect: commandsIn,
    createResolver: (tree) => new ModuleResolver(tree),
  };
}
