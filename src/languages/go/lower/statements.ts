/** Lowers statements. */
import { COPY, DEFER, ERROR_HELPER, FAILURE, GO } from "../../../catalog/go/runtime.js";
import type { Case, Condition } from "../../../ir/builder.js";
import { binary, constant, DATA, either, UNKNOWN } from "../../../ir/expressions.js";
import type { Expression } from "../../../ir/ir.js";
import type { Node } from "../../../tree-sitter/nodes.js";
import { argumentsOf, handlesError, lastName, listIn, specificationsOf, statementsOf } from "../syntax.js";
import { setOnCommand } from "./commands.js";
import type { GoLowering } from "./lowering.js";
import { lowerReturn, valuesFor } from "./results.js";
import { defineTypes, zeroOf } from "./types.js";

/** What a function's own block defers runs after the rest of it. */
export function lowerBody(lowering: GoLowering, statements: readonly Node[]): void {
  const { builder } = lowering;
  const index = statements.findIndex(({ type }) => type === "defer_statement");
  for (const node of index < 0 ? statements : statements.slice(0, index)) lowering.statement(node);
  const deferred = statements[index];
  if (!deferred) return;
  const lower = (): void => builder.statement(deferred.range, () => lowering.expression(deferred.children[0]));
  const rest = (): void => builder.inScope(() => lowerBody(lowering, statements.slice(index + 1)));
  builder.try(rest, [], { range: deferred.range, lower });
}

export function lowerStatement(lowering: GoLowering, node: Node): void {
  const { builder } = lowering;
  const [first, second] = node.children;
  switch (node.type) {
    case "block":
      return lowerBlock(lowering, node);
    case "var_declaration":
    case "const_declaration":
      return declareValues(lowering, node);
    case "type_declaration":
      return defineTypes(lowering, specificationsOf(node));
    case "short_var_declaration":
    case "assignment_statement":
    case "receive_statement":
      return lowerAssignment(lowering, node);
    case "inc_statement":
    case "dec_statement":
      return lowering.assign(lowering.expression(first), DATA);
    case "send_statement":
      // What goes through a channel leaves our sight, and what comes out of one is unknown.
      return builder.store(UNKNOWN, UNKNOWN, lowering.expression(second));
    case "return_statement":
      return lowerReturn(lowering, node);
    case "go_statement":
    case "defer_statement":
      return void lowering.callRuntime(node.type === "go_statement" ? GO : DEFER, postponed(lowering, node));
    case "if_statement":
      return afterInitializer(lowering, node, () => lowerIf(lowering, node));
    case "expression_switch_statement":
    case "type_switch_statement":
    case "select_statement":
      return afterInitializer(lowering, node, () => builder.breakable(undefined, () => lowerSwitch(lowering, node)));
    case "for_statement":
      return builder.inScope(() => lowerFor(lowering, node));
    case "labeled_statement":
      return builder.breakable(first?.text, () => lowering.statement(second));
    case "break_statement":
    case "continue_statement":
      return builder.leaveBlock(node.tokens[0] as "break" | "continue", first?.text);
    case "goto_statement":
      return;
    default:
      for (const child of node.children) lowering.expression(child);
  }
}

function lowerBlock(lowering: GoLowering, node: Node | undefined): void {
  lowering.builder.inScope(() => statementsOf(node).forEach((each) => lowering.statement(each)));
}

/** A helper that ends a failed start is on no way to serving, but the client is reading already. So it is handed over too. */
function lowerIf(lowering: GoLowering, node: Node): void {
  const last = statementsOf(node.get("consequence")).at(-1);
  const callee = last?.type === "expression_statement" ? last.children[0]?.get("function") : undefined;
  if (last && handlesError(last) && ERROR_HELPER.test(lastName(callee)) && !FAILURE.test(last.text))
    lowering.callRuntime(GO, postponed(lowering, last));
  lowering.if(node, node.get("condition"), node.get("consequence"), node.get("alternative"));
}

/** A function that makes the call of a statement, such as a `go` or a `defer`. */
function postponed(lowering: GoLowering, { range, children: [call] }: Node): Expression {
  const callee = call?.get("function");
  if (call && callee?.type === "func_literal" && argumentsOf(call).length === 0) return lowering.expression(callee);
  return lowering.builder.function([range[0] + 1, range[1]], {}, [], () => lowering.expression(call));
}

