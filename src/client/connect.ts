import type { TSESTree } from "@typescript-eslint/utils";
import { CLIENT, CLIENT_TRANSPORT } from "../catalog/client.js";
import { isExported, readsOf } from "../syntax/bindings.js";
import { assignmentTo, calleeName, keyOn, memberOn, type Node, withWrappers } from "../syntax/nodes.js";
import { callsOn, type Objects, type Trail } from "./objects.js";
import { areExclusive } from "./paths.js";

/** The call `anything.connect(use)`. */
export function connectOf(use: Node): TSESTree.CallExpression | undefined {
  const argument = withWrappers(use);
  const call = argument.parent;
  return call?.type === "CallExpression" && call.arguments[0] === argument && calleeName(call) === "connect"
    ? call
    : undefined;
}

function connectsOf({ uses }: Trail): TSESTree.CallExpression[] {
  return uses.flatMap((use) => connectOf(use) ?? []);
}

export function findManualStarts(objects: Objects): TSESTree.CallExpression[] {
  const starts = objects.instances(CLIENT_TRANSPORT).flatMap((transport) => {
    // Hosts that start it early replace `start`, so that `connect` does not run it again.
    if (transport.uses.some((use) => keyOn(use) === "start" && assignmentTo(memberOn(use) as Node))) return [];
    const connects = connectsOf(transport);
    return callsOn([transport], "start").filter((start) => connects.some((connect) => !areExclusive(start, connect)));
  });
  return [...new Set(starts)];
}

export function findFloatingConnects(objects: Objects): TSESTree.CallExpression[] {
  const connects = [
    ...callsOn(objects.instances(CLIENT), "connect"),
    ...objects.instances(CLIENT_TRANSPORT).flatMap(connectsOf),
  ];
  return [...new Set(connects)].filter((call) => isDiscarded(objects, call));
}

function isDiscarded(objects: Objects, expression: Node): boolean {
  const node = withWrappers(expression);
  const { parent } = node;
  switch (parent?.type) {
    case "ExpressionStatement":
      return true;
    case "UnaryExpression":
      return parent.operator === "void";
    case "ConditionalExpression":
    case "LogicalExpression":
      return isDiscarded(objects, parent);
    case "SequenceExpression":
      return parent.expressions.at(-1) !== node || isDiscarded(objects, parent);
    case "VariableDeclarator": {
      const variable = objects.file.values.variableOf(parent.id);
      return variable !== undefined && !isExported(variable) && readsOf(variable).length === 0;
    }
    default:
      return false;
  }
}
