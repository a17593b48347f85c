/**
 * Has the compiled code read arrays by index, where the source loops over one or takes one apart.
 *
 * The iterator protocol takes several times the bytecode, and only V8's last tier removes it. Much of one analysis is
 * over before that tier is reached. Only the type checker can tell an array from a set, so no bundler can do this.
 */
import ts from "typescript";

export function indexedArrays({ print, fresh, isArray }) {
  /** `for (const item of list)`, or `for (const [index, item] of list.entries())`. */
  function countingLoop({ awaitModifier, initializer, expression, statement }) {
    if (awaitModifier || !ts.isVariableDeclarationList(initializer)) return undefined;
    const { name } = initializer.declarations[0];
    const isIndexed = isPlainPattern(name) && name.elements.length === 2 && isEntriesCall(expression);
    const list = isIndexed ? expression.expression.expression : expression;
    if (!isArray(list)) return undefined;
    const [items, at] = [fresh("items"), fresh("at")];
    const bindings = isIndexed
      ? `${print(name.elements[0])} = ${at}, ${print(name.elements[1])} = ${items}[${at}]`
      : `${print(name)} = ${items}[${at}]`;
    return `for (let ${items} = ${print(list)}, ${at} = 0; ${at} < ${items}.length; ${at}++) {
      ${initializer.getFirstToken().getText()} ${bindings};
      ${print(statement)}
    }`;
  }

  /** `a = x, b = y` for `[a, b] = [x, y]`. */
  function separateBindings({ name, initializer }) {
    if (!isPlainPattern(name) || !initializer || !ts.isArrayLiteralExpression(initializer)) return undefined;
    const values = initializer.elements;
    if (values.length !== name.elements.length || values.some(ts.isSpreadElement)) return undefined;
    return name.elements.map((element, index) => `${print(element)} = ${print(values[index])}`).join(", ");
  }

  /** `{ 0: first, 2: third }` for `[first, , third]`. */
  function patternByIndex(pattern) {
    if (pattern.elements.some((element) => element.dotDotDotToken) || !isArray(pattern)) return undefined;
    const members = pattern.elements.flatMap((element, index) =>
      ts.isOmittedExpression(element) ? [] : `${index}: ${print(element)}`,
    );
    return `{ ${members.join(", ")} }`;
  }

  return (node) => {
    if (ts.isForOfStatement(node)) return countingLoop(node);
    if (ts.isVariableDeclaration(node)) return separateBindings(node);
    return ts.isArrayBindingPattern(node) ? patternByIndex(node) : undefined;
  };
}

/** An array pattern with no gap, default or rest. */
function isPlainPattern(name) {
  const isPlain = (element) => ts.isBindingElement(element) && !element.initializer && !element.dotDotDotToken;
  return ts.isArrayBindingPattern(name) && name.elements.every(isPlain);
}

function isEntriesCall(node) {
  const callee = ts.isCallExpression(node) && node.arguments.length === 0 ? node.expression : undefined;
  return !!callee && ts.isPropertyAccessExpression(callee) && callee.name.text === "entries";
}
