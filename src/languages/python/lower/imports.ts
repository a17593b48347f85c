/** Lowers imports. */
import { member } from "../../../ir/expressions.js";
import type { Expression } from "../../../ir/ir.js";
import type { Node } from "../../../tree-sitter/nodes.js";
import { specifierOf } from "../specifiers.js";
import { importedName, isForTypes, isImportOfSys } from "./bindings.js";
import type { Lowering } from "./lowering.js";

export function lowerImport(lowering: Lowering, statement: Node): void {
  const { builder } = lowering;
  const source = statement.get("module_name");
  const from = source && specifierOf(source.text);
  const isErased = isForTypes(statement);
  if (from !== undefined && !isErased && statement.ofType("wildcard_import").length > 0) {
    builder.loaded(from);
    builder.reexports.push(from);
  }

  for (const item of statement.getAll("name")) {
    if (isImportOfSys(item)) continue;
    const [name, written] = [importedName(item), specifierOf((item.get("name") ?? item).text)];
    // `import a.b` runs `a.b`, and binds `a`.
    const specifier = from ?? (item.type === "aliased_import" ? written : name);
    if (isErased) {
      const module: Expression = { kind: "import", specifier, loads: false };
      if (!builder.lookUp(name)) builder.alias(name, source ? member(module, written) : module);
      continue;
    }
    if (!source && specifier !== written) builder.loaded(written);
    lowering.assign(name, builder.loaded(specifier, source && written));
  }
}
