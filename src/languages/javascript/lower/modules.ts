/** Lowers a file's top level, with its imports and exports. */
import type { TSESTree } from "@typescript-eslint/utils";
import { CONFIGURED_PROGRAMS } from "../../../catalog/javascript/frameworks.js";
import { member, positional, unary } from "../../../ir/expressions.js";
import type { Expression, Load } from "../../../ir/ir.js";
import { isTypeScript } from "../parse.js";
import { exportName } from "../syntax/bindings.js";
import type { Node } from "../syntax/nodes.js";
import { lowerClass, lowerFunction } from "./definitions.js";
import { lowerExpression } from "./expressions.js";
import type { Lowering } from "./lowering.js";
import { namesIn } from "./patterns.js";
import { declareBlock, declareVars, hoistFunctions, lowerStatement } from "./statements.js";

type Loading = TSESTree.ImportDeclaration | TSESTree.ExportAllDeclaration | TSESTree.ExportNamedDeclaration;

export function lowerProgram(lowering: Lowering, { body }: TSESTree.Program): void {
  const { builder, file } = lowering;
  const declarations = body.map(declarationOf);
  const names = new Map(
    body.flatMap((node) => (node.type === "ImportDeclaration" ? [[node, bindImports(lowering, node)] as const] : [])),
  );
  declareVars(lowering, declarations);
  declareBlock(lowering, declarations);
  hoistFunctions(lowering, body);

  // TypeScript keeps an import in its place when it compiles to CommonJS.
  const firstStatement = body.findIndex(
    (node) =>
      (!isLoading(node) && node.type !== "ExpressionStatement") ||
      (node.type === "ExpressionStatement" && !node.directive),
  );
  const isTyped = isTypeScript(file);
  const isLate = (index: number): boolean => isTyped && firstStatement >= 0 && index > firstStatement;
  const loads: [Node, Load][] = [];
  const load = (node: Node, ifHoisted: boolean | undefined): void => {
    if (!isLoading(node) || !node.source) return;
    if (ifHoisted !== false) builder.locate(node.range);
    const lower = (): void =>
      void loads.push([node, Object.assign(builder.load(String(node.source?.value), "hoisted"), { ifHoisted })]);
    if (ifHoisted === false) lower();
    else builder.statement(node.range, lower);
  };
  body.forEach((node, index) => load(node, isLate(index) || undefined));
  body.forEach((node, index) => {
    if (isLate(index)) load(node, false);
    lowerItem(lowering, node);
  });

  for (const node of body) addExports(lowering, node);
  const isErased = (node: Node): boolean => {
    const bound = names.get(node as TSESTree.ImportDeclaration) ?? [];
    return isTyped && bound.length > 0 && !bound.some((meaning) => lowering.usedImports.has(meaning));
  };
  for (const [node, instruction] of loads) if (isErased(node)) instruction.form = "erased";
}

function isLoading(node: Node): node is Loading {
  if (node.type === "ImportDeclaration") return node.importKind !== "type";
  if (node.type !== "ExportAllDeclaration" && node.type !== "ExportNamedDeclaration") return false;
  const hasValues =
    node.type === "ExportAllDeclaration" || node.specifiers.some(({ exportKind }) => exportKind !== "type");
  return node.source !== null && node.exportKind !== "type" && hasValues;
}

/** The declaration inside an `export`, or the statement itself. */
export function declarationOf(node: Node): Node {
  return (
    ((node.type === "ExportNamedDeclaration" || node.type === "ExportDefaultDeclaration") && node.declaration) || node
  );
}

function bindImports({ builder }: Lowering, node: TSESTree.ImportDeclaration): Expression[] {
  return node.specifiers.map((specifier) => {
    const module: Expression = { kind: "import", specifier: node.source.value, loads: false };
    const name = specifier.type === "ImportSpecifier" ? exportName(specifier.imported) : "default";
    const meaning =
      specifier.type === "ImportNamespaceSpecifier"
        ? module
        : name === "default"
          ? unary("default", module)
          : member(module, name);
    return builder.alias(specifier.local.name, meaning);
  });
}

