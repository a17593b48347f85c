import { PYPROJECT, RUNNER_CONFIG } from "../../catalog/python/files.js";
import { PYTHON } from "../../catalog/python/index.js";
import type { Semantics } from "../../ir/ir.js";
import { leniently } from "../../tree-sitter/leniency.js";
import { loadParser } from "../../tree-sitter/parse.js";
import { openDisk } from "../../workspace/disk.js";
import type { LoadedLanguage } from "../../workspace/language.js";
import { coverAt } from "./cover.js";
import { inspect } from "./inspect.js";
import { findInstallation } from "./installation.js";
import { lower } from "./lower/index.js";
import { PythonResolver } from "./resolver.js";
import { respellingsOf } from "./respellings.js";
import { lowerRuns } from "./runners.js";
import { lowerScripts } from "./scripts.js";
import { Version } from "./version.js";

const SEMANTICS: Semantics = {
  passesSelf: true,
  hasUndefined: false,
  isEmptyFalse: true,
  loopsOver: "keys",
  hasOverloads: false,
  hasSubmodules: true,
  hasFunctionalInterfaces: false,
};

/** It stands for a program. */
function isConfig(file: string): boolean {
  return file.endsWith(PYPROJECT) || RUNNER_CONFIG.test(file);
}

export async function load(): Promise<LoadedLanguage> {
  const parse = leniently(await loadParser("python"), respellingsOf);
  return {
    catalog: PYTHON,
    semantics: SEMANTICS,
    lower(file, text) {
      if (!isConfig(file)) return lower(file, parse(text));
      return file.endsWith(PYPROJECT) ? lowerScripts(text) : lowerRuns(file, text);
    },
    flawIn: (file, text) => (!isConfig(file) && parse(text).hasError ? "misparsed" : undefined),
    createResolver: (tree) => new PythonResolver(tree),
    findInstallation,
    coverAt: (text, at) => coverAt(parse(text), at),
    inspect: (file, text) => inspect(parse(text), (name) => new Version(openDisk(), name, file, text)),
  };
}
