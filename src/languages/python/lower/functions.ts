/** Lowers functions and lambdas. */
import { typed, UNKNOWN } from "../../../ir/expressions.js";
import type { Expression, Parameter } from "../../../ir/ir.js";
import type { Node } from "../../../tree-sitter/nodes.js";
import { isDocstring } from "../syntax.js";
import { callbacksIn, typeOf } from "./annotations.js";
import { namesIn } from "./bindings.js";
import { evaluate, lowerExpression, NONE } from "./expressions.js";
import type { Lowering } from "./lowering.js";
import { lowerBlock } from "./statements.js";

const PLACEHOLDER = /^(?:\.\.\.$|raise NotImplementedError\b)/;

/** `decorators` are their last names. */
export function lowerFunction(lowering: Lowering, node: Node, decorators: readonly string[] = []): Expression {
  const { builder, place } = lowering;
  const owner = node.type === "lambda" || decorators.includes("staticmethod") ? undefined : place.inClass;
  const [written, parameters] = parametersOf(node);
  const name = node.get("name")?.text;
  const traits = {
    name: name === "__init__" && owner ? `${owner.type.name}()` : name,
    isAsync: node.tokens.includes("async"),
    isGenerator: lowering.isGenerator(node),
    annotations: decorators.map((decorator) => ({ name: decorator, words: [] })),
  };

  return builder.function(node.range, traits, parameters, (args) => {
    // Defaults and annotations see the names around the function, not its own.
    const values = written.map((parameter, index) => valueOf(lowering, parameter, args[index] as Expression));
    const returns = traits.isGenerator ? undefined : typeOf(lowering, node.get("return_type"));
    const variables = parameters.map((parameter) => builder.declare(parameter.name));
    const [self] = variables;
    const isOnObject = self?.name === "self";
    for (const [index, variable] of variables.entries())
      builder.assign(variable, typed(values[index] as Expression, isOnObject && index === 0 ? owner?.type : undefined));
    lowering.declareLocals(node);
    lowering.at({ method: owner && self ? { owner, self } : place.method, returns }, () =>
      lowerBody(lowering, node, decorators),
    );
  });
}

function lowerBody(lowering: Lowering, node: Node, decorators: readonly string[]): void {
  const { builder } = lowering;
  const body = node.get("body");
  if (node.type === "lambda") return void builder.emit({ kind: "return", value: lowerExpression(lowering, body) });
  // What is called in a stub's place is out of sight, and may well return.
  const [first, second] = body?.children.filter((statement) => !isDocstring(statement)) ?? [];
  const isStub =
    !first ||
    (!second &&
      (PLACEHOLDER.test(first.text) || (first.type === "pass_statement" && decorators.includes("abstractmethod"))));
  for (const error of node.ofType("ERROR")) lowerBlock(lowering, error);
  if (!isStub) lowerBlock(lowering, body);
  builder.emit({ kind: "return", value: isStub ? typed(UNKNOWN, lowering.place.returns) : NONE });
}

function parametersOf(definition: Node): [written: Node[], parameters: Parameter[]] {
  const [written, parameters]: [Node[], Parameter[]] = [[], []];
  let isPastStar = false;
  for (const node of definition.get("parameters")?.children ?? []) {
    const target = node.type.endsWith("_parameter") ? (node.children[0] ?? node) : node;
    const [name] = namesIn(target);
    const kind =
      target.type === "list_splat_pattern"
        ? "rest"
        : target.type === "dictionary_splat_pattern"
          ? "keywords"
          : isPastStar
            ? "keyword"
            : "plain";
    if (kind === "rest" || node.type === "keyword_separator") isPastStar = true;
    if (name === undefined) continue;
    written.push(node);
    parameters.push({ name, kind });
  }
  return [written, parameters];
}

function valueOf(lowering: Lowering, parameter: Node, given: Expression): Expression {
  const [annotation, fallback] = [parameter.get("type"), parameter.get("value")];
  for (const call of callbacksIn(annotation)) evaluate(lowering, call);
  const value = fallback
    ? lowering.builder.shortCircuit("default", given, fallback.range[0], {
        range: fallback.range,
        lower: () => lowerExpression(lowering, fallback),
      })
    : given;
  return typed(value, parameter.text.startsWith("*") ? undefined : typeOf(lowering, annotation));
}
