/** Lowers statements and expressions, and holds what the parts of one file's lowering share. */
import { COVERS_ALL, SETS_THRESHOLD, THRESHOLD } from "../../../catalog/csharp/loggers.js";
import { SUBSCRIBE } from "../../../catalog/csharp/runtime.js";
import { payloadOf } from "../../../findings/located.js";
import type { Builder, Condition, Part } from "../../../ir/builder.js";
import * as ir from "../../../ir/expressions.js";
import type { Expression, Member } from "../../../ir/ir.js";
import { TreeLowering } from "../../../tree-sitter/lowering.js";
import { type Node, unwrap } from "../../../tree-sitter/nodes.js";
import { append } from "../../../util/collections.js";
import { isConsole, printOf, streamOf } from "../console.js";
import { letsLogsThrough, separateFactoryOf } from "../factories.js";
import { isConditional, literalsOf, nameOf, receiverOf, segmentsOf, valueOf } from "../syntax.js";
import { lowerCreation, lowerInvocation, lowerPrint } from "./calls.js";
import { basesOf } from "./classes.js";
import { lowerFunction } from "./functions.js";
import { classOf, lowerName, lowerType, placeOf, withType } from "./names.js";
import { lowerIs, lowerSwitchExpression, lowerSwitchStatement } from "./patterns.js";
import { keyOf, type Type } from "./types.js";

const NAME = /^(?:identifier|generic_name|alias_qualified_name|(?:member|conditional)_access_expression)$/;

export class Lowering extends TreeLowering {
  readonly aliases = new Map<string, string[]>();
  readonly staticUsings: Node[] = [];
  /** The type whose members are in hand, and what the function in hand returns. */
  owner: Type | undefined;
  returnType: Node | undefined;
  readonly #types = new Map<string, Type[]>();

