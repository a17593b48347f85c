/** Lowers statements. */
import * as ir from "../../../ir/expressions.js";
import type { Expression } from "../../../ir/ir.js";
import type { Node } from "../../../tree-sitter/nodes.js";
import { isConditional, nameOf, valueOf } from "../syntax.js";
import { assignTo } from "./assignments.js";
import { lowerFunction } from "./functions.js";
import type { Lowering } from "./lowering.js";
import { withType } from "./names.js";
import { lowerSwitchStatement } from "./patterns.js";

export function perform(lowering: Lowering, node: Node): void {
  const { builder } = lowering;
  const [first] = node.children;
  const body = node.get("body");
  if (isConditional(node)) return lowerConditional(lowering, node);
  switch (node.type) {
    case "block":
      return builder.inScope(() => lowerBlock(lowering, node.children));
    case "variable_declaration":
      return node.ofType("variable_declarator").forEach((each) => lowerDeclarator(lowering, each, node.get("type")));
    case "return_statement":
    case "yield_statement":
      return lowerReturn(lowering, node, first);
    case "if_statement":
      return lowering.if(node, node.get("condition"), node.get("consequence"), node.get("alternative"));
    case "throw_statement":
      return lowering.throw(first);
    case "try_statement": {
      const handlers = node.ofType("catch_clause").map((clause) => lowering.statementPart(clause));
      return lowering.try(() => lowering.statement(body), handlers, node.ofType("finally_clause")[0]);
    }
    case "catch_declaration":
      return node.get("name") && bind(lowering, node.get("name"), ir.UNKNOWN, node.get("type"));
    case "switch_statement":
      return lowerSwitchStatement(lowering, node);
    case "while_statement":
      return lowering.while(node.get("condition"), body);
    case "do_statement":
      return lowering.doWhile(body, node.get("condition"));
    case "for_statement": {
      const run = (field: string): void => node.getAll(field).forEach((each) => perform(lowering, each));
      run("initializer");
      return lowering.while(node.get("condition"), body, () => run("update"));
    }
    case "foreach_statement":
      return lowerForEach(lowering, node);
    case "break_statement":
    case "continue_statement":
      return builder.leaveBlock(node.type === "break_statement" ? "break" : "continue");
    case "local_function_statement":
      return lowerBlock(lowering, [node]);
    default:
      if (/_statement$|^(?:catch|finally)_clause$/.test(node.type))
        node.children.forEach((each) => lowerPart(lowering, each));
      else if (!/_declaration$|^using_directive$/.test(node.type)) lowering.expression(node);
  }
}

/** Its local functions can be called from its start, and see all of its variables. */
export function lowerBlock(lowering: Lowering, statements: readonly Node[]): void {
  const { builder } = lowering;
  const functions = statements.filter(({ type }) => type === "local_function_statement");
  const declarators = statements
    .flatMap((each) => (each.type === "local_declaration_statement" ? each.ofType("variable_declaration") : []))
    .flatMap((each) => each.ofType("variable_declarator"));
  for (const each of [...functions, ...declarators]) builder.declare(nameOf(each));
  for (const each of functions)
    builder.assign(builder.declare(nameOf(each)), lowerFunction(lowering, each, { name: nameOf(each) }));
  for (const each of statements) if (each.type !== "local_function_statement") lowering.statement(each);
}

export function lowerReturn(lowering: Lowering, parent: Node, result: Node | undefined): void {
  const isEmpty = !result && !parent.tokens.includes("this");
  const value = isEmpty ? ir.UNDEFINED : withType(lowering, lowering.valueIn(parent, result), lowering.returnType);
  lowering.builder.emit({ kind: parent.type === "yield_statement" && result ? "yield" : "return", value });
}

/** A loop takes the values of a dictionary. Two names may take its entries apart, or the tuples of a list. */
function lowerForEach(lowering: Lowering, node: Node): void {
  const { builder } = lowering;
  const [names, collection, body] = [node.get("left"), node.get("right"), node.get("body")];
  if (!names?.type.startsWith("tuple_") || names.children.length !== 2)
    return lowering.forEach(collection, (element) => bind(lowering, names, element, node.get("type")), body);
  const pairs = builder.keep(lowering.expression(collection));
  const table = builder.call(undefined, ir.global("Dictionary"), ir.positional(pairs), { form: "new" });
  const partAt = (index: number): Expression => ({
    kind: "index",
    object: ir.unary("element", pairs),
    key: ir.constant(index),
  });
  assignTo(lowering, names, ir.list([partAt(0), ir.either([partAt(1), ir.unary("element", table)])]));
  builder.loop({ isForEach: true, body: () => lowering.statement(body) });
}

/** Only a statement has a position and a directive of its own. */
function lowerPart(lowering: Lowering, node: Node): void {
  if (/_statement$|^block$/.test(node.type)) lowering.statement(node);
  else perform(lowering, node);
}

/** A build may take any arm of an `#if`. */
function lowerConditional(lowering: Lowering, node: Node): void {
  const [test, other] = [node.get("condition"), node.get("alternative")];
  const lower = (): void =>
    lowerBlock(
      lowering,
      node.children.filter((child) => child !== test && child !== other),
    );
  if (!test) return lower();
  const truth = test.type === "boolean_literal" ? ir.constant(test.text === "true") : ir.DATA;
  lowering.builder.if(-1, () => truth, -1, { range: node.range, lower }, other && lowering.statementPart(other));
}

function lowerDeclarator(lowering: Lowering, declarator: Node, type: Node | undefined): void {
  const name = declarator.get("name") ?? declarator.children[0];
  if (declarator.tokens.includes("=")) bind(lowering, name, lowering.valueIn(declarator, valueOf(declarator)), type);
}

function bind(lowering: Lowering, name: Node | undefined, value: Expression, type: Node | undefined): void {
  if (name?.type === "identifier")
    lowering.builder.assign(lowering.builder.declare(nameOf(name)), withType(lowering, value, type));
  else assignTo(lowering, name, value);
}
