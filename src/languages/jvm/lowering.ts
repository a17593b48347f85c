/** What Java and Kotlin lower alike. A file is a module, and its top level is the static initialiser of its classes. */
import { FRAMEWORK_START } from "../../catalog/jvm/frameworks.js";
import { COMMAND_LINE, NUMBER_TYPE, OPEN_TYPE } from "../../catalog/jvm/runtime.js";
import type { Builder } from "../../ir/builder.js";
import type { Lowered } from "../../ir/emitter.js";
import { DATA, either, global, member, positional, typed, UNKNOWN } from "../../ir/expressions.js";
import {
  type Argument,
  CONSTRUCTOR,
  type Expression,
  type Parameter,
  PLAIN_TYPES,
  type Variable,
} from "../../ir/ir.js";
import type { Range } from "../../ir/positions.js";
import { TreeLowering } from "../../tree-sitter/lowering.js";
import type { Node } from "../../tree-sitter/nodes.js";
import { memo } from "../../util/collections.js";
import { type Imported, qualified } from "./imports.js";
import type { Kind, Outline, Placed } from "./outline.js";

const HOLDER: Expression = { kind: "module", part: "holder" };

export const REST: Parameter = { name: "arguments", kind: "rest" };
export const TYPES: readonly Kind[] = ["file", "type", "functional"];

export abstract class JvmLowering extends TreeLowering {
  readonly path: string;
  readonly outline: Outline;
  readonly #classes = new Map<Node, Variable>();

  constructor(builder: Builder, path: string, outline: Outline) {
    super(builder);
    this.path = path;
    this.outline = outline;
  }

  protected abstract nameOfClass(node: Node): string;

  /** The first use of each must be in the function that declares it. */
  classOf(node: Node): Variable {
    return memo(this.#classes, node, () => this.builder.variable(this.nameOfClass(node) || "class"));
  }

  bindThis(owner: Node, value: Expression): void {
    const slot = this.builder.alias(thisIn(owner), this.builder.variable("this"));
    this.builder.assign(slot, typed(value, this.classOf(owner)));
  }

  /** None in a static method, or for the class around a member class. */
  boundThis(owner: Node): Expression | undefined {
    return this.builder.lookUp(thisIn(owner));
  }

  thisOf(owner: Node): Expression {
    return this.boundThis(owner) ?? typed(UNKNOWN, this.classOf(owner));
  }

  /** A type of another file or of a library, or one of its members. Naming a type loads it. */
  imported({ module, path }: Imported): Expression {
    const found = this.outline.key === "" ? [] : this.outline.find(module, this.path, TYPES);
    const isMember = found.some(({ kind }) => kind !== "file");
    return path.reduce(member, isMember ? valueOf(found) : { kind: "import", specifier: module, loads: true });
  }

  /** `field` is `System.out` or its kin. A stream that is only the `isReceiver` of a call is handed to nobody. */
  stream(range: Range, field: string, isReceiver: boolean, isPrintedTo = false): Expression {
    const name = field.slice(field.lastIndexOf(".") + 1);
    const owner = this.imported(qualified(field.startsWith("System") ? "java.lang.System" : "java.io.FileDescriptor"));
    // A print is judged by its text. Lowering it as its fix spells it lets the analysis outlive that fix.
    if (name === "out" && isPrintedTo) return member(owner, "err");
    const isTraced = name === "in" || (name === "out" && !isReceiver);
    return isTraced ? this.builder.mention(range, member(owner, name)) : member(owner, name);
  }

  /** Makes each class, after those of them that it extends. */
  createClasses(nodes: readonly Node[], describe: (node: Node) => Omit<Class, "kind" | "name">): void {
    const waiting = new Map(nodes.map((node) => [this.classOf(node) as Expression, node]));
    const create = (node: Node | undefined): void => {
      if (!node || !waiting.delete(this.classOf(node))) return;
      const [type, { bases, annotations }] = [this.classOf(node), describe(node)];
      for (const base of bases) create(waiting.get(base));
      this.builder.assign(type, { kind: "class", name: type.name, bases, annotations });
    };
    nodes.forEach(create);
  }

  /** `this(...)` */
  callOwnConstructor(range: Range, owner: Node, args: Argument[]): void {
    // By its name, a transport's call of its own constructor would look like the start of a server.
    const type = this.builder.temporary();
    this.builder.assign(type, this.classOf(owner));
    this.builder.call(range, member(type, CONSTRUCTOR), args, { receiver: this.thisOf(owner) });
  }

  /** Stands for what a framework does before it loads a file with tools. */
  startFramework(): void {
    this.builder.call(undefined, global(FRAMEWORK_START), []);
  }

  /** Sets the file's value. */
  export(value: Expression): void {
    this.builder.store(HOLDER, "exports", value);
  }

  /** Calls `main` on one of the owners, if the file is the program. The calls stand just past the end of the text. */
  callMain(text: string, owners: readonly ((range: Range) => Expression)[]): void {
    if (owners.length === 0) return;
    const { builder } = this;
    const range = [text.length, text.length + 1] as const;
    const cases = owners.map((owner, index) => ({
      range,
      test: index > 0 ? () => UNKNOWN : undefined,
      lower: () => void builder.call(range, member(owner(range), "main"), positional(global(COMMAND_LINE))),
    }));
    builder.if(-1, () => ({ kind: "module", part: "is-main" }), -1, {
      range,
      lower: () => builder.switch(cases, false),
    });
  }
}

type Class = Extract<Expression, { kind: "class" }>;

/** What these members of other files hold. */
export function valueOf(found: readonly Placed[]): Expression {
  const files = new Map(found.map(({ file, name }) => [file, name]));
  return either([...files].map(([specifier, name]) => member({ kind: "import", specifier, loads: true }, name)));
}

/** For Java's name of a type. None if values of several kinds may have it, as with `Object` or a type variable. */
export function overloadTypeNamed(name: string): string | undefined {
  if (name === "String") return PLAIN_TYPES.string;
  if (/^[bB]oolean$/.test(name)) return PLAIN_TYPES.boolean;
  if (NUMBER_TYPE.test(name)) return PLAIN_TYPES.number;
  return OPEN_TYPE.test(name) ? undefined : name;
}

/** Only conditions are judged by their words, so editing a tool's description changes nothing. */
export function isCondition(annotation: string): boolean {
  return /^(?:Profile|Conditional)/.test(annotation);
}

/** What a reference to a method passes on. How many arguments it gets is not known, so the open end lets any overload fit. */
export function spread(rest: Expression = UNKNOWN): Argument[] {
  return [rest, DATA].map((value) => ({ value, spread: "positional" }));
}

/** Whether no call was lowered where the text starts serving. */
export function hidesStart(text: string, start: RegExp, { module, positions }: Lowered): boolean {
  return ![...text.matchAll(new RegExp(start, "g"))].some(({ index: offset }) => {
    const { code, index } = positions.pointAt(offset);
    return module.functions[code]?.instructions[index]?.kind === "call";
  });
}

function thisIn(owner: Node): string {
  return `this of ${owner.type} ${owner.range[0]}`;
}