  constructor(builder: Builder, usings: readonly Node[], types: readonly Type[]) {
    super(builder);
    for (const type of types) append(this.#types, type.name, type);
    for (const using of usings) {
      const [alias, target = using] = [using.get("name"), using.children.at(-1)];
      if (alias) this.aliases.set(alias.text, segmentsOf(target) ?? [alias.text]);
      else if (using.tokens.includes("static")) this.staticUsings.push(target);
    }
  }

  /** `this`, or the class in a static member. */
  get self(): Expression {
    return this.builder.lookUp("this") ?? (this.owner ? classOf(this.owner) : ir.UNKNOWN);
  }

  get base(): Expression {
    return lowerType(this, this.owner && basesOf(this.owner)[0]);
  }

  within<Result>(type: Type, lower: () => Result): Result {
    const outer = this.owner;
    this.owner = type;
    const result = lower();
    this.owner = outer;
    return result;
  }

  /** The type around this place that declares the member in this file. */
  holderOf(name: string): Type | undefined {
    let type = this.owner;
    while (type && !type.members.has(name)) type = type.outer;
    return type;
  }

  typeNamed(name: string): Type | undefined {
    const named = this.#types.get(name);
    for (let around = this.owner; named && around; around = around.outer) {
      const nested = named.find(({ outer }) => outer === around);
      if (nested) return nested;
    }
    return named?.find(({ outer }) => !outer);
  }

  /** A child of the node, which is missing if it is `this`. */
  valueIn(parent: Node, child: Node | undefined): Expression {
    return !child && parent.tokens.includes("this") ? this.self : this.expression(child);
  }

  expression(expression: Node | undefined): Expression {
    const value = this.operand(expression);
    const node = expression && unwrap(expression);
    return node && streamOf(node) === "out" ? this.builder.mention(node.range, value) : value;
  }

  override operand(expression: Node | undefined): Expression {
    if (!expression) return ir.UNKNOWN;
    const { builder } = this;
    const node = unwrap(expression);
    const [first] = node.children;
    const stream = streamOf(node);
    if (stream) {
      const value = ir.member(ir.global("Console"), stream);
      return stream === "in" || stream === "rawOut" ? builder.mention(node.range, value) : value;
    }
    if (NAME.test(node.type) && nameOf(node) !== "") return this.#name(node);
    switch (node.type) {
      case "invocation_expression":
        return lowerInvocation(this, node);
      case "object_creation_expression":
      case "implicit_object_creation_expression":
        return lowerCreation(this, node);
      case "string_literal":
      case "verbatim_string_literal":
      case "raw_string_literal":
      case "interpolated_string_expression":
        return this.#string(node);
      case "integer_literal":
        return /^\d+$/.test(node.text) ? ir.constant(Number(node.text)) : ir.DATA;
      case "boolean_literal":
        return ir.constant(node.text === "true");
      case "null_literal":
        return ir.constant(null);
      case "predefined_type":
        return ir.global("String");
      case "typeof_expression":
        return lowerType(this, first);
      case "lambda_expression":
      case "anonymous_method_expression":
        return lowerFunction(this, node);
      case "binary_expression":
        return node.children.length === 2 ? this.binary(node) : this.#unknown(node);
      case "prefix_unary_expression":
      case "postfix_unary_expression":
        if (/^(?:\+\+|--)$/.test(node.tokens[0] ?? "")) this.assignTo(first, ir.DATA);
        else if (node.type.startsWith("postfix")) return this.expression(first);
        else return this.unary(node.tokens[0], this.operand(first));
        return ir.DATA;
      case "conditional_expression":
        return this.choose(node.get("condition"), node.get("consequence"), node.get("alternative"));
      case "assignment_expression":
        return this.#assignment(node);
      case "await_expression":
      case "checked_expression":
      case "ref_expression":
      case "expression_element":
      case "collection_element":
        return this.valueIn(node, first);
      case "cast_expression":
        return withType(this, this.valueIn(node, node.get("value")), node.get("type"));
      case "as_expression":
        return withType(this, this.valueIn(node, node.get("left")), node.get("right"));
      case "is_pattern_expression": {
        const giving = (truth: boolean): Part<Expression> => ({
          range: [0, 0] as const,
          lower: () => ir.constant(truth),
        });
        return builder.choose(lowerIs(this, node), -1, giving(true), giving(false));
      }
      case "switch_expression":
        return lowerSwitchExpression(this, node);
      case "throw_expression":
        this.throw(first);
        return ir.UNKNOWN;
      case "element_access_expression":
      case "conditional_access_expression": {
        const object = this.valueIn(node, node.get("expression") ?? node.get("condition"));
        return { kind: "index", object, key: this.operand(valueOf(node.children.at(-1)?.children[0])) };
      }
      case "spread_element":
        return ir.unary("element", this.expression(first));
      case "array_creation_expression":
      case "implicit_array_creation_expression":
        return this.#list(node.ofType("initializer_expression")[0]?.children ?? []);
      case "initializer_expression":
      case "collection_expression":
        return this.#list(node.children);
      case "tuple_expression":
        return this.#list(node.children.map(valueOf));
      default:
        return this.#unknown(node);
    }
  }

  #unknown(node: Node): Expression {
    for (const child of node.children) {
      if (/_statement$|^block$/.test(child.type)) this.statement(child);
      else if (!child.type.endsWith("_type") && child.type !== "identifier") this.builder.keep(this.operand(child));
    }
    return /_literal$|^(?:anonymous_object|default|sizeof)_/.test(node.type) ? ir.DATA : ir.UNKNOWN;
  }

