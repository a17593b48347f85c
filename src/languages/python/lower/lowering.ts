import { BUILTIN_NAMES } from "../../../catalog/python/library.js";
import type { Builder } from "../../../ir/builder.js";
import { global, member } from "../../../ir/expressions.js";
import { CALL, CONSTRUCTOR, type Expression, MISSING_MEMBER, type Variable } from "../../../ir/ir.js";
import type { Node, SyntaxTree } from "../../../tree-sitter/nodes.js";
import { isInPackage } from "../installation.js";
import { type Bindings, bindingsIn } from "./bindings.js";

export const SYS: Expression = { kind: "import", specifier: "sys", loads: false };

const SPECIAL_MEMBERS: ReadonlyMap<string, string> = new Map([
  ["__init__", CONSTRUCTOR],
  ["__call__", CALL],
  ["__getattr__", MISSING_MEMBER],
]);

export function memberName(name: string): string {
  return SPECIAL_MEMBERS.get(name) ?? name;
}

export interface Class {
  type: Variable;
  /** What `super()` looks in. */
  bases: Expression;
  /** What its body has bound so far. */
  names: Set<string>;
  /** Its annotated fields, in order. */
  fields: string[];
}

/** Where the code that is being lowered stands. */
export interface Place {
  /** Directly in the body of this class. */
  inClass?: Class;
  /** In a method of the class, or in a function inside one. */
  method?: { owner: Class; self: Expression };
  /** In a function that is declared to return this class. */
  returns?: Expression;
}

/** What the parts of one file's lowering share: its names, and the place that it has come to. */
export class Lowering {
  readonly builder: Builder;
  /** The file is a package's, in which no rule looks for prints. */
  readonly isInstalled: boolean;
  readonly globals = new Map<string, Variable>();
  place: Place = {};
  readonly #file: string;
  readonly #bindings: Bindings;
  /** The builtins that the module binds anew further down. Until then, as in `original = print`, they are the builtins. */
  readonly #stillBuiltin: Set<string>;

  constructor(builder: Builder, file: string, { root, nodes }: SyntaxTree) {
    this.builder = builder;
    this.isInstalled = isInPackage(file);
    this.#file = file;
    const { names, outer } = (this.#bindings = bindingsIn(nodes));
    const shared = [...outer.values()]
      .flat()
      .flatMap(({ type, children }) => (type === "global_statement" ? children : []));
    for (const name of ["__name__", ...(names.get(root) ?? []), ...shared.map(({ text }) => text)])
      this.globals.set(name, builder.declare(name));
    this.#stillBuiltin = new Set([...this.globals.keys()].filter((name) => BUILTIN_NAMES.test(name)));
  }

  isGenerator(definition: Node): boolean {
    return this.#bindings.generators.has(definition);
  }

  declareLocals(definition: Node): void {
    const outer = new Set<string>();
    for (const { type, children } of this.#bindings.outer.get(definition) ?? []) {
      for (const { text } of children) {
        outer.add(text);
        if (type === "global_statement") this.builder.alias(text, this.globals.get(text) as Variable);
      }
    }
    for (const name of this.#bindings.names.get(definition) ?? []) if (!outer.has(name)) this.builder.declare(name);
  }

  at<Result>(place: Place, lower: () => Result): Result {
    const outer = this.place;
    this.place = place;
    const result = lower();
    this.place = outer;
    return result;
  }

  read(name: string): Expression {
    const { inClass } = this.place;
    if (inClass?.names.has(name)) return member(inClass.type, memberName(name));
    if (name === "__file__") return { kind: "constant", value: this.#file };
    const meaning = this.builder.lookUp(name);
    const isEarly = this.builder.isTopLevel && this.#stillBuiltin.has(name) && meaning === this.globals.get(name);
    return meaning && !isEarly ? meaning : name === "sys" ? SYS : global(name);
  }

  assign(name: string, value: Expression): void {
    const { builder } = this;
    const { inClass } = this.place;
    if (inClass) {
      inClass.names.add(name);
      return builder.store(inClass.type, memberName(name), value, true);
    }
    const variable = builder.lookUp(name);
    if (variable === this.globals.get(name)) this.#stillBuiltin.delete(name);
    builder.assign(variable?.kind === "variable" ? variable : builder.declare(name), value);
  }
}
