/** Lowers functions. */
import { either, member } from "../../../ir/expressions.js";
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
