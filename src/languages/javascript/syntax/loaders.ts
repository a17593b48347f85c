/**
 * Follows a module that is imported late to where it is used, through the variable that keeps it and the function that
 * gives it:
 *
 *     let loading;
 *     const load = () => (loading ??= import("pdfjs-dist"));
 */
import { closure } from "../../../util/collections.js";
import { type Bindings, readsOf } from "./bindings.js";
import { callOf, isFunction, type Node, settled, withWrappers } from "./nodes.js";

/** The expressions that may give the module of the `import()`, or a promise of it. */
export function holdersOf(bindings: Bindings, load: Node): Set<Node> {
  const readsOfName = (name: Node | null | undefined): Node[] => {
    const variable = name?.type === "Identifier" ? bindings.variableAt(name, name.name) : undefined;
    return variable ? readsOf(variable) : [];
  };
  const isOwnAsync = (callee: Node): boolean => {
    const binding = bindings.bindingOf(callee);
    const value = binding && "value" in binding ? settled(binding.value) : undefined;
    return !!value && "async" in value && value.async;
  };
  const resultsOf = (giver: Node | undefined): Node[] => {
    const parent = giver?.parent;
    // A helper that awaits what it is given, to retry or to silence it, gives its result.
    if (parent?.type === "CallExpression") return isOwnAsync(parent.callee) ? [parent] : [];
    const name =
      parent?.type === "VariableDeclarator" ? parent.id : giver?.type === "FunctionDeclaration" ? giver.id : null;
    return readsOfName(name).flatMap((read) => callOf(read) ?? []);
  };

  return closure<Node>([load], (holder) => {
    const node = withWrappers(holder);
    const { parent } = node;
    switch (parent?.type) {
      case "AwaitExpression":
        return [parent];
      case "AssignmentExpression":
        return parent.right === node ? [parent, ...readsOfName(parent.left)] : [];
      case "VariableDeclarator":
        return readsOfName(parent.id);
      case "ArrowFunctionExpression":
        return resultsOf(parent);
      case "ReturnStatement":
        return resultsOf(functionAround(parent));
      default:
        return [];
    }
  });
}

function functionAround(node: Node): Node | undefined {
  let outer = node.parent;
  while (outer && !isFunction(outer)) outer = outer.parent;
  return outer;
}
