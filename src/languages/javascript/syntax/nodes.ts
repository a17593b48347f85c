import type { TSESTree } from "@typescript-eslint/utils";

export type Node = TSESTree.Node;
export type Call = TSESTree.CallExpression | TSESTree.NewExpression;
export type FunctionNode =
  TSESTree.ArrowFunctionExpression | TSESTree.FunctionExpression | TSESTree.FunctionDeclaration;

/** How far any analysis follows aliases and nested expressions. It ends cycles and keeps long chains linear. */
export const MAX_DEPTH = 24;

function wrapped(node: Node): Node | undefined {
  switch (node.type) {
    case "ChainExpression":
    case "TSAsExpression":
    case "TSInstantiationExpression":
    case "TSNonNullExpression":
    case "TSSatisfiesExpression":
    case "TSTypeAssertion":
      return node.expression;
    default:
      return undefined;
  }
}

/** The expression inside any type assertions and optional-chain wrappers. */
export function unwrap(node: Node): Node {
  for (let inner = wrapped(node); inner; inner = wrapped(node)) node = inner;
  return node;
}

/** The reverse of `unwrap`: the outermost wrapper that has the same value. */
export function withWrappers(node: Node): Node {
  while (node.parent && wrapped(node.parent) === node) node = node.parent;
  return node;
}

/** Like `unwrap`, and also looks through `await` and `Object.freeze`. */
export function settled(node: Node): Node {
  for (;;) {
    node = unwrap(node);
    if (node.type === "AwaitExpression") node = node.argument;
    else if (node.type === "CallExpression" && node.arguments[0] && calleeName(node) === "freeze")
      node = node.arguments[0];
    else return node;
  }
}

export function isFunction(node: Node): node is FunctionNode {
  return (
    node.type === "ArrowFunctionExpression" || node.type === "FunctionExpression" || node.type === "FunctionDeclaration"
  );
}

export function isCall(node: Node | undefined): node is Call {
  return node?.type === "CallExpression" || node?.type === "NewExpression";
}

/** The text of a string literal, or of a template with no expressions. */
export function stringOf(node: Node | null | undefined): string | undefined {
  const inner = node && unwrap(node);
  if (inner?.type === "Literal") return typeof inner.value === "string" ? inner.value : undefined;
  if (inner?.type !== "TemplateLiteral" || inner.expressions.length > 0) return undefined;
  return inner.quasis[0]?.value.cooked ?? undefined;
}

/** The name of a property or member, when it is spelt out. */
export function keyOf(node: { computed: boolean } & ({ key: Node } | { property: Node })): string | undefined {
  const key = "key" in node ? node.key : node.property;
  if (key.type === "PrivateIdentifier") return `#${key.name}`;
  if (key.type === "Identifier" && !node.computed) return key.name;
  return key.type === "Literal" ? String(key.value) : stringOf(key);
}

/** What an expression is called where it stands: `b` for `b` and for `a.b`. */
export function lastName(node: Node): string | undefined {
  const inner = unwrap(node);
  if (inner.type === "Identifier") return inner.name;
  return inner.type === "MemberExpression" ? keyOf(inner) : undefined;
}

export function calleeName(call: Call): string | undefined {
  return lastName(call.callee);
}

/** `a` in `a.b()`. */
export function receiverOf(call: Call): Node | undefined {
  const callee = unwrap(call.callee);
  return callee.type === "MemberExpression" ? callee.object : undefined;
}

/** The call that has `node` as its callee. */
export function callOf(node: Node): Call | undefined {
  const outer = withWrappers(node);
  return isCall(outer.parent) && outer.parent.callee === outer ? outer.parent : undefined;
}

/** The member expression that has `node` as its object. */
export function memberOn(node: Node): TSESTree.MemberExpression | undefined {
  const outer = withWrappers(node);
  return outer.parent?.type === "MemberExpression" && outer.parent.object === outer ? outer.parent : undefined;
}

/** The name of the property that is read from `node`. */
export function keyOn(node: Node): string | undefined {
  const member = memberOn(node);
  return member && keyOf(member);
}

/** The assignment that has `node` as its target. */
export function assignmentTo(node: Node): TSESTree.AssignmentExpression | undefined {
  const outer = withWrappers(node);
  return outer.parent?.type === "AssignmentExpression" && outer.parent.left === outer ? outer.parent : undefined;
}

export function contains(outer: Node, inner: Node): boolean {
  return outer.range[0] <= inner.range[0] && inner.range[1] <= outer.range[1];
}

export function enclosingFunction(node: Node): FunctionNode | undefined {
  for (let outer = node.parent; outer; outer = outer.parent) if (isFunction(outer)) return outer;
  return undefined;
}

/** The expression of a function that does nothing but return it. */
export function soleResult({ body }: FunctionNode): Node | undefined {
  if (body.type !== "BlockStatement") return body;
  const [statement] = body.body;
  return statement?.type === "ReturnStatement" ? (statement.argument ?? undefined) : undefined;
}

/** The class or object literal whose method holds this `this`. */
export function ownerOfThis(
  node: Node,
): TSESTree.ClassDeclaration | TSESTree.ClassExpression | TSESTree.ObjectExpression | undefined {
  for (let outer = node.parent; outer; outer = outer.parent) {
    if (outer.type === "ClassBody") return outer.parent;
    if (outer.type === "FunctionDeclaration") return undefined;
    if (outer.type !== "FunctionExpression" || outer.parent.type === "MethodDefinition") continue;
    const literal = outer.parent.parent;
    return literal?.type === "ObjectExpression" ? literal : undefined;
  }
  return undefined;
}