  #list(items: readonly (Node | undefined)[]): Expression {
    return ir.list(items.map((item) => this.expression(item)));
  }

  #name(node: Node): Expression {
    const { builder } = this;
    const print = printOf(node);
    if (/^Is(?:In|Out)putRedirected$/.test(nameOf(node)) && isConsole(receiverOf(node)))
      return ir.unary("not", ir.member(ir.global("Console"), "<terminal>"));
    if (!print?.console) return lowerName(this, node);
    return builder.function(node.range, {}, [{ name: "line", kind: "plain" }], (args) => {
      lowerPrint(this, node, print, () => ir.positional(...args));
    });
  }

  #string(node: Node): Expression {
    const holes = node.ofType("interpolation").map((hole) => this.operand(hole.children[1]));
    const text = literalsOf(node)
      .join("")
      .replace(/\\[nrt]/g, " ");
    // The key of the setting, for a configuration that the code fills.
    if (text.endsWith(`:${THRESHOLD}`)) this.builder.call(undefined, ir.global(COVERS_ALL), []);
    const isText = payloadOf([text]) === "text";
    if (holes.length > 0) return isText ? ir.TEXT : ir.binary("other", ir.either(holes), ir.UNDEFINED);
    return isText || text.length < 2 ? ir.constant(text) : ir.DATA;
  }

  #assignment(node: Node): Expression {
    const { builder } = this;
    const [left, right] = [node.get("left"), node.get("right")];
    const operator = node.tokens.find((token) => token.endsWith("="));
    const declared = this.holderOf(nameOf(left))?.members.get(nameOf(left))?.type;
    const isCreation = right?.type === "implicit_object_creation_expression";
    let value = builder.keep(isCreation ? lowerCreation(this, right, declared) : this.valueIn(node, right));
    if (operator === "+=" && /lambda|method|identifier|access|creation/.test(right?.type ?? "")) {
      builder.call(node.range, ir.global(SUBSCRIBE), ir.positional(value));
      value = ir.either([value, ir.DATA]);
    } else if (operator !== "=" && operator !== "??=") value = ir.DATA;
    if (operator !== "=") value = builder.keep(ir.either([value, ir.unary("present", this.operand(left))]));
    const place = left && NAME.test(left.type) && nameOf(left) !== "" ? placeOf(this, left) : undefined;
    if (place?.kind === "member") this.setMember(node, place, value);
    else this.assignTo(left, value);
    return value;
  }

  setMember(assignment: Node, place: Member, value: Expression): void {
    const { builder } = this;
    const name = nameOf(assignment.get("left"));
    if (name === THRESHOLD && !separateFactoryOf(assignment))
      builder.call(assignment.range, ir.global(letsLogsThrough(assignment) ? SETS_THRESHOLD : COVERS_ALL), []);
    // The SDK's options take a handler as its builder does.
    if (/^(?:List|Call|Get|Read)(?:Tool|Prompt|Resource)\w*Handler$/.test(name))
      builder.call(assignment.range, ir.member(ir.UNKNOWN, keyOf(`With${name}`)), ir.positional(value));
    else this.assign(place, value);
  }

  /** The target may declare its variables. */
  assignTo(target: Node | undefined, value: Expression): void {
    if (!target || target.type === "discard" || target.text === "_") return;
    const { builder } = this;
    if (target.type.startsWith("tuple_")) {
      const object = builder.keep(value);
      for (const [index, part] of target.children.entries())
        this.assignTo(part.type === "argument" ? valueOf(part) : part, {
          kind: "index",
          object,
          key: ir.constant(index),
        });
    } else if (target.type === "declaration_expression" || target.parent?.type === "tuple_pattern")
      builder.assign(builder.declare(nameOf(target)), withType(this, value, target.get("type")));
    else this.assign(NAME.test(target.type) && nameOf(target) ? placeOf(this, target) : this.operand(target), value);
  }

  protected override simpleCondition(node: Node | undefined): Condition {
    return node?.type === "is_pattern_expression" ? lowerIs(this, node) : super.simpleCondition(node);
  }

  protected isDefinition(node: Node): boolean {
    const declarator = node.type === "local_declaration_statement" ? node.children.at(-1)?.children.at(-1) : undefined;
    return valueOf(declarator)?.type === "lambda_expression";
  }

  /** Its local functions can be called from its start, and see all of its variables. */
  block(statements: readonly Node[]): void {
    const { builder } = this;
    const functions = statements.filter(({ type }) => type === "local_function_statement");
    const declarators = statements
      .flatMap((each) => (each.type === "local_declaration_statement" ? each.ofType("variable_declaration") : []))
      .flatMap((each) => each.ofType("variable_declarator"));
    for (const each of [...functions, ...declarators]) builder.declare(nameOf(each));
    for (const each of functions)
      builder.assign(builder.declare(nameOf(each)), lowerFunction(this, each, { name: nameOf(each) }));
    for (const each of statements) if (each.type !== "local_function_statement") this.statement(each);
  }

  return(parent: Node, result: Node | undefined): void {
    const isEmpty = !result && !parent.tokens.includes("this");
    const value = isEmpty ? ir.UNDEFINED : withType(this, this.valueIn(parent, result), this.returnType);
    this.builder.emit({ kind: parent.type === "yield_statement" && result ? "yield" : "return", value });
  }

  protected perform(node: Node): void {
    const { builder } = this;
    const [first] = node.children;
    const body = node.get("body");
    if (isConditional(node)) return this.#conditionally(node);
    switch (node.type) {
      case "block":
        return builder.inScope(() => this.block(node.children));
      case "variable_declaration":
        return node.ofType("variable_declarator").forEach((each) => this.#declarator(each, node.get("type")));
      case "return_statement":
      case "yield_statement":
        return this.return(node, first);
      case "if_statement":
        return this.if(node, node.get("condition"), node.get("consequence"), node.get("alternative"));
      case "throw_statement":
        return this.throw(first);
      case "try_statement": {
        const handlers = node.ofType("catch_clause").map((clause) => this.statementPart(clause));
        return this.try(() => this.statement(body), handlers, node.ofType("finally_clause")[0]);
      }
      case "catch_declaration":
        return node.get("name") && builder.assign(builder.declare(nameOf(node)), ir.UNKNOWN);
      case "switch_statement":
        return lowerSwitchStatement(this, node);
      case "while_statement":
        return this.while(node.get("condition"), body);
      case "do_statement":
        return this.doWhile(body, node.get("condition"));
      case "for_statement": {
        const run = (field: string): void => node.getAll(field).forEach((each) => this.perform(each));
        run("initializer");
        return this.while(node.get("condition"), body, () => run("update"));
      }
      case "foreach_statement":
        return this.forEach(
          node.get("right"),
          (element) => this.#bind(node.get("left"), element, node.get("type")),
          body,
        );
      case "break_statement":
      case "continue_statement":
        return builder.leaveBlock(node.type === "break_statement" ? "break" : "continue");
      case "local_function_statement":
        return this.block([node]);
      default:
        if (/_statement$|^(?:catch|finally)_clause$/.test(node.type)) node.children.forEach((each) => this.#part(each));
        else if (!/_declaration$|^using_directive$/.test(node.type)) this.expression(node);
    }
  }

  /** Only a statement has a position and a directive of its own. */
  #part(node: Node): void {
    if (/_statement$|^block$/.test(node.type)) this.statement(node);
    else this.perform(node);
  }

  /** A build may take any arm of an `#if`. */
  #conditionally(node: Node): void {
    const [test, other] = [node.get("condition"), node.get("alternative")];
    const lower = (): void => this.block(node.children.filter((child) => child !== test && child !== other));
    if (!test) return lower();
    const truth = test.type === "boolean_literal" ? ir.constant(test.text === "true") : ir.DATA;
    this.builder.if(-1, () => truth, -1, { range: node.range, lower }, other && this.statementPart(other));
  }

  #declarator(declarator: Node, type: Node | undefined): void {
    const name = declarator.get("name") ?? declarator.children[0];
    if (declarator.tokens.includes("=")) this.#bind(name, this.valueIn(declarator, valueOf(declarator)), type);
  }

  #bind(name: Node | undefined, value: Expression, type: Node | undefined): void {
    if (name?.type === "identifier")
      this.builder.assign(this.builder.declare(nameOf(name)), withType(this, value, type));
    else this.assignTo(name, value);
  }
}
