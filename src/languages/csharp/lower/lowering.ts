/** What the parts of one file's lowering share. */
import type { Builder, Condition } from "../../../ir/builder.js";
import * as ir from "../../../ir/expressions.js";
import type { Expression } from "../../../ir/ir.js";
import { TreeLowering } from "../../../tree-sitter/lowering.js";
import { type Node, unwrap } from "../../../tree-sitter/nodes.js";
import { append } from "../../../util/collections.js";
import { streamOf } from "../console.js";
import { segmentsOf, valueOf } from "../syntax.js";
import { basesOf } from "./classes.js";
import { lowerOperand } from "./expressions.js";
import { classOf, lowerType } from "./names.js";
import { lowerIs } from "./patterns.js";
import { perform } from "./statements.js";
import type { Type } from "./types.js";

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

  override operand(node: Node | undefined): Expression {
    return lowerOperand(this, node);
  }

  protected perform(node: Node): void {
    perform(this, node);
  }

  protected override simpleCondition(node: Node | undefined): Condition {
    return node?.type === "is_pattern_expression" ? lowerIs(this, node) : super.simpleCondition(node);
  }

  protected isDefinition(node: Node): boolean {
    const declarator = node.type === "local_declaration_statement" ? node.children.at(-1)?.children.at(-1) : undefined;
    return valueOf(declarator)?.type === "lambda_expression";
  }
}
