import { parse, TomlError } from "smol-toml";
import { CONSTRUCTOR, type Summary } from "../../reach/summary.js";
import { Recorder } from "../javascript/recorder.js";
import { Units } from "../tree-sitter/units.js";
import { createSummary } from "../tree-sitter/walk.js";
import { specifierOf, withPackages } from "./specifiers.js";

export const PYPROJECT = "pyproject.toml";

interface Pyproject {
  project?: { scripts?: object };
  tool?: { poetry?: { scripts?: object } };
}

/** A console script imports a module, which is then not `__main__`, and calls one of its names. */
export function scriptsIn(text: string): { module: string; path: string[] }[] {
  const { project, tool } = parsePyproject(text);
  return Object.values({ ...tool?.poetry?.scripts, ...project?.scripts }).flatMap((script) => {
    const [, module, name] = /^\s*([\w.]+)\s*:\s*([\w.]+)/.exec(String(script)) ?? [];
    return module && name ? [{ module: specifierOf(module), path: name.split(".") }] : [];
  });
}

/** The manifest as a program that runs one of its scripts. */
export function summariseScripts(text: string): Summary {
  const units = new Units(text, () => "function");
  const record = new Recorder(units.top);
  const arms = scriptsIn(text).map(({ module, path }, index) => {
    const at = index * 2;
    return record.block({ range: [at, at + 2] }, () => {
      for (const name of withPackages(module)) record.load(name, { at });
      record.reference({ module, path: [...path, CONSTRUCTOR] }, "call", { at: at + 1 });
    });
  });
  record.flow({ kind: "branch", start: 0, end: arms.length * 2, arms });
  return createSummary(units, { namesSubmodules: true });
}

/** A broken manifest says nothing. */
function parsePyproject(text: string): Pyproject {
  try {
    return parse(text);
  } catch (error) {
    if (error instanceof TomlError) return {};
    throw error;
  }
}
