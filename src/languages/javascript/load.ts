import { JAVASCRIPT } from "../../catalog/javascript/index.js";
import type { LoadedLanguage } from "../../workspace/language.js";
import { commandsIn } from "./commands.js";
import { findInstallation } from "./installation.js";
import { lower } from "./lower/index.js";
import { expectText, isTooDeep } from "./parse.js";
import { ModuleResolver } from "./resolver.js";

export function load(): LoadedLanguage {
  return {
    catalog: JAVASCRIPT,
    semantics: {
      passesSelf: false,
      hasUndefined: true,
      isEmptyFalse: false,
      loopsOver: "pairs",
      hasOverloads: false,
      hasSubmodules: false,
      hasFunctionalInterfaces: false,
    },
    lower,
    expectText,
    flawIn: (file, text) => (isTooDeep(file, text) ? "too-deep" : undefined),
    findInstallation,
    inspect: commandsIn,
    createResolver: (tree) => new ModuleResolver(tree),
  };
}
