import type { Builder } from "../../../ir/builder.js";
import { typed, UNKNOWN } from "../../../ir/expressions.js";
import type { Expression, Variable as Slot } from "../../../ir/ir.js";
import type { Node } from "../../../tree-sitter/nodes.js";
import { memo } from "../../../util/collections.js";
import type { JavaFile } from "../file.js";
import type { Variable } from "../scopes.js";
import { nameOf } from "../syntax.js";

/** What the parts of one file's lowering share. A class is known by its body. */
export class Lowering {
  readonly builder: Builder;
  readonly file: JavaFile;
  /** The declared type of what the function in hand returns. */
  returnType: Node | undefined;
  readonly #classes = new Map<Node, Slot>();
  readonly #locals = new Map<Variable, Slot>();
  /** The names that the file gives to both a field and a method. */
  readonly #clashes = new Set<string>();

  constructor(builder: Builder, file: JavaFile) {
    this.builder = builder;
    this.file = file;
    for (const { variables, methods, node, parent } of file.scopes.classes) {
      for (const name of variables.keys()) if (methods.has(name)) this.#clashes.add(name);
      if (node.parent?.type === "record_declaration")
        for (const name of parent?.variables.keys() ?? []) this.#clashes.add(name);
    }
  }

  /** The first use of each must be in the function that declares it. */
  classOf(body: Node): Slot {
    return memo(this.#classes, body, () => this.builder.variable(nameOf(body.parent) || "class"));
  }

  localOf(variable: Variable, name: string): Slot {
    return memo(this.#locals, variable, () => this.builder.variable(name));
  }

  /** An object has one set of members, where Java has two. */
  keyOfField(name: string): string {
    return this.#clashes.has(name) ? `#${name}` : name;
  }

  bindThis(body: Node, value: Expression): void {
    const slot = this.builder.alias(thisIn(body), this.builder.variable("this"));
    this.builder.assign(slot, typed(value, this.classOf(body)));
  }

  /** None in a static method, or for the class around a member class. */
  boundThis(body: Node): Expression | undefined {
    return this.builder.lookUp(thisIn(body));
  }

  thisOf(body: Node): Expression {
    return this.boundThis(body) ?? typed(UNKNOWN, this.classOf(body));
  }
}

function thisIn(body: Node): string {
  return `this of ${body.type} ${body.range[0]}`;
}
