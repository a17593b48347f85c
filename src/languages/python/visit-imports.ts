import type { Node } from "../tree-sitter/nodes.js";
import type { Visitors, Walk } from "../tree-sitter/walk.js";
import { specifierOf, withPackages } from "./specifiers.js";
import { lastName, positionalsOf } from "./syntax.js";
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

/** `importlib.import_module(name)`. */
export function visitDynamicImport(walk: Walk<Values>, call: Node): void {
  const [argument] = positionalsOf(call);
  for (const dotted of argument ? modulesNamedBy(walk.file, walk.file.settled(argument)) : [])
    walk.record.unit.uses.push({
      kind: "load-matching",
      pattern: specifierOf(dotted),
      how: "call",
      at: call.range[1] - 1,
    });
}

/** With `*` for what is computed. A name that is wholly so is of a module beside this one, or of one that the file lists. */
function modulesNamedBy(values: Values, name: Node): string[] {
  const pieces = name.type === "string" ? name.ofType("string_content", "interpolation") : [name];
  const dotted = pieces
    .map((piece) => (piece.type === "string_content" ? piece.text : (packageIn(values, piece) ?? "*")))
    .join("");
  if (dotted !== "*") return [dotted.replace(/^\*\./, ".")];
  const { text } = values.tree;
  if (/\b(?:iter_modules|walk_packages)\b/.test(text)) return [".*"];
  return [...new Set(text.match(/(?<=["'])\w*(?:\.\w+)+(?=["'])/g))];
}

/** The package of `{tools.__name__}`. */
function packageIn(values: Values, { children: [expression] }: Node): string | undefined {
  const owner = lastName(expression) === "__name__" ? expression?.get("object") : undefined;
  const definition = owner && values.definitionOf(owner);
  if (definition?.kind !== "import") return undefined;
  return [definition.module, ...definition.path].join(".").replace(/^\.\W/, ".").replaceAll("/", ".");
}
