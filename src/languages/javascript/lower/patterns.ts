/** Lowers the targets of declarations and assignments. */
import { constant, member } from "../../../ir/expressions.js";
import type { Expression } from "../../../ir/ir.js";
import { keyOf, type Node, unwrap } from "../syntax/nodes.js";
import { keyExpression, lowerExpression } from "./expressions.js";
import type { Lowering } from "./lowering.js";

export function namesIn(pattern: Node | null): string[] {
  switch (pattern?.type) {
    case "Identifier":
      return [pattern.name];
    case "ObjectPattern":
      return pattern.properties.flatMap(namesIn);
    case "ArrayPattern":
      return pattern.elements.flatMap(namesIn);
    case "Property":
      return namesIn(pattern.value);
    case "AssignmentPattern":
      return namesIn(pattern.left);
    case "RestElement":
      return namesIn(pattern.argument);
    case "TSParameterProperty":
      return namesIn(pattern.parameter);
    default:
      return [];
  }
}

export function assignPattern(lowering: Lowering, target: Node | null, value: Expression): void {
  const { builder } = lowering;
  const pattern = target && unwrap(target);
  switch (pattern?.type) {
    case "Identifier": {
      const meaning = lowering.read(pattern.name);
      if (meaning.kind === "variable") builder.assign(meaning, value);
      else if (meaning.kind === "global") builder.store(lowering.read("globalThis"), pattern.name, value);
      else builder.keep(value);
      return;
    }
    case "MemberExpression": {
      const object = lowerExpression(lowering, pattern.object, undefined, true);
      return builder.store(object, keyExpression(lowering, pattern), value);
    }
    case "AssignmentPattern": {
      const { left, right } = pattern;
      const fallback = { range: right.range, lower: () => lowerExpression(lowering, right, namesIn(left)[0]) };
      return assignPattern(lowering, left, builder.shortCircuit("default", value, right.range[0], fallback));
    }
    case "ObjectPattern": {
      const object = builder.keep(value);
      for (const property of pattern.properties) {
        if (property.type === "RestElement") assignPattern(lowering, property.argument, object);
        else {
          const name = keyOf(property);
          const part: Expression =
            name === undefined
              ? { kind: "index", object, key: keyExpression(lowering, property) }
              : member(object, name);
          assignPattern(lowering, property.value, part);
        }
      }
      return;
    }
    case "ArrayPattern": {
      const object = builder.keep(value);
      for (const [index, element] of pattern.elements.entries()) {
        if (element?.type !== "RestElement")
          assignPattern(lowering, element, { kind: "index", object, key: constant(index) });
        else
          assignPattern(
            lowering,
            element.argument,
            builder.call(undefined, member(object, "slice"), [{ value: constant(index) }]),
          );
      }
    }
  }
}
