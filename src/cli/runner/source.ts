/** Reads a text through ESLint's interface for languages, or as much of it as our rules use. */
import { createRequire } from "node:module";
import type { Directive } from "@eslint/plugin-kit";
import type { Linter } from "eslint";
import type * as JsonPlugin from "../../checks/launch/json-plugin.js";
import { PRESETS } from "../../presets/index.js";
import type { Syntax } from "../../presets/preset.js";
import type * as Script from "./script.js";

export interface Position {
  line: number;
  column: number;
}

export interface Location {
  start: Position;
  end: Position;
}

/** Lines and columns start at 1. */
export interface Source {
  text: string;
  ast: { type: string };
  getLoc(node: unknown): Location;
  getDisableDirectives(): { directives: Directive[] };
  applyInlineConfig?(): { configs: { config: { rules: Record<string, unknown> }; loc: Location }[] };
}

/** Why a script is not linted. */
export type Refusal = "unparsable" | "too-deep";

/** A config that does not parse gets a report, with the place. */
export type Reading = { source: Source } | { refusal: Refusal } | { errors: Linter.LintMessage[] };

interface Language {
  parse(file: object): { ok: true } | { ok: false; errors: (Position & { message: string })[] };
  createSourceCode(file: object, parsed: object): Source;
}

const require = createRequire(import.meta.url);

export function lineEndOf(syntax: Syntax): RegExp {
  return syntax === "script" ? /\r\n|[\r\n\u2028\u2029]/g : /\r\n?|\n/g;
}

export function readSource(syntax: Syntax, path: string, body: string): Reading {
  if (syntax === "script") return (require("./script.js") as typeof Script).readScript(path, body);
  const [language, file] = [languageOf(syntax), { path, body }];
  const parsed = language.parse(file);
  if (parsed.ok) return { source: language.createSourceCode(file, parsed) };
  return {
    errors: parsed.errors.map(({ message, line, column }) => ({
      ruleId: null,
      fatal: true,
      severity: 2,
      message: `Parsing error: ${message}`,
      line,
      column,
    })),
  };
}

function languageOf(syntax: Syntax): Language {
  const owner =
    Object.values(PRESETS).find(({ languages }) => languages?.[syntax]) ??
    (require("../../checks/launch/json-plugin.js") as typeof JsonPlugin).jsonPlugin;
  return owner.languages?.[syntax] as unknown as Language;
}
