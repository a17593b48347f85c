import type { TSESTree } from "@typescript-eslint/utils";
import { CLIENT, CLIENT_TRANSPORT } from "../../catalog/javascript/client.js";
import { isExported, readsOf } from "../../languages/javascript/syntax/bindings.js";
import {
  assignmentTo,
  calleeName,
  keyOf,
  keyOn,
  memberOn,
  type Node,
  withWrappers,
} from "../../languages/javascript/syntax/nodes.js";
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
  const transports = objects.instances(CLIENT_TRANSPORT);
  /** Whether the variable that both calls use is given a new transport between them. */
  const isRenewed = (start: TSESTree.CallExpression, connect: Node): boolean =>
    transports.some(
      (other) =>
        other.uses[0]?.type === "NewExpression" &&
        other.uses[0].range[0] > start.range[0] !== other.uses[0].range[0] > connect.range[0] &&
        callsOn([other], "start").includes(start),
    );
  const starts = transports.flatMap((transport) => {
    const connects = hasOwnStart(objects, transport) ? [] : connectsOf(transport);
    return callsOn([transport], "start").filter((start) =>
      connects.some((connect) => !areExclusive(start, connect) && !isRenewed(start, connect)),
    );
  });
  return [...new Set(starts)];
}

/** Hosts that start a transport early replace or override `start`, so that `connect` does not run it again. */
function hasOwnStart(objects: Objects, { uses }: Trail): boolean {
  const [made] = uses;
  const members = made?.type === "NewExpression" ? objects.localClassOf(made.callee)?.body.body : undefined;
  return (
    members?.some((member) => "key" in member && keyOf(member) === "start") ||
    uses.some((use) => keyOn(use) === "start" && assignmentTo(memberOn(use) as Node))
  );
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
