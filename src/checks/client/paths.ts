import type { Truth } from "../../analysis/assumptions.js";
import { contains, enclosingFunction, isFunction, type Node, unwrap } from "../../languages/javascript/syntax/nodes.js";

/** Decides the tests that are not made of `!`, `&&` and `||`. */
export type Oracle = (test: Node) => Truth;

/** Statements that are not looked into, and may hold a `return`. */
const MAY_RETURN = /^(?:For|While|DoWhile|Switch|Labeled)\w*Statement$/;

/** A piece of a function that runs. */
export interface Action {
  node: Node;
  /** It runs on every path. */
  isCertain: boolean;
}

export function truthOf(expression: Node, oracle: Oracle): Truth {
  const node = unwrap(expression);
  if (node.type === "UnaryExpression" && node.operator === "!") {
    const truth = truthOf(node.argument, oracle);
    return truth === undefined ? undefined : !truth;
  }
  if (node.type !== "LogicalExpression" || node.operator === "??") return oracle(node);
  const truths = [truthOf(node.left, oracle), truthOf(node.right, oracle)];
  const decisive = node.operator === "||";
  return truths.includes(decisive) ? decisive : truths.includes(undefined) ? undefined : !decisive;
}

/** What a function's body does when its tests come out as the oracle says. */
export function actionsOf(body: Node, oracle: Oracle): Action[] {
  const actions: Action[] = [];
  /** Whether the function has returned by now. */
  let hasLeft = false as Truth;

  const choose = (test: Node, yes: Node | null, no: Node | null, isCertain: boolean): void => {
    const truth = truthOf(test, oracle);
    if (truth !== undefined) return run(truth ? yes : no, isCertain);
    const before = hasLeft;
    run(yes, false);
    const afterYes = hasLeft;
    hasLeft = before;
    run(no, false);
    if (hasLeft !== afterYes) hasLeft = undefined;
  };

  const run = (statement: Node | null, isCertain: boolean): void => {
    if (!statement || hasLeft) return;
    const node = unwrap(statement);
    switch (node.type) {
      case "BlockStatement":
        return node.body.forEach((inner) => run(inner, isCertain));
      case "TryStatement":
        // The last block runs however the first one ends.
        run(node.finalizer, isCertain);
        return run(node.block, isCertain);
      case "ExpressionStatement":
        return run(node.expression, isCertain);
      case "AwaitExpression":
      case "UnaryExpression":
        return run(node.argument, isCertain);
      case "IfStatement":
      case "ConditionalExpression":
        return choose(node.test, node.consequent, node.alternate, isCertain);
      case "LogicalExpression":
        return node.operator === "&&"
          ? choose(node.left, node.right, null, isCertain)
          : choose(node.left, null, node.right, isCertain);
      case "ReturnStatement":
      case "ContinueStatement":
        run("argument" in node ? node.argument : null, isCertain);
        hasLeft = true;
        return;
      case "EmptyStatement":
      case "Identifier":
      case "Literal":
      case "VariableDeclaration":
        return;
      default:
        if (!isFunction(node)) actions.push({ node, isCertain: isCertain && hasLeft === false });
        if (MAY_RETURN.test(node.type)) hasLeft = undefined;
    }
  };

  run(body, true);
  return actions;
}

/** Whether two nodes stand in different arms of one `if`, `?:` or `switch`, or one in a block that returns before the other. */
export function areExclusive(a: Node, b: Node): boolean {
  return returnsBefore(a, b) || returnsBefore(b, a) || areInOtherArms(a, b);
}

function returnsBefore(first: Node, second: Node): boolean {
  if (first.range[0] > second.range[0] || enclosingFunction(first) !== enclosingFunction(second)) return false;
  for (let node = first.parent; node && !contains(node, second); node = node.parent)
    if (node.type === "BlockStatement" && node.body.at(-1)?.type === "ReturnStatement") return true;
  return false;
}

function areInOtherArms(a: Node, b: Node): boolean {
  const children = new Map<Node, Node>();
  for (let node = a; node.parent; node = node.parent) children.set(node.parent, node);
  for (let node = b; node.parent; node = node.parent) {
    const { parent } = node;
    const other = children.get(parent);
    if (!other) continue;
    if (parent.type === "SwitchStatement") return other.type === "SwitchCase" && node.type === "SwitchCase";
    const isChoice = parent.type === "IfStatement" || parent.type === "ConditionalExpression";
    return isChoice && parent.test !== node && parent.test !== other;
  }
  return false;
}
