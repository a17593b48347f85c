/** Lowers functions. Several results are one value, which may be any of them. */
import { PREDECLARED_TYPE } from "../../../catalog/go/runtime.js";
import { DATA, either, member, UNDEFINED } from "../../../ir/expressions.js";
import type { Expression, Parameter } from "../../../ir/ir.js";
import type { Node } from "../../../tree-sitter/nodes.js";
import { bareType, parametersIn, statementsOf } from "../syntax.js";
import type { GoLowering } from "./lowering.js";
import { lowerBody } from "./statements.js";
import { isCollection, ITEMS, zeroOf } from "./types.js";

/** A method has the types of its parameters as its annotations, by which the catalog knows an interface. */
export function lowerFunction(lowering: GoLowering, node: Node): Expression {
  const { builder, results } = lowering;
  const [receiver] = parametersIn(node.get("receiver"));
  const written = [...(receiver ? [receiver] : []), ...parametersIn(node.get("parameters"))];
  const parameters = written.map(({ name, isRest }): Parameter => ({ name, kind: isRest ? "rest" : "plain" }));
  const annotations = receiver ? written.map(({ type }) => ({ name: bareType(type)?.text ?? "", words: [] })) : [];
  lowering.results = node.get("result");
  const lowered = builder.function(node.range, { name: node.get("name")?.text, annotations }, parameters, (args) => {
    // A parameter may hide the package or the type in another's declaration.
    const values = written.map((each, index) => {
      const given = args[index] as Expression;
      return each === receiver && isCollection(lowering, each.type)
        ? either([given, member(given, ITEMS)])
        : lowering.typed(given, each.type);
    });
    for (const [index, { name }] of written.entries())
      if (name !== "_") builder.assign(builder.declare(name), values[index] as Expression);
    for (const { name, type } of parametersIn(lowering.results).filter((each) => each.name !== "_")) {
      const zero = zeroOf(lowering, type);
      builder.assign(builder.declare(name), zero);
    }
    lowerBody(lowering, statementsOf(node.get("body")));
  });
  lowering.results = results;
  return lowered;
}

/** An error, and plain data after the first result, are left out: whoever takes them assumes that they may be anything. */
export function lowerReturn(lowering: GoLowering, node: Node): void {
  const results = parametersIn(lowering.results);
  const written = node.children[0]?.children.map((each) => lowering.expression(each));
  const values = (written ?? results.map(({ name }) => lowering.name(name))).flatMap((value, index) => {
    const type = results[index]?.type;
    if (index === 0) return type?.text === "error" ? DATA : lowering.typed(value, type);
    return PREDECLARED_TYPE.test(type?.text ?? "") && type?.text !== "any" ? [] : lowering.typed(value, type);
  });
  lowering.builder.emit({ kind: "return", value: values.length > 0 ? either(values) : UNDEFINED });
}
