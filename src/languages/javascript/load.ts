import type { LoadedLanguage } from "../../project/language.js";
import { commandsIn } from "./commands.js";
import { ModuleResolver } from "./resolver.js";
import { summarise } from "./summarise.js";

export function load(): LoadedLanguage {
  return { summarise, inspect: commandsIn, createResolver: (tree) => new ModuleResolver(tree) };
}
