/** Other code of a file that would notice a write's move to stderr. */
import { IDENTITY_METHOD, STDERR_WRITERS } from "../../../catalog/javascript/streams.js";
import { readsOf } from "../syntax/bindings.js";
import {
  assignmentTo,
  calleeName,
  contains,
  enclosingFunction,
  type FunctionNode,
  isCall,
  isFunction,
  type Node,
  withWrappers,
} from "../syntax/nodes.js";
import type { LintedFile } from "./linted-file.js";

/** The uses of an API that ask whether it is the very object that was handed over elsewhere. */
export function identityUsesOf(file: LintedFile, api: string): Node[] {
  return file.uses(api).flatMap(({ node }) => {
    const outer = withWrappers(node);
    const { parent } = outer;
    const isCompared = parent?.type === "BinaryExpression" && /^[!=]==?$/.test(parent.operator);
    const isLookedUp = isCall(parent) && parent.callee !== outer && IDENTITY_METHOD.test(calleeName(parent) ?? "");
    return isCompared || isLookedUp ? [node] : [];
  });
}

/** Whether the node runs in the file's own `console.error` or `process.stderr.write`, which would then call itself. */
export function runsInStderrOverride(file: LintedFile, node: Node): boolean {
  const overrides = STDERR_WRITERS.flatMap((api) => overridesOf(file, api));
  if (overrides.length === 0) return false;
  const places = new Set([node]);
  for (const place of places) {
    if (overrides.some((override) => contains(override, place))) return true;
    for (let outer = enclosingFunction(place); outer; outer = enclosingFunction(outer))
      for (const mention of mentionsOf(file, outer)) places.add(mention);
  }
  return false;
}

/** Whether the file replaces the function with one that does nothing. */
export function isMuted(file: LintedFile, api: string): boolean {
  return overridesOf(file, api).some(({ body }) => body.type === "BlockStatement" && body.body.length === 0);
}

function overridesOf(file: LintedFile, api: string): FunctionNode[] {
  return file.uses(api).flatMap(({ node }) => {
    const value = assignmentTo(node)?.right;
    return value ? file.values.alternatives(value).filter(isFunction) : [];
  });
}

function mentionsOf({ values }: LintedFile, definition: FunctionNode): Node[] {
  const { parent } = withWrappers(definition);
  const variable = parent?.type === "VariableDeclarator" && values.variableOf(parent.id);
  if (variable) return readsOf(variable);
  if (definition.type !== "FunctionDeclaration") return [];
  return values.declaredBy(definition).flatMap(readsOf);
}
