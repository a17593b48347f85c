import type { TSESTree } from "@typescript-eslint/utils";
import type { Resolution } from "./syntax/bindings.js";
import type { Node } from "./syntax/nodes.js";
import { READ, Reference, Scope, type Variable, WRITE } from "./scopes.js";
import { forEachChild } from "./tree.js";

/**
 * Sets each node's parent and resolves each identifier, in one pass that skips types. It gives the few parts of a scope
 * manager that `Values` reads, at a fraction of the cost; a test holds it to typescript-eslint's answers.
 */
export function bind(program: TSESTree.Program): Resolution {
  const references = new Map<Node, Reference>();
  const types: Variable[] = [];
  const top = new Scope(program, undefined, true);
  let scope = top;

  function refer(identifier: Node & { name: string }, access: number): void {
    const reference = new Reference(identifier, access);
    references.set(identifier, reference);
    scope.references.push(reference);
  }

  /** Visits a pattern, handing each name that it binds or assigns to `onName`. */
  function visitPattern(node: Node | null, parent: Node, onName: (id: TSESTree.Identifier) => void): void {
    if (!node) return;
    node.parent = parent;
    switch (node.type) {
      case "Identifier":
        onName(node);
        return forEachChild(node, visit);
      case "AssignmentPattern":
        visitPattern(node.left, node, (id) => {
          refer(id, WRITE);
          onName(id);
        });
        return forEachChild(node, visit, ["decorators", "right"]);
      case "Property":
        visit(node.key, node);
        return visitPattern(node.value, node, onName);
      case "ArrayPattern":
      case "ObjectPattern":
      case "RestElement":
      case "TSAsExpression":
      case "TSNonNullExpression":
      case "TSParameterProperty":
      case "TSSatisfiesExpression":
      case "TSTypeAssertion":
        return forEachChild(node, (child) => visitPattern(child, node, onName));
      default:
        return visit(node, parent);
    }
  }

  function visitDeclaration(node: TSESTree.VariableDeclaration): void {
    const owner = node.kind === "var" ? scope.varScope : scope;
    const isLoopVariable = "left" in node.parent && node.parent.left === node;
    for (const declarator of node.declarations) {
      declarator.parent = node;
      visitPattern(declarator.id, declarator, (id) => {
        owner.declare(id, { type: "Variable", node: declarator, parent: node });
        if (declarator.init || isLoopVariable) refer(id, WRITE);
      });
      if (declarator.init) visit(declarator.init, declarator);
    }
  }

  function visit(node: Node, parent: Node): void {
    node.parent = parent;
    const outer = scope;
    switch (node.type) {
      case "Identifier":
        if (isReference(node, parent)) refer(node, READ);
        return;
      case "JSXIdentifier":
        if (
          parent.type === "JSXMemberExpression"
            ? parent.object === node
            : parent.type === "JSXOpeningElement" && !/^[a-z]/.test(node.name)
        )
          refer(node, READ);
        return;
      case "Literal":
        return;
      case "VariableDeclaration":
        return visitDeclaration(node);
      case "AssignmentExpression":
        visitPattern(node.left, node, (id) => refer(id, node.operator === "=" ? WRITE : READ | WRITE));
        return visit(node.right, node);
      case "UpdateExpression":
        return visitPattern(node.argument, node, (id) => refer(id, READ | WRITE));
      case "ImportDefaultSpecifier":
      case "ImportNamespaceSpecifier":
      case "ImportSpecifier":
        return void scope.declare(node.local, { type: "ImportBinding", node, parent });
      case "TSImportEqualsDeclaration":
        return void scope.declare(node.id, { type: "ImportBinding", node });
      case "TSInterfaceDeclaration":
      case "TSTypeAliasDeclaration":
        // Its name is taken, though no value refers to it.
        return void types.push(new Scope(scope.block, undefined, false).declare(node.id, { type: "Type", node }));
      case "TSDeclareFunction":
      case "TSEnumDeclaration":
      case "TSModuleDeclaration":
        if (node.id?.type === "Identifier") scope.declare(node.id, { type: node.type, node });
        break;
      case "ClassDeclaration":
      case "ClassExpression":
        if (node.type === "ClassExpression") scope = new Scope(node, outer, false);
        if (node.id) scope.declare(node.id, { type: "ClassName", node });
        break;
      case "ArrowFunctionExpression":
      case "FunctionDeclaration":
      case "FunctionExpression":
        if (node.type === "FunctionExpression" && node.id) scope = new Scope(node, outer, false);
        if (node.id) scope.declare(node.id, { type: "FunctionName", node });
        scope = new Scope(node, scope, true);
        for (const parameter of node.params)
          visitPattern(parameter, node, (id) => scope.declare(id, { type: "Parameter", node }));
        visit(node.body, node);
        scope = outer;
        return;
      case "CatchClause":
        scope = new Scope(node, outer, false);
        visitPattern(node.param, node, (id) => scope.declare(id, { type: "CatchClause", node }));
        visit(node.body, node);
        scope = outer;
        return;
      case "ForInStatement":
      case "ForOfStatement":
        scope = new Scope(node, outer, false);
        visitPattern(node.left, node, (id) => refer(id, WRITE));
        forEachChild(node, visit, ["right", "body"]);
        scope = outer;
        return;
      case "BlockStatement":
      case "ForStatement":
      case "StaticBlock":
      case "SwitchStatement":
      case "TSModuleBlock":
        scope = new Scope(node, outer, node.type === "StaticBlock" || node.type === "TSModuleBlock");
    }
    forEachChild(node, visit);
    scope = outer;
  }

  forEachChild(program, visit);
  top.resolve(new Map());
  for (const reference of references.values()) reference.resolved?.references.push(reference);
  return { references, variables: [...types, ...top.collectVariables([])] } as unknown as Resolution;
}

/** As opposed to the name of a property, a label or a declaration. */
function isReference(node: Node, parent: Node): boolean {
  switch (parent.type) {
    case "MemberExpression":
      return parent.computed || parent.object === node;
    case "AccessorProperty":
    case "MethodDefinition":
    case "Property":
    case "PropertyDefinition":
      return parent.computed || parent.value === node;
    case "ExportSpecifier":
      return parent.local === node && !parent.parent.source;
    case "ClassDeclaration":
    case "ClassExpression":
    case "TSEnumMember":
      return parent.id !== node;
    case "BreakStatement":
    case "ContinueStatement":
    case "ExportAllDeclaration":
    case "ImportAttribute":
    case "LabeledStatement":
    case "MetaProperty":
    case "TSEnumDeclaration":
    case "TSModuleDeclaration":
    case "TSNamespaceExportDeclaration":
    case "TSQualifiedName":
      return false;
    default:
      return true;
  }
}
