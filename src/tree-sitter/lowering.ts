/** What languages with braces lower alike: operators, tests, branches, loops, handlers and assignments. */
import type { Builder, Condition, Part } from "../ir/builder.js";
import { binary, constant, ordered, unary, UNDEFINED, UNKNOWN } from "../ir/expressions.js";
import type { Expression } from "../ir/ir.js";
import { entryOf, type Node, unwrap } from "./nodes.js";

const SHORT_CIRCUITS = { "&&": "and", "||": "or", "??": "absent", "?:": "absent" } as const;
const OPERATION = /^(?:binary|(?:prefix_)?unary)_expression$/;
const NOWHERE = [0, 0] as const;

/** A language extends this with its own nodes, and calls back for the rest. A node is missing only after a syntax error. */
export abstract class TreeLowering {
  readonly builder: Builder;

  constructor(builder: Builder) {
    this.builder = builder;
  }

  abstract expression(node: Node | undefined): Expression;

  /** The statement itself. `statement` adds its position and its directive. */
  protected abstract perform(node: Node): void;

  /** A directive before it is about the functions in it. */
  protected abstract isDefinition(node: Node): boolean;

  /** A value that is only compared or tested, and so is handed to nobody. */
  protected operand(node: Node | undefined): Expression {
    return this.expression(node);
  }

  statement(node: Node | undefined): void {
    if (!node) return;
    const { builder } = this;
    const lower = (): void => this.perform(node);
    // A directive before an `if` is about its first arm alone.
    const isIf = /^if_(?:statement|expression)$/.test(node.type);
    if (!isIf && !this.isDefinition(node)) return builder.statement(node.range, lower);
    builder.locate(node.range);
    if (isIf) lower();
    else builder.definition(node.range[0], lower);
  }

  statementPart(node: Node | undefined): Part {
    return { range: node?.range ?? NOWHERE, lower: () => this.statement(node) };
  }

  valuePart(node: Node | undefined): Part<Expression> {
    return { range: node?.range ?? NOWHERE, lower: () => this.expression(node) };
  }

  /** A test, split at `!`, `&&` and `||`. */
  condition(test: Node | undefined): Condition {
    const node = test && unwrap(test);
    const operator = node && OPERATION.test(node.type) ? node.tokens[0] : undefined;
    if (!node || (operator !== "!" && operator !== "&&" && operator !== "||")) return this.simpleCondition(node);
    const operands = node.children.map((each) => this.condition(each));
    if (operator === "!") return { not: operands[0] ?? (() => UNKNOWN) };
    return operator === "&&" ? { all: operands } : { any: operands };
  }

  protected simpleCondition(node: Node | undefined): Condition {
    return () => this.operand(node);
  }

  /** A node with an operator between two operands. */
  binary(node: Node): Expression {
    const [left, right, operator = ""] = [node.children[0], node.children[1], node.tokens[0]];
    const first = this.operand(left);
    const circuit = entryOf(SHORT_CIRCUITS, operator);
    if (circuit) return this.builder.shortCircuit(circuit, first, left?.range[1] ?? -1, this.valuePart(right));

    const second = this.operand(right);
    if (!/^[=!]==?$/.test(operator)) return ordered(operator, first, second) ?? binary("other", first, second);
    const subject = isNull(second) ? first : isNull(first) ? second : undefined;
    const test = subject ? unary("is-absent", subject) : binary("equals", first, second);
    return operator.startsWith("!") ? unary("not", test) : test;
  }

  /** `!`, or arithmetic. */
  unary(operator: string | undefined, operand: Expression): Expression {
    if (operator === "!") return unary("not", operand);
    const isNegative = operator === "-" && operand.kind === "constant";
    return isNegative ? constant(-Number(operand.value)) : binary("other", operand, UNDEFINED);
  }

  if(node: Node, test: Node | undefined, yes: Node | undefined, no: Node | undefined): void {
    const otherwise = no && { ...this.statementPart(no), start: yes?.range[1] };
    this.builder.if(node.range[0], this.condition(test), test?.range[1] ?? -1, this.statementPart(yes), otherwise);
  }

  /** `test ? yes : no` */
  choose(test: Node | undefined, yes: Node | undefined, no: Node | undefined): Expression {
    if (!test) return UNKNOWN;
    return this.builder.choose(this.condition(test), test.range[1], this.valuePart(yes), this.valuePart(no));
  }

  /** With no test, only its body ends it. */
  while(test: Node | undefined, body: Node | undefined, update?: () => void): void {
    const condition = test ? this.condition(test) : () => constant(true);
    this.builder.loop({ test: condition, body: () => this.statement(body), update });
  }

  doWhile(body: Node | undefined, test: Node | undefined): void {
    this.builder.loop({ body: () => this.statement(body), update: () => this.expression(test) });
  }

  forEach(collection: Node | undefined, bind: (element: Expression) => void, body: Node | undefined): void {
    bind(unary("element", this.expression(collection)));
    this.builder.loop({ isForEach: true, body: () => this.statement(body) });
  }

  try(body: () => void, handlers: readonly Part[], finalizer: Node | undefined): void {
    if (handlers.length > 0 || finalizer) this.builder.try(body, handlers, finalizer && this.statementPart(finalizer));
    else body();
  }

  throw(error: Node | undefined): void {
    this.expression(error);
    this.builder.emit({ kind: "throw" });
  }

  /** The place is a lowered variable, member or element. */
  assign(place: Expression, value: Expression): void {
    if (place.kind === "variable") this.builder.assign(place, value);
    else if (place.kind === "member") this.builder.store(place.object, place.name, value);
    else if (place.kind === "index") this.builder.store(place.object, place.key, value);
  }
}

function isNull(value: Expression): boolean {
  return value.kind === "constant" && value.value === null;
}
