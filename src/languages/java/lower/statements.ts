/** Lowers statements. */
import type { Part } from "../../../ir/builder.js";
import { constant, member, unary, UNDEFINED, UNKNOWN } from "../../../ir/expressions.js";
import type { Node } from "../../../tree-sitter/nodes.js";
import { TYPE_DECLARATION } from "../syntax.js";
import { lowerDelegation } from "./calls.js";
import { lowerLocalClass } from "./classes.js";
import { assignTo, conditionOf, lowerExpression } from "./expressions.js";
import type { Lowering } from "./lowering.js";
import { placeOf, withType } from "./names.js";
import { lowerSwitch, lowerYield } from "./switches.js";

export function lowerStatement(lowering: Lowering, node: Node | undefined): void {
  if (!node) return;
  const { builder } = lowering;
  const lower = (): void => lowerParts(lowering, node);
  if (node.type !== "if_statement" && !isDefinition(node)) return builder.statement(node.range, lower);
  builder.locate(node.range);
  if (node.type === "if_statement") lower();
  else builder.definition(node.range[0], lower);
}

/** A comment before one of these is about the functions in it. */
function isDefinition(node: Node): boolean {
  return TYPE_DECLARATION.test(node.type) || node.get("declarator")?.get("value")?.type === "lambda_expression";
}

function partOf(lowering: Lowering, node: Node | undefined): Part {
  return { range: node?.range ?? [0, 0], lower: () => lowerStatement(lowering, node) };
}

function lowerParts(lowering: Lowering, node: Node): void {
  const { builder } = lowering;
  const [first] = node.children;
  switch (node.type) {
    case "expression_statement":
      return first && lowerParts(lowering, first);
    case "local_variable_declaration":
      return node.getAll("declarator").forEach((declarator) => lowerDeclarator(lowering, declarator));
    case "return_statement": {
      const value = first ? withType(lowering, lowerExpression(lowering, first), lowering.returnType) : UNDEFINED;
      return void builder.emit({ kind: "return", value });
    }
    case "if_statement": {
      const [test, yes, no] = [node.get("condition"), node.get("consequence"), node.get("alternative")];
      const otherwise = no && { ...partOf(lowering, no), start: yes?.range[1] };
      return builder.if(
        node.range[0],
        conditionOf(lowering, test),
        test?.range[1] ?? -1,
        partOf(lowering, yes),
        otherwise,
      );
    }
    case "throw_statement":
      lowerExpression(lowering, first);
      return void builder.emit({ kind: "throw" });
    case "try_statement":
    case "try_with_resources_statement":
      return lowerTry(lowering, node);
    case "switch_expression":
      return void lowerSwitch(lowering, node, false);
    case "yield_statement":
      return lowerYield(lowering, node);
    case "do_statement":
    case "enhanced_for_statement":
    case "for_statement":
    case "while_statement":
      return lowerLoop(lowering, node);
    case "break_statement":
    case "continue_statement":
      return builder.leaveBlock(node.type === "break_statement" ? "break" : "continue", first?.text);
    case "labeled_statement":
      return builder.breakable(first?.text, () => lowerStatement(lowering, node.children[1]));
    case "explicit_constructor_invocation":
      return lowerDelegation(lowering, node);
    case "block":
    case "constructor_body":
    case "finally_clause":
    case "static_initializer":
    case "synchronized_statement":
    case "ERROR":
      return node.children.forEach((child) => lowerStatement(lowering, child));
    default: {
      const body = TYPE_DECLARATION.test(node.type) ? node.get("body") : undefined;
      if (body) lowerLocalClass(lowering, body);
      else lowerExpression(lowering, node);
    }
  }
}

function lowerDeclarator(lowering: Lowering, declarator: Node): void {
  const [name, value] = [declarator.get("name"), declarator.get("value")];
  // This gives the variable to the function in hand, though a lambda may be the first to use it.
  if (name) placeOf(lowering, name);
  if (value) assignTo(lowering, name, lowerExpression(lowering, value));
}

function lowerTry(lowering: Lowering, node: Node): void {
  const { builder } = lowering;
  const handlers = node.ofType("catch_clause").map((clause) => ({
    range: clause.range,
    lower(): void {
      assignTo(lowering, clause.ofType("catch_formal_parameter")[0]?.get("name"), UNKNOWN);
      lowerStatement(lowering, clause.get("body"));
    },
  }));
  const [finalizer] = node.ofType("finally_clause");
  const body = (): void => withResources(lowering, node.get("resources")?.children ?? [], node.get("body"));
  if (handlers.length > 0 || finalizer) builder.try(body, handlers, finalizer && partOf(lowering, finalizer));
  else body();
}

function withResources(lowering: Lowering, [resource, ...rest]: readonly Node[], body: Node | undefined): void {
  if (!resource) return lowerStatement(lowering, body);
  const { builder } = lowering;
  builder.locate(resource.range);
  lowerDeclarator(lowering, resource);
  const end = [resource.range[1], resource.range[1]] as const;
  const close = (): void =>
    void builder.call(
      end,
      member(lowerExpression(lowering, resource.get("name") ?? resource.children[0]), "close"),
      [],
    );
  builder.try(() => withResources(lowering, rest, body), [], { range: end, lower: close });
}

function lowerLoop(lowering: Lowering, node: Node): void {
  const { builder } = lowering;
  const body = (): void => lowerStatement(lowering, node.get("body"));
  const test = node.get("condition");
  if (node.type === "enhanced_for_statement") {
    assignTo(lowering, node.get("name"), unary("element", lowerExpression(lowering, node.get("value"))));
    return builder.loop({ isForEach: true, body });
  }
  if (node.type === "do_statement") return builder.loop({ body, update: () => lowerExpression(lowering, test) });
  const run = (field: string): void => node.getAll(field).forEach((each) => lowerParts(lowering, each));
  run("init");
  builder.loop({ test: test ? conditionOf(lowering, test) : () => constant(true), body, update: () => run("update") });
}
