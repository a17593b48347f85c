/** Lowers statements. In Kotlin most have a value, which goes to `result` if anything wants it. */
import { USAGE_ERROR, WANTS_HELP } from "../../../catalog/kotlin/runtime.js";
import type { Case, Condition } from "../../../ir/builder.js";
import {
  binary,
  DATA,
  either,
  global,
  member,
  positional,
  unary,
  UNDEFINED,
  UNKNOWN,
} from "../../../ir/expressions.js";
import type { Expression, Temporary } from "../../../ir/ir.js";
import type { Node } from "../../../tree-sitter/nodes.js";
import { nameOf, typeOf } from "../syntax.js";
import { lowerLocalClass } from "./classes.js";
import { lowerTest, placesOf } from "./expressions.js";
import { bindPattern, lowerFunction, lowerStatements, statementsOf } from "./functions.js";
import type { Lowering } from "./lowering.js";
import { withType } from "./names.js";
import { firstValueOf, lazyOf } from "./properties.js";

export function perform(lowering: Lowering, node: Node, result: Temporary | undefined): void {
  const { builder } = lowering;
  const [first, second, third] = node.children;
  switch (node.type) {
    case "block":
    case "finally_block":
    case "anonymous_initializer":
    case "ERROR":
      return builder.inScope(() => lowerStatements(lowering, node.children, result));
    case "if_expression": {
      const [yes, no] = node.tokens.includes("else") && !third ? [undefined, second] : [second, third];
      if (result && !no) builder.assign(result, UNDEFINED);
      lowering.yieldTo(result, yes, no);
      return lowering.if(node, first, yes, no);
    }
    case "when_expression":
      return lowerWhen(lowering, node, result);
    case "try_expression":
      return lowerTry(lowering, node, result);
    case "labeled_expression":
    case "identifier":
      if (!/^(?:break|continue)(?:@|$)/.test(node.text)) break;
      return builder.leaveBlock(node.text.startsWith("break") ? "break" : "continue", second?.text);
    case "return_expression":
      return lowerReturn(lowering, node);
    case "throw_expression":
      return lowering.throw(first);
  }
  const value = performPlainly(lowering, node);
  if (result) builder.assign(result, value ?? UNDEFINED);
  // Reading a property may run its getter.
  else if (value?.kind === "member") builder.keep(value);
}

/** What does not pass its result on to a part of it. */
function performPlainly(lowering: Lowering, node: Node): Expression | void {
  switch (node.type) {
    case "property_declaration":
      return lowerLocal(lowering, node);
    case "function_declaration":
      // It may call itself.
      lowering.bind(node, undefined);
      return lowering.assign(lowering.localOf(node) as Expression, lowerFunction(lowering, node));
    case "class_declaration":
      return void lowerLocalClass(lowering, node);
    case "assignment":
      return lowerAssignment(lowering, node);
    case "for_statement":
    case "while_statement":
    case "do_while_statement": {
      const [label] = node.ofType("label");
      const loop = (): void => lowerLoop(lowering, node);
      return label ? lowering.builder.breakable(label.text.slice(0, -1), loop) : loop();
    }
    default:
      return lowering.expression(node);
  }
}

function lowerLocal(lowering: Lowering, node: Node): void {
  const [pattern] = node.ofType("variable_declaration", "multi_variable_declaration");
  const lazy = lazyOf(node);
  const result = lazy && lowering.builder.temporary();
  if (lazy) lowerStatements(lowering, statementsOf(lazy), result);
  const value = result ?? firstValueOf(lowering, node);
  if (pattern && value) bindPattern(lowering, pattern, value);
  else if (pattern) lowering.bind(pattern, undefined);
}

function lowerAssignment(lowering: Lowering, node: Node): void {
  const { builder, file } = lowering;
  const [target = node, source] = node.children;
  const given = builder.keep(withType(lowering, lowering.expression(source), file.variableOf(target)?.type));
  for (const place of placesOf(lowering, target)) {
    // `+=` adds to a collection, or else gives other data.
    if (node.tokens[0] === "+=" && !/(?<!lambda|object)_literal$/.test(source?.type ?? ""))
      builder.call(undefined, member(place, "add"), positional(given));
    lowering.assign(place, node.tokens[0] === "=" ? given : either([place, DATA]));
  }
}

function lowerLoop(lowering: Lowering, node: Node): void {
  const test = node.get("condition");
  const parts = node.children.filter((child) => child.type !== "label" && child !== test);
  if (node.type === "while_statement") return lowering.while(test, parts[0]);
  if (node.type === "do_while_statement") return lowering.doWhile(parts[0], test);
  const [pattern = node, collection, body] = parts;
  lowering.forEach(collection, (element) => bindPattern(lowering, pattern, element, element), body);
}

/** From a lambda that is not lowered in place, a plain `return` leaves only the lambda. */
function lowerReturn(lowering: Lowering, node: Node): void {
  const { builder, exits } = lowering;
  const label = node.get("label");
  const written = node.children.find((child) => child !== label);
  const value = written ? lowering.expression(written) : UNDEFINED;
  const result = label && exits.inlined.get(nameOf(label));
  if (!result) return void builder.emit({ kind: "return", value: withType(lowering, value, exits.type) });
  builder.assign(result, value);
  builder.leaveBlock("break", `@${nameOf(label)}`);
}

function lowerWhen(lowering: Lowering, node: Node, result: Temporary | undefined): void {
  const { builder } = lowering;
  const [head] = node.ofType("when_subject");
  const [variable] = head?.ofType("variable_declaration") ?? [];
  const given = head && lowering.expression(head.children.at(-1));
  if (variable && given) bindPattern(lowering, variable, given);
  const subject = variable ? lowering.localOf(variable) : given;

  const testOf = (condition: Node): Condition => {
    if (!subject) return lowering.condition(condition);
    if (/^(?:type|range)_test$/.test(condition.type)) return () => lowerTest(lowering, subject, condition);
    return () =>
      condition.text === "null"
        ? unary("is-absent", subject)
        : binary("equals", subject, lowering.expression(condition));
  };
  const cases = node.ofType("when_entry").map((entry): Case => {
    const [conditions, body] = [entry.getAll("condition"), entry.children.at(-1)];
    lowering.yieldTo(result, body);
    const test = conditions.length > 0 ? { any: conditions.map(testOf) } : undefined;
    return { range: entry.range, test, lower: () => lowering.statement(body) };
  });
  builder.switch(cases, false);
}

function lowerTry(lowering: Lowering, node: Node, result: Temporary | undefined): void {
  const [body] = node.ofType("block");
  const clauses = node.ofType("catch_block");
  lowering.yieldTo(result, body, ...clauses.flatMap((clause) => clause.ofType("block")));
  const handlers = clauses.map((clause) => ({
    range: clause.range,
    lower(): void {
      for (const error of clause.ofType("identifier"))
        lowering.bind(error, withType(lowering, UNKNOWN, typeOf(clause)));
      const handler = lowering.statementPart(clause.ofType("block")[0]);
      if (USAGE_ERROR.test(nameOf(typeOf(clause)))) lowering.builder.if(-1, () => global(WANTS_HELP), -1, handler);
      else handler.lower();
    },
  }));
  lowering.try(() => lowering.statement(body), handlers, node.ofType("finally_block")[0]);
}