function lowerItem(lowering: Lowering, node: Node): void {
  const { builder, file } = lowering;
  if (node.type === "ExportNamedDeclaration") {
    if (node.declaration) lowerStatement(lowering, node.declaration, node.range);
  } else if (node.type === "TSExportAssignment") {
    builder.statement(node.range, () =>
      builder.store(lowering.read("module"), "exports", lowerExpression(lowering, node.expression)),
    );
  } else if (node.type === "ExportDefaultDeclaration") {
    const { declaration } = node;
    const isDeclared =
      (declaration.type === "FunctionDeclaration" || declaration.type === "ClassDeclaration") && declaration.id;
    if (isDeclared) return lowerStatement(lowering, declaration, node.range);
    if (declaration.type.startsWith("TS") && declaration.type.endsWith("Declaration")) return;
    const variable = builder.declare("default");
    builder.locate(node.range);
    builder.definition(node.range[0], () => builder.assign(variable, defaultValueOf(lowering, declaration)));
    // Such a file stands for the entry that a build makes from it.
    const program = CONFIGURED_PROGRAMS.find((each) => each.file.test(file));
    if (program)
      builder.call(declaration.range, { kind: "import", specifier: program.api, loads: false }, positional(variable));
  } else if (node.type !== "ImportDeclaration" && node.type !== "ExportAllDeclaration") lowerStatement(lowering, node);
}

function defaultValueOf(lowering: Lowering, node: Node): Expression {
  if (node.type === "FunctionDeclaration") return lowerFunction(lowering, node);
  return node.type === "ClassDeclaration" ? lowerClass(lowering, node) : lowerExpression(lowering, node);
}

function addExports(lowering: Lowering, node: Node): void {
  const { builder } = lowering;
  const exportLocal = (name: string, local: string): void => {
    const meaning = builder.lookUp(local) && lowering.read(local);
    const module = meaning?.kind === "member" ? meaning.object : meaning?.kind === "unary" ? meaning.operand : meaning;
    if (meaning?.kind === "variable") builder.exports.set(name, { slot: meaning.slot });
    else if (meaning && module?.kind === "import")
      builder.exports.set(name, {
        specifier: module.specifier,
        name: meaning.kind === "member" ? meaning.name : meaning.kind === "unary" ? "default" : undefined,
      });
  };
  if (node.type === "ExportDefaultDeclaration") {
    exportLocal("default", builder.lookUp("default") ? "default" : (declaredNames(node.declaration)[0] ?? ""));
  } else if (node.type === "ExportAllDeclaration" && node.exportKind !== "type") {
    if (node.exported) builder.exports.set(exportName(node.exported), { specifier: node.source.value });
    else builder.reexports.push(node.source.value);
  } else if (node.type === "ExportNamedDeclaration" && node.exportKind !== "type") {
    for (const name of node.declaration ? declaredNames(node.declaration) : []) exportLocal(name, name);
    for (const { local, exported } of node.specifiers.filter(({ exportKind }) => exportKind !== "type")) {
      if (node.source)
        builder.exports.set(exportName(exported), { specifier: node.source.value, name: exportName(local) });
      else exportLocal(exportName(exported), exportName(local));
    }
  }
}

/** The values that a declaration names. An ambient one describes a global, and makes no variable. */
export function declaredNames(node: Node): string[] {
  if ("declare" in node && node.declare) return [];
  if (node.type === "VariableDeclaration") return node.declarations.flatMap(({ id }) => namesIn(id));
  const hasValue = /^(?:Function|Class|TSEnum|TSModule|TSImportEquals)Declaration$/.test(node.type);
  return hasValue && "id" in node && node.id?.type === "Identifier" ? [node.id.name] : [];
}
