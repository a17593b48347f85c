/** How the uses of a variable or a field change what it holds. */
import type { Variable } from "./bindings.js";
import { assignmentTo, callOf, calleeName, memberOn, type Node, withWrappers } from "./nodes.js";

/** Whether the expression, or a member of it, is assigned, updated, deleted or given to `Object.assign`. */
export function isChanged(use: Node): boolean {
  let outer = withWrappers(use);
  for (let next = memberOn(outer); next; next = memberOn(outer)) outer = withWrappers(next);
  const { parent } = outer;
  switch (parent?.type) {
    case "AssignmentExpression":
    case "AssignmentPattern":
    case "ForInStatement":
    case "ForOfStatement":
      return parent.left === outer;
    case "UnaryExpression":
      return parent.operator === "delete";
    case "CallExpression":
      return parent.arguments[0] === outer && calleeName(parent) === "assign";
    case "Property":
      return parent.parent.type === "ObjectPattern";
    default:
      return /^(?:UpdateExpression|ArrayPattern|RestElement)$/.test(parent?.type ?? "");
  }
}

/** Whether other code gets hold of the object: anything but reading a property, or copying them all. */
export function isEscape(read: Node): boolean {
  const property = memberOn(read);
  return property ? callOf(property) !== undefined : withWrappers(read).parent?.type !== "SpreadElement";
}

/** The values that the variable's declaration and plain assignments give it. */
export function assignedValuesOf({ references }: Variable): Node[] {
  return references.flatMap(({ identifier }) => {
    const { parent } = identifier;
    if (parent.type === "VariableDeclarator" && parent.id === identifier) return parent.init ?? [];
    const assignment = assignmentTo(identifier);
    return assignment?.operator === "=" ? assignment.right : [];
  });
}
