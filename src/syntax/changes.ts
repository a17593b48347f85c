/** Whether a use of a variable or a field can change what it holds. */
import { callOf, calleeName, memberOn, type Node, withWrappers } from "./nodes.js";

/** Whether the expression, or a member of it, is assigned, updated, deleted or given to `Object.assign`. */
export function isChanged(use: Node): boolean {
  let outer = withWrappers(use);
  for (let next = memberOn(outer); next; next = memberOn(outer)) outer = withWrappers(next);
  const { parent } = outer;
  switch (parent?.type) {
    case "AssignmentExpression":
    case "AssignmentPattern":
      return parent.left === outer;
    case "UnaryExpression":
      return parent.operator === "delete";
    case "CallExpression":
      return parent.arguments[0] === outer && calleeName(parent) === "assign";
    case "Property":
      return parent.parent.type === "ObjectPattern";
    default:
      return parent?.type === "UpdateExpression" || parent?.type === "ArrayPattern";
  }
}

/** Whether other code gets hold of the object: anything but reading a property, or copying them all. */
export function isEscape(read: Node): boolean {
  const property = memberOn(read);
  return property ? callOf(property) !== undefined : withWrappers(read).parent?.type !== "SpreadElement";
}
