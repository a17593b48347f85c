import type { Node } from "../tree-sitter/nodes.js";
import type { Visitors, Walk } from "../tree-sitter/walk.js";
import { specifierOf, withPackages } from "./specifiers.js";
import { positionalsOf } from "./syntax.js";
import type { Values } from "./values.js";

/** Records the modules that an import runs. */
export const IMPORT_VISITORS: Visitors<Values> = {
  import_statement: visitImport,
  import_from_statement: visitImport,
  future_import_statement: () => undefined,
};

function visitImport(walk: Walk<Values>, node: Node): void {
  const from = node.get("module_name");
  const names = node.getAll("name").map((item) => specifierOf((item.get("name") ?? item).text));
  const base = from && specifierOf(from.text);
  const modules = base === undefined ? names : [base, ...names.map((name) => `${base}/${name}`)];
  for (const module of new Set(modules.flatMap(withPackages)))
    recordLoad(walk, module, node.range[0], !modules.includes(module));
}

export function recordLoad({ record }: Walk<Values>, module: string, at: number, isImplied: boolean): void {
  record.unit.uses.push({ kind: "load", module, how: "call", at, isImplied });
}

/** `importlib.import_module(name)`. A name that is wholly computed is taken for a module beside this one. */
export function visitDynamicImport(walk: Walk<Values>, call: Node): void {
  const [argument] = positionalsOf(call);
  if (!argument) return;
  const name = walk.file.settled(argument);
  const pieces = name.type === "string" ? name.ofType("string_content", "interpolation") : [name];
  const dotted = pieces.map(({ type, text }) => (type === "string_content" ? text : "*")).join("");
  if (dotted === "*" && !/\b(?:iter_modules|walk_packages)\b/.test(walk.file.tree.text)) return;
  const pattern = specifierOf(dotted.replace(/^\*(?:\.|$)/, dotted === "*" ? ".*" : "."));
  walk.record.unit.uses.push({ kind: "load-matching", pattern, how: "call", at: call.range[1] - 1 });
}
