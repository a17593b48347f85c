/** Lowers statements. */
import { either, member, UNDEFINED, UNKNOWN } from "../../../ir/expressions.js";
import type { Node } from "../../../tree-sitter/nodes.js";
import { TYPE_DECLARATION } from "../syntax.js";
import { lowerDelegation } from "./calls.js";
import { lowerLocalClass } from "./classes.js";
import { assignTo, lowerExpression } from "./expressions.js";
import type { Lowering } from "./lowering.js";
import { placeOf, withType } from "./names.js";
import { lowerSwitch, lowerYield } from "./switches.js";

export function perform(lowering: Lowering, node: Node): void {
  const { builder } = lowering;
  const [first] = node.children;
  switch (node.type) {
    case "expression_statement":
      return first && perform(lowering, first);
    case "local_variable_declaration":
      return node.getAll("declarator").forEach((declarator) => lowerDeclarator(lowering, declarator));
    case "return_statement": {
      const value = first ? withType(lowering, lowerExpression(lowering, first), lowering.returnType) : UNDEFINED;
      return void builder.emit({ kind: "return", value });
    }
    case "if_statement":
      return lowering.if(node, node.get("condition"), node.get("consequence"), node.get("alternative"));
    case "throw_statement":
      return lowering.throw(first);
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
      return builder.breakable(first?.text, () => lowering.statement(node.children[1]));
    case "explicit_constructor_invocation":
      return lowerDelegation(lowering, node);
    case "block":
    case "constructor_body":
    case "finally_clause":
    case "static_initializer":
    case "synchronized_statement":
    case "ERROR":
      return node.children.forEach((child) => lowering.statement(child));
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
  const handlers = node.ofType("catch_clause").map((clause) => ({
    range: clause.range,
    lower(): void {
      const [parameter] = clause.ofType("catch_formal_parameter");
      const types = parameter?.ofType("catch_type")[0]?.children ?? [];
      assignTo(lowering, parameter?.get("name"), either(types.map((type) => withType(lowering, UNKNOWN, type))));
      lowering.statement(clause.get("body"));
    },
  }));
  const body = (): void => withResources(lowering, node.get("resources")?.children ?? [], node.get("body"));
  lowering.try(body, handlers, node.ofType("finally_clause")[0]);
}

function withResources(lowering: Lowering, [resource, ...rest]: readonly Node[], body: Node | undefined): void {
  if (!resource) return lowering.statement(body);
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
  const [test, body] = [node.get("condition"), node.get("body")];
  if (node.type === "enhanced_for_statement")
    return lowering.forEach(node.get("value"), (element) => assignTo(lowering, node.get("name"), element), body);
  if (node.type === "do_statement") return lowering.doWhile(body, test);
  const run = (field: string): void => node.getAll(field).forEach((each) => perform(lowering, each));
  run("init");
  lowering.while(test, body, () => run("update"));
}