function afterInitializer(lowering: GoLowering, node: Node, lower: () => void): void {
  lowering.builder.inScope(() => {
    lowering.statement(node.get("initializer"));
    lowering.builder.locate((node.get("condition") ?? node).range);
    lower();
  });
}

/** With `isDeclared`, the names are those of the package, which are there already. */
export function declareValues(lowering: GoLowering, declaration: Node, isDeclared = false): void {
  const { builder } = lowering;
  let written: readonly Node[] = [];
  for (const [position, node] of specificationsOf(declaration).entries()) {
    const [names, type] = [node.getAll("name"), node.get("type")];
    // A constant with no value repeats the one before it.
    const isRepeated = node.type === "const_spec" && !node.get("value");
    if (!isRepeated) written = listIn(node, "value");
    const values =
      written[0]?.type === "iota" || isRepeated
        ? names.map(() => (written[0]?.type === "iota" ? constant(position) : DATA))
        : written.length === 0
          ? names.map(() => zeroOf(lowering, type))
          : valuesFor(lowering, names, written);
    for (const [index, { text }] of names.entries()) {
      const variable = isDeclared ? lowering.name(text) : builder.declare(text);
      if (text !== "_") lowering.assign(variable, lowering.typed(values[index] ?? DATA, type));
    }
  }
}

function lowerAssignment(lowering: GoLowering, node: Node): void {
  const [targets, right] = [listIn(node, "left"), node.get("right") as Node];
  const values = valuesFor(lowering, targets, right.type === "expression_list" ? right.children : [right]);
  const isPlain = node.tokens.includes("=") || node.tokens.includes(":=");
  for (const [index, target] of targets.entries())
    assignTo(lowering, node, target, isPlain ? (values[index] ?? DATA) : binary("other", values[index] ?? DATA, DATA));
}

function assignTo(lowering: GoLowering, statement: Node, target: Node | undefined, value: Expression): void {
  if (!target || target.text === "_") return;
  if (statement.tokens.includes(":=")) return lowering.builder.assign(lowering.builder.declare(target.text), value);
  if (setOnCommand(lowering, target, value)) return;
  const place = lowering.expression(target);
  if (target.type !== "unary_expression") return lowering.assign(place, value);
  // Through a pointer, a struct gets the fields of another. Any other variable counts as unknown since its `&`.
  lowering.callRuntime(COPY, place, value);
  lowering.assign(place, either([place, value]));
}

function lowerSwitch(lowering: GoLowering, node: Node): void {
  const { builder } = lowering;
  const subject = node.get("value") && lowering.expression(node.get("value"));
  const clauses = node.children.filter(({ type }) => type.endsWith("_case"));
  const testOf = (clause: Node): Condition | undefined => {
    if (clause.type !== "expression_case") return clause.type === "default_case" ? undefined : () => DATA;
    const matches = (value: Node): Condition =>
      subject ? () => binary("equals", subject, lowering.expression(value)) : lowering.condition(value);
    return { any: listIn(clause, "value").map(matches) };
  };
  const cases = clauses.map((clause): Case => ({
    range: clause.range,
    test: testOf(clause),
    lower: () =>
      builder.inScope(() => {
        assignTo(lowering, node, listIn(node, "alias")[0], lowering.typed(subject ?? UNKNOWN, clause.get("type")));
        lowering.statement(clause.get("communication"));
        lowerBlock(lowering, clause);
        if (statementsOf(clause).at(-1)?.type !== "fallthrough_statement") builder.leaveBlock("break");
      }),
  }));
  builder.switch(cases, true);
}

function lowerFor(lowering: GoLowering, node: Node): void {
  const body = node.get("body");
  const head = node.children.find((child) => child !== body);
  if (head?.type === "for_clause") {
    lowering.statement(head.get("initializer"));
    return lowering.while(head.get("condition"), body, () => lowering.statement(head.get("update")));
  }
  if (head?.type !== "range_clause") return lowering.while(head, body);
  const [first, second] = listIn(head, "left");
  const bind = (element: Expression): void => {
    assignTo(lowering, head, second, element);
    // By itself, the first may be what a channel or an iterator gives.
    assignTo(lowering, head, first, second ? DATA : UNKNOWN);
  };
  lowering.forEach(head.get("right"), bind, body);
}
