/** How the uses of a variable or a field change what it holds. */
import type { Variable } from "./bindings.js";
import { assignmentTo, calleeName, isCall, keyOf, keyOn, memberOn, type Node, withWrappers } from "./nodes.js";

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

/** The values that the variable's declaration and plain assignments give it. */
export function assignedValuesOf({ references }: Variable): Node[] {
  return references.flatMap(({ identifier }) => {
    const { parent } = identifier;
    if (parent.type === "VariableDeclarator" && parent.id === identifier) return parent.init ?? [];
    const assignment = assignmentTo(identifier);
    return assignment?.operator === "=" ? assignment.right : [];
  });
}

/** Whether this use of an object assigns the property or something in it, pushes, or gives the object to `Object.assign`. */
export function changesKey(use: Node, key: string): boolean {
  if (isCall(use.parent)) return calleeName(use.parent) === "assign" && use.parent.arguments[0] === use;
  let member = memberOn(use);
  if (!member || (keyOf(member) ?? key) !== key) return false;
  if (key === "push") return true;
  while (member && !assignmentTo(member)) member = memberOn(member);
  return member !== undefined;
}

/** `options.key = value`, alone or in an `if` with no `else`. */
export interface Setting {
  value: Node;
  test?: Node;
}

/** The settings that lie between an object's declaration and its being handed on; none if the key changes otherwise. */
export function settingsOf(object: Node, uses: readonly Node[], key: string): Setting[] | undefined {
  const changes = uses.filter((use) => changesKey(use, key));
  const last = changes.at(-1);
  if (!last) return [];
  if (uses.some((use) => !memberOn(use) && use.range[0] <= last.range[0])) return undefined;
  const declarator = withWrappers(object).parent;
  const block = declarator?.type === "VariableDeclarator" ? declarator.parent.parent : undefined;
  const settings = changes.map((use) => (keyOn(use) === key ? settingAt(memberOn(use) as Node, block) : undefined));
  return settings.every((setting) => setting !== undefined) ? settings : undefined;
}

function settingAt(member: Node, block: Node | undefined): Setting | undefined {
  const assignment = assignmentTo(member);
  if (assignment?.operator !== "=" || assignment.parent.type !== "ExpressionStatement") return undefined;
  const { parent } = assignment.parent;
  if (parent === block) return { value: assignment.right };
  const branch = parent.type === "BlockStatement" ? parent.parent : parent;
  return branch.type === "IfStatement" && !branch.alternate && branch.parent === block
    ? { value: assignment.right, test: branch.test }
    : undefined;
}
