import type { TSESTree } from "@typescript-eslint/utils";
import { CHANNELS, REDIRECT_MODULE, STDOUT_METHODS } from "../../catalog/console.js";
import { XMCP } from "../../catalog/frameworks.js";
import { createUnit, type Reference, WHOLE_MODULE } from "../../reach/summary.js";
import { exportName, readsOf } from "../../syntax/bindings.js";
import { keyOf, lastName, type Node, stringOf, unwrap } from "../../syntax/nodes.js";
import { isTypeScript } from "./parse.js";
import type { Fate } from "./recorder.js";
import { store } from "./visit-definitions.js";
import { siteOf, type Visitors, type Walk } from "./walk.js";
import { readXmcpConfig } from "./xmcp.js";

/** Records imports and exports. */
export const MODULE_VISITORS: Visitors = {
  ImportDeclaration(walk, node) {
    const { value } = node.source;
    if (value === REDIRECT_MODULE) {
      walk.record.mark({
        kind: "redirect",
        at: node.range[0],
        channels: [...STDOUT_METHODS.keys()].map(CHANNELS.method),
        isImported: true,
      });
    } else if (!isErased(walk, node)) loadStatically(walk, node.source);
  },

  TSImportEqualsDeclaration(walk, { moduleReference, importKind }) {
    if (moduleReference.type === "TSExternalModuleReference" && importKind !== "type") {
      walk.record.load(moduleReference.expression.value, siteOf(moduleReference));
    }
  },

  ImportExpression: (walk, node, fate) => visitLoad(walk, node, node.source, fate),

  ExportAllDeclaration(walk, { source, exported, exportKind }) {
    if (exportKind === "type") return;
    loadStatically(walk, source);
    if (exported) walk.summary.exports.set(exportName(exported), { module: source.value, path: [] });
    else walk.summary.reexports.push(source.value);
  },

  ExportNamedDeclaration(walk, node) {
    if (node.exportKind === "type") return;
    const specifiers = node.specifiers.filter(({ exportKind }) => exportKind !== "type");
    if (node.source && specifiers.length > 0) loadStatically(walk, node.source);
    for (const { local, exported } of specifiers) {
      const target = node.source
        ? { module: node.source.value, path: [exportName(local)] }
        : walk.units.referenceOf(local);
      addExport(walk, exportName(exported), target ?? flagOf(walk, local));
    }
    walk.visit(node.declaration);
    for (const variable of node.declaration ? walk.values.declaredBy(node.declaration) : []) {
      const binding = walk.values.bindingOfVariable(variable);
      const value = binding && "value" in binding ? binding.value : undefined;
      addExport(walk, variable.name, walk.units.referenceOfBinding(binding) ?? (value && flagOf(walk, value)));
    }
  },

  ExportDefaultDeclaration(walk, node) {
    addExport(walk, "default", store(walk, node.declaration));
    if (XMCP.configFile.test(walk.file)) readXmcpConfig(walk, node.declaration);
  },

  TSExportAssignment: (walk, node) => addExport(walk, WHOLE_MODULE, store(walk, node.expression)),
};

/** `import(source)` or `require(source)`. */
export function visitLoad(walk: Walk, node: Node, source: Node, fate: Fate): void {
  const site = { at: node.range[1] - 1, isAwaited: true };
  const module = stringOf(source);
  if (module !== undefined) {
    walk.record.load(module, site);
    if (node.parent?.type !== "ExpressionStatement") walk.record.reference({ module, path: [] }, fate, site);
    return;
  }
  walk.visit(source, "mention");
  for (const pattern of walk.paths.ofSpecifier(source))
    walk.record.unit.uses.push({ kind: "load-matching", pattern, how: "call", ...site });
}

/** Records `module.exports = ...` and `exports.name = ...`, and says whether the assignment was one. */
export function visitCommonJsExport(walk: Walk, { left, right }: TSESTree.AssignmentExpression): boolean {
  const target = unwrap(left);
  if (target.type !== "MemberExpression" || walk.record.unit.kind !== "module") return false;
  const name = isExportsObject(target) ? WHOLE_MODULE : isExportsObject(target.object) ? keyOf(target) : undefined;
  if (name !== undefined) addExport(walk, name, store(walk, right));
  return name !== undefined;
}

export function isExportsObject(node: Node): boolean {
  return lastName(node) === "exports" && (node.type !== "MemberExpression" || lastName(node.object) === "module");
}

function loadStatically(walk: Walk, source: TSESTree.StringLiteral): void {
  walk.record.load(source.value, siteOf(source), true);
}

/** TypeScript drops an import that is used for its types alone. */
function isErased(walk: Walk, node: TSESTree.ImportDeclaration): boolean {
  if (node.importKind === "type") return true;
  if (!isTypeScript(walk.file) || node.specifiers.length === 0) return false;
  return walk.values.declaredBy(node).every((variable) => readsOf(variable).length === 0);
}

function addExport(walk: Walk, name: string, target: Reference | undefined): void {
  if (target) walk.summary.exports.set(name, target);
}

/** An exported constant such as `transport === "stdio"`, kept for the tests of other files. */
function flagOf(walk: Walk, value: Node): Reference | undefined {
  const result = walk.conditions.of(value);
  return result && walk.units.add({ ...createUnit("object", ...value.range), result });
}
