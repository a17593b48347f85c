/**
 * Has the compiled code read arrays by index, where the source loops over one or takes one apart.
 *
 * The iterator protocol takes several times the bytecode, and only V8's last tier removes it. Much of one analysis is
 * over before that tier is reached. Only the type checker can tell an array from a set, so no bundler can do this.
 */
import ts from "typescript";

const { factory } = ts;

export function indexedArrays(checker) {
  function isArray(node) {
    const type = checker.getTypeAtLocation(node);
    return (type.isUnion() ? type.types : [type]).every((each) => checker.isArrayLikeType(each));
  }

  // Types are known only for the nodes as they were written.
  function rewrite(written, node) {
    if (ts.isForOfStatement(written) && !written.awaitModifier && ts.isVariableDeclarationList(written.initializer))
      return isArray(written.expression) ? countingLoop(node) : node;
    if (ts.isArrayBindingPattern(written) && !written.elements.some((element) => element.dotDotDotToken))
      return isArray(written) ? patternByIndex(node) : node;
    return node;
  }

  return (context) => {
    const visit = (node) => rewrite(node, ts.visitEachChild(node, visit, context));
    return visit;
  };
}

/** `for (let items = list, at = 0; at < items.length; at++) { const item = items[at]; ... }` */
function countingLoop({ initializer, expression, statement }) {
  const [items, at] = [factory.createUniqueName("items"), factory.createUniqueName("at")];
  const declare = (name, value) => factory.createVariableDeclaration(name, undefined, undefined, value);
  const item = declare(initializer.declarations[0].name, factory.createElementAccessExpression(items, at));
  return factory.createForStatement(
    factory.createVariableDeclarationList(
      [declare(items, expression), declare(at, factory.createNumericLiteral(0))],
      ts.NodeFlags.Let,
    ),
    factory.createLessThan(at, factory.createPropertyAccessExpression(items, "length")),
    factory.createPostfixIncrement(at),
    factory.createBlock([
      factory.createVariableStatement(undefined, factory.updateVariableDeclarationList(initializer, [item])),
      statement,
    ]),
  );
}

/** `{ 0: first, 2: third }` for `[first, , third]`. */
function patternByIndex({ elements }) {
  return factory.createObjectBindingPattern(
    elements.flatMap((element, index) =>
      ts.isOmittedExpression(element)
        ? []
        : factory.createBindingElement(
            undefined,
            factory.createNumericLiteral(index),
            element.name,
            element.initializer,
          ),
    ),
  );
}
