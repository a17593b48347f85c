import type { Builder } from "../../../ir/builder.js";
import type { Expression, Variable as Slot } from "../../../ir/ir.js";
import type { Node } from "../../../tree-sitter/nodes.js";
import { memo } from "../../../util/collections.js";
import type { Variable } from "../../jvm/file.js";
import { JvmLowering } from "../../jvm/lowering.js";
import type { Outline } from "../../jvm/outline.js";
import type { JavaFile } from "../file.js";
import { nameOf, TYPE_DECLARATION } from "../syntax.js";
import { lowerExpression } from "./expressions.js";
import { perform } from "./statements.js";

/** What the parts of one file's lowering share. A class is known by its body. */
export class Lowering extends JvmLowering {
  readonly file: JavaFile;
  /** The declared type of what the function in hand returns. */
  returnType: Node | undefined;
  readonly #locals = new Map<Variable, Slot>();
  /** The names that the file gives to both a field and a method. */
  readonly #clashes = new Set<string>();

  constructor(builder: Builder, path: string, outline: Outline, file: JavaFile) {
    super(builder, path, outline);
    this.file = file;
    for (const { variables, methods, node, parent } of file.scopes.classes) {
      for (const name of variables.keys()) if (methods.has(name)) this.#clashes.add(name);
      if (node.parent?.type === "record_declaration")
        for (const name of parent?.variables.keys() ?? []) this.#clashes.add(name);
    }
  }

  expression(node: Node | undefined): Expression {
    return lowerExpression(this, node);
  }

  localOf(variable: Variable, name: string): Slot {
    return memo(this.#locals, variable, () => this.builder.variable(name));
  }

  /** An object has one set of members, where Java has two. */
  keyOfField(name: string): string {
    return this.#clashes.has(name) ? `#${name}` : name;
  }

  protected override operand(node: Node | undefined): Expression {
    return lowerExpression(this, node, true);
  }

  protected perform(node: Node): void {
    perform(this, node);
  }

  protected isDefinition(node: Node): boolean {
    return TYPE_DECLARATION.test(node.type) || node.get("declarator")?.get("value")?.type === "lambda_expression";
  }

  protected nameOfClass(body: Node): string {
    return nameOf(body.parent);
  }
}
