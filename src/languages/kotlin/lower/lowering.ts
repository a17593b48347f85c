import { member, UNKNOWN } from "../../../ir/expressions.js";
import type { Builder } from "../../../ir/builder.js";
import type { Expression, Temporary, Variable } from "../../../ir/ir.js";
import type { Node } from "../../../tree-sitter/nodes.js";
import { JvmLowering } from "../../jvm/lowering.js";
import type { Outline } from "../../jvm/outline.js";
import type { KotlinFile } from "../file.js";
import { initialiserOf, kindOf, nameOf } from "../syntax.js";
import { lowerExpression } from "./expressions.js";
import { perform } from "./statements.js";

/** Where an `object` keeps its one instance, also for Java. */
export const INSTANCE = "INSTANCE";

/** What `this`, or a member with nothing before it, may refer to besides the classes around it. */
export interface Receiver {
  label: string;
  value: Expression;
  /** A lambda has one only if its caller passes one. */
  isSure: boolean;
}

/** What the parts of one file's lowering share. The file is a class too, which holds its functions and properties. */
export class Lowering extends JvmLowering {
  readonly file: KotlinFile;
  /** By the function or the lambda that has each. */
  readonly receivers = new Map<Node, Receiver>();
  /** Of the function in hand: its declared result, and where each lambda that is lowered in place leaves its own. */
  exits: { type?: Node; inlined: Map<string, Temporary> } = { inlined: new Map() };
  /** The temporary that takes the value of a statement. */
  readonly #results = new Map<Node, Temporary>();

  constructor(builder: Builder, path: string, outline: Outline, file: KotlinFile) {
    super(builder, path, outline);
    this.file = file;
  }

  expression(node: Node | undefined): Expression {
    return lowerExpression(this, node);
  }

  /** Says that these statements give their value to the result, when they are lowered. */
  yieldTo(result: Temporary | undefined, ...statements: (Node | undefined)[]): void {
    for (const statement of statements) if (result && statement) this.#results.set(statement, result);
  }

  /** A companion's members are static members of its class. */
  override classOf(node: Node): Variable {
    return super.classOf(node.type === "companion_object" ? this.file.blockOf(node) : node);
  }

  override thisOf(owner: Node): Expression {
    if (isStatic(owner)) return this.classOf(owner);
    const isSingle = owner.type === "object_declaration";
    return this.boundThis(owner) ?? (isSingle ? member(this.classOf(owner), INSTANCE) : super.thisOf(owner));
  }

  /** From here on, the name of this declaration is a local variable. */
  bind(declaration: Node, value: Expression | undefined): void {
    const variable = this.builder.alias(localKey(declaration), this.builder.variable(nameOf(declaration)));
    if (value) this.builder.assign(variable, value);
  }

  localOf(declaration: Node): Expression | undefined {
    return this.builder.lookUp(localKey(declaration));
  }

  /** An object has one set of members, where Kotlin has two. */
  keyOf(declaration: Node): string {
    const [name, isProperty] = [nameOf(declaration), (each: Node): boolean => kindOf(each).endsWith("property")];
    const clashes =
      isProperty(declaration) && !this.file.declaredIn(this.file.blockOf(declaration), name).every(isProperty);
    return clashes ? `#${name}` : name;
  }

  /** A variable that inner functions can read. */
  hold(name: string, value: Expression = UNKNOWN): Variable {
    const variable = this.builder.variable(name);
    this.builder.assign(variable, value);
    return variable;
  }

  protected override operand(node: Node | undefined): Expression {
    return lowerExpression(this, node, true);
  }

  protected perform(node: Node): void {
    perform(this, node, this.#results.get(node));
  }

  protected isDefinition(node: Node): boolean {
    const isLambda = node.type === "property_declaration" && initialiserOf(node)?.type === "lambda_literal";
    return isLambda || /^(?:class|function)_declaration$/.test(node.type);
  }

  protected nameOfClass(node: Node): string {
    return nameOf(node);
  }
}

/** Whether its members need no object. */
export function isStatic({ type, parent }: Node): boolean {
  return !parent || type === "companion_object";
}

function localKey({ type, range }: Node): string {
  return `${type} ${range[0]}`;
}
