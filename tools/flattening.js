/**
 * Has the compiled code flatten arrays in plain loops. V8's own `flat` and `flatMap` look each element up as they would a
 * property of any object, in every tier. The loops do not skip the holes of a sparse array.
 */
import ts from "typescript";

const LOOP = `{
  if (items == null) return undefined;
  const flat = [];
  for (let at = 0, end = items.length; at < end; at++) {
    const item = map ? map(items[at], at, items) : items[at];
    if (!Array.isArray(item)) flat.push(item);
    else for (let inner = 0; inner < item.length; inner++) flat.push(item[inner]);
  }
  return flat;
}`;

export function flattening({ print, fresh, add, isArray }) {
  let flatMap;
  return (node) => {
    if (!ts.isCallExpression(node) || !ts.isPropertyAccessExpression(node.expression)) return undefined;
    const { expression: items, name } = node.expression;
    const isFlattening = name.text === ["flat", "flatMap"][node.arguments.length];
    // In `a?.flat().length`, what follows the call would no longer be skipped.
    if (!isFlattening || (ts.isOptionalChain(node) && ts.isOptionalChain(node.parent)) || !isArray(items))
      return undefined;
    if (!flatMap) add(`function ${(flatMap = fresh("flatMap"))}(items, map) ${LOOP}`);
    return `${flatMap}(${[items, ...node.arguments].map(print).join(", ")})`;
  };
}
