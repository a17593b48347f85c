import {
  ADD_LISTENER,
  ENDED_NAME,
  ENDING_CALL,
  REJECTING_CALL,
  STDIO_TRANSPORT,
} from "../../catalog/javascript/client.js";
import type { Truth } from "../../analysis/assumptions.js";
import type { Variable } from "../../languages/javascript/syntax/bindings.js";
import {
  calleeName,
  contains,
  enclosingFunction,
  isFunction,
  keyOf,
  lastName,
  MAX_DEPTH,
  type Node,
  receiverOf,
  stringOf,
  unwrap,
  withWrappers,
} from "../../languages/javascript/syntax/nodes.js";
import { literalOf } from "../../languages/javascript/syntax/values.js";
import { callsOn, type Objects, type Trail } from "./objects.js";
import { actionsOf, truthOf } from "./paths.js";
import { stderrOf } from "./stderr.js";

/** Code that is run for each piece of stderr. */
interface Reader {
  body: Node;
  /** The parameter or loop variable that holds the piece. */
  chunk: Node | undefined;
  /** Where it is attached. */
  at: Node;
}

/** The `throw`s and calls that give up on a server whatever it writes to stderr. */
export function findFailures(objects: Objects): Node[] {
  const streams = objects.instances(STDIO_TRANSPORT).flatMap((transport) => stderrOf(objects, transport));
  const failures = streams.flatMap((stream) => [
    ...listenersOn(objects, stream).flatMap(({ listener }) => (isFailing(listener) ? [listener] : [])),
    ...readersOf(objects, stream).flatMap((reader) => failuresOf(objects, reader)),
  ]);
  return [...new Set(failures)];
}

function listenersOn(objects: Objects, stream: Trail): { listener: Node; at: Node }[] {
  const chained = objects.trail(callsOn([stream], "setEncoding"));
  return callsOn([stream, chained], ADD_LISTENER).flatMap((at) => {
    const [event, listener] = at.arguments;
    return listener && stringOf(event) === "data" ? [{ listener, at }] : [];
  });
}

function readersOf(objects: Objects, stream: Trail): Reader[] {
  return [
    ...listenersOn(objects, stream).flatMap(({ listener, at }) => {
      const handler = objects.functionOf(listener);
      return handler ? [{ body: handler.body, chunk: handler.params[0], at }] : [];
    }),
    ...stream.uses.flatMap((use) => {
      const loop = withWrappers(use).parent;
      return loop?.type === "ForOfStatement" ? [{ body: loop.body, chunk: loop.left, at: loop }] : [];
    }),
  ];
}

function failuresOf(objects: Objects, { body, chunk, at }: Reader): Node[] {
  const { values, sourceCode } = objects.file;
  const declared = values.variablesOf(chunk?.type === "Identifier" ? chunk.parent : (chunk ?? body));
  const output = new Set<Variable>(declared.filter(({ name }) => chunk?.type !== "Identifier" || name === chunk.name));
  const isOutput = (node: Node): boolean => [...output].some((variable) => variable === values.variableOf(node));
  const mentionsOutput = (node: Node): boolean => objects.within(node).some(isOutput);

  /** Whether this is the output itself, as text or by its length. */
  const isWhole = (expression: Node, depth = 0): boolean => {
    const [node = expression] = values.alternatives(expression);
    if (isOutput(unwrap(expression)) || isOutput(node)) return true;
    if (depth > MAX_DEPTH) return false;
    if (node.type === "MemberExpression") return keyOf(node) === "length" && isWhole(node.object, depth + 1);
    if (node.type !== "CallExpression" || !/^(?:toString|trim\w*|String|join)$/.test(calleeName(node) ?? ""))
      return false;
    const inner = receiverOf(node) ?? node.arguments[0];
    return inner !== undefined && isWhole(inner, depth + 1);
  };
  const isNotEmpty = (test: Node): Truth => {
    if (test.type !== "BinaryExpression") return isWhole(test) || undefined;
    const limit = literalOf(test.right);
    if (!isWhole(test.left) || (limit !== 0 && limit !== "")) return undefined;
    return /^(?:>|!==?)$/.test(test.operator) ? true : /^===?$/.test(test.operator) ? false : undefined;
  };
  // A flag such as `settled` only keeps a promise from being settled twice.
  const oracle = (test: Node): Truth =>
    isNotEmpty(test) ??
    (/^(?:is)?(?:settled|resolved|rejected|done|connected|ready)$/i.test(lastName(test) ?? "") ? false : undefined);
  const firstFailure = (block: Node): Node[] =>
    actionsOf(block, oracle)
      .flatMap(({ node, isCertain }) => (isCertain && fails(node) ? [node] : []))
      .slice(0, 1);

  const direct = firstFailure(body);
  if (direct.length > 0) return direct;

  // The output may be gathered first, and tested for being empty later.
  for (const { node, isCertain } of actionsOf(body, oracle)) {
    const isPush = node.type === "CallExpression" && calleeName(node) === "push";
    const store = node.type === "AssignmentExpression" ? node.left : isPush ? receiverOf(node) : undefined;
    const variable = store && values.variableOf(store);
    if (variable && isCertain && mentionsOutput(node)) output.add(variable);
  }
  // In a `catch` or a callback, something else has already failed.
  return objects
    .within(enclosingFunction(at)?.body ?? sourceCode.ast, (node) => isFunction(node) || node.type === "CatchClause")
    .flatMap((node) =>
      node.type === "IfStatement" && !isInBranch(node, at) && truthOf(node.test, isNotEmpty)
        ? firstFailure(node.consequent)
        : [],
    );
}

function isInBranch(node: Node, reader: Node): boolean {
  for (let outer = node.parent; outer && !contains(outer, reader); outer = outer.parent)
    if (outer.type === "IfStatement") return true;
  return false;
}

function fails(node: Node): boolean {
  if (node.type !== "CallExpression") return node.type === "ThrowStatement";
  const receiver = receiverOf(node);
  const isChained = receiver && /^(?:catch|then|finally)$/.test(calleeName(node) ?? "");
  return isChained ? fails(unwrap(receiver)) : isFailing(unwrap(node.callee));
}

function isFailing(callee: Node): boolean {
  const name = lastName(callee) ?? "";
  const owner = callee.type === "MemberExpression" ? lastName(unwrap(callee.object)) : undefined;
  return REJECTING_CALL.test(name) || (ENDING_CALL.test(name) && (owner === undefined || ENDED_NAME.test(owner)));
}
