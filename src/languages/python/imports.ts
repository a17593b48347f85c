import { STANDARD_MODULES } from "../../catalog/python/library.js";
import type { Edit } from "../../findings/finding.js";
import { contains, type Node } from "../../tree-sitter/nodes.js";
import { insertBefore } from "./edits.js";
import { entanglementsOf } from "./entanglements.js";
import { insertImport, openingOf } from "./import-order.js";
import type { Definition } from "./scopes.js";
import { calleeOf, rootOf } from "./syntax.js";
import type { Values } from "./values.js";

/** How code at some place can name a module or a class, and the import that it needs for that. */
export interface Imported {
  name: string;
  edits: Edit[];
  /** False where the name is taken, and a clumsy spelling stands in. */
  isPlain: boolean;
}

/** `import module`, or `from module import member`. For an installed package, `place` is a call of that package. */
export function importAt(values: Values, place: Node, module: string, member?: string): Imported {
  const { scopes, tree } = values;
  const name = member ?? module;
  const holder = scopes.holderOf(name, place) ?? scopes.top;
  const definitions = holder.names.get(name) ?? [];
  const wanted = member ? `${module}.${member}` : module;
  const isWanted = (item: Definition): boolean =>
    item.kind === "import" && [...item.module.split("/"), ...item.path].join(".") === wanted;
  const isFree = definitions.every(isWanted) && !entanglementsOf(values).reboundNames.has(name);

  // A package that the file loads late, or only if it is there, must not be loaded at the top.
  const load = STANDARD_MODULES.has(module) ? undefined : values.definitionOf(rootOf(calleeOf(place)))?.node;
  const lateLoad = load?.type.startsWith("import") && !openingOf(tree).imports.includes(load) ? load : undefined;
  const hasRun = definitions.some(
    ({ node }) =>
      node.range[1] <= place.range[0] && (contains(node.parent ?? node, place) || node.parent === lateLoad?.parent),
  );
  if (isFree && hasRun) return { name, edits: [], isPlain: true };

  const statement = member ? `from ${module} import ${member}` : `import ${module}`;
  if (isFree && lateLoad && definitions.length === 0)
    return { name, edits: [insertBefore(values, lateLoad, statement)], isPlain: true };
  // An import further down a function makes the name local in all of it.
  if (isFree && !lateLoad && holder === scopes.top)
    return { name, edits: [insertImport(tree, statement)], isPlain: true };
  const inline = member ? `__import__("${module}", fromlist=["${member}"]).${member}` : `__import__("${module}")`;
  return { name: inline, edits: [], isPlain: false };
}
