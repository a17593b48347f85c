import { CLIENT, CLIENT_TRANSPORT, IN_EVERY_PARSE_ERROR } from "../../catalog/javascript/client.js";
import type { Truth } from "../../analysis/assumptions.js";
import {
  assignmentTo,
  calleeName,
  contains,
  enclosingFunction,
  type FunctionNode,
  lastName,
  MAX_DEPTH,
  type Node,
  soleResult,
  stringOf,
} from "../../languages/javascript/syntax/nodes.js";
import { callsOn, type Objects } from "./objects.js";
import { actionsOf, truthOf } from "./paths.js";

export interface Swallower {
  /** The `onerror` that is assigned. */
  node: Node;
  drops: "everything" | "syntaxErrors";
}

export function findSwallowers(objects: Objects): Swallower[] {
  const trails = [...objects.instances(CLIENT), ...objects.instances(CLIENT_TRANSPORT)];
  const targets = new Set(
    trails.flatMap((trail) => objects.property(trail, "onerror").uses.filter((use) => assignmentTo(use))),
  );
  const [closes, connects] = [callsOn(trails, "close"), callsOn(trails, "connect")];
  /** Emptying the handler while shutting down only detaches it. */
  const isDetaching = (node: Node): boolean => {
    const owner = enclosingFunction(node);
    const isIn = (calls: readonly Node[]): boolean => calls.some((call) => enclosingFunction(call) === owner);
    const next = statementAfter(node);
    return (owner && isIn(closes) && !isIn(connects)) || closes.some((call) => next && contains(next, call));
  };

  return [...targets].flatMap((node): Swallower[] => {
    const handler = objects.functionOf(assignmentTo(node)?.right);
    if (!handler || isDetaching(node)) return [];
    if (actionsOf(handler.body, () => undefined).length === 0 && !hasCall(objects, handler))
      return [{ node, drops: "everything" }];
    const isSaid = (test: Node): Truth => aboutSyntaxError(objects, test, 0);
    const hasFilter = objects.within(handler.body).some((test) => isSaid(test) !== undefined);
    return hasFilter && actionsOf(handler.body, isSaid).length === 0 ? [{ node, drops: "syntaxErrors" }] : [];
  });
}

/** The statement after the assignment, if it is an expression such as a call. */
function statementAfter(target: Node): Node | undefined {
  const statement = assignmentTo(target)?.parent;
  const block = statement?.parent;
  const statements: Node[] = block?.type === "BlockStatement" || block?.type === "Program" ? block.body : [];
  const next = statement && statements[statements.indexOf(statement) + 1];
  return next?.type === "ExpressionStatement" && next.expression.type !== "AssignmentExpression" ? next : undefined;
}

/** A call in a test or a declaration may well do something with the error. */
function hasCall(objects: Objects, handler: FunctionNode): boolean {
  return objects.within(handler.body).some(({ type }) => type === "CallExpression");
}

/** What a test comes to for the error that a line of non-JSON causes. */
function aboutSyntaxError(objects: Objects, test: Node, depth: number): Truth {
  if (depth > MAX_DEPTH / 4) return undefined;
  const deeper = (inner: Node): Truth => aboutSyntaxError(objects, inner, depth + 1);
  switch (test.type) {
    case "Identifier": {
      const binding = objects.file.values.bindingOf(test);
      return binding && "value" in binding && binding.path.length === 0 ? truthOf(binding.value, deeper) : undefined;
    }
    case "BinaryExpression": {
      const { left, operator, right } = test;
      if (operator === "instanceof") return /^(?:Syntax)?Error$/.test(lastName(right) ?? "") || undefined;
      const isName = [left, right].some((side) => stringOf(side) === "SyntaxError" || lastName(side) === "SyntaxError");
      return isName && /^[=!]==?$/.test(operator) ? operator.startsWith("=") : undefined;
    }
    case "CallExpression": {
      if (/^(?:includes|startsWith)$/.test(calleeName(test) ?? ""))
        return IN_EVERY_PARSE_ERROR.test(stringOf(test.arguments[0]) ?? "") || undefined;
      const helper = objects.functionOf(test.callee);
      const result = helper && soleResult(helper);
      return result && truthOf(result, deeper);
    }
    default:
      return undefined;
  }
}
