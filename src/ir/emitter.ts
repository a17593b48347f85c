import { UNDEFINED, word } from "./expressions.js";
import { interned } from "./interning.js";
import type {
  Argument,
  Call,
  Code,
  Directive,
  Export,
  Expression,
  Instruction,
  Load,
  Module,
  Parameter,
  Temporary,
  Variable,
} from "./ir.js";
import { Positions, type Range } from "./positions.js";

/** A module, and where its parts stand in the text. */
export interface Lowered {
  module: Module;
  positions: Positions;
}

export type FunctionTraits = Partial<Pick<Code, "name" | "isAsync" | "isGenerator" | "isGetter" | "annotations">>;

/** A place that jumps lead to, which may not be emitted yet. */
export interface Label {
  jumps: { target: number }[];
}

/** Where `break` and `continue` lead. */
export interface Breakable {
  name: string | undefined;
  end: Label;
  next: Label | undefined;
}

interface Binding {
  name: string;
  meaning: Expression;
  /** Among those of all open scopes. */
  index: number;
  hides: Binding | undefined;
}

/** A function that is being lowered. */
interface Draft {
  code: Code;
  id: number;
  variables: number;
  temporaries: number;
  breakables: Breakable[];
  isForEach: boolean;
}

/** Emits the functions of one module: their scopes and their straight-line instructions. `Builder` adds control flow. */
export class Emitter {
  readonly positions = new Positions();
  readonly exports = new Map<string, Export>();
  readonly reexports: string[] = [];
  protected draft: Draft;
  protected readonly directives: ReadonlyMap<number, Directive>;
  readonly #functions: Code[] = [];
  /** What each name means here. */
  readonly #bindings = new Map<string, Binding | undefined>();
  /** Those of the open scopes, and where in this list the innermost begins. */
  readonly #bound: Binding[] = [];
  #scopeStart = 0;
  /** It applies to the functions that are defined next. */
  #directive: Directive | undefined;

  constructor(directives: ReadonlyMap<number, Directive>) {
    this.directives = directives;
    this.draft = this.#begin(0, 0, {}, []);
  }

  finish(): Lowered {
    this.#end();
    const { exports, reexports, positions } = this;
    return { module: { functions: this.#functions, exports, reexports }, positions };
  }

  /** The index of the next instruction. */
  get here(): number {
    return this.draft.code.instructions.length;
  }

  get isTopLevel(): boolean {
    return this.draft.code.level === 0;
  }

  emit<Emitted extends Instruction>(instruction: Emitted): Emitted {
    this.draft.code.instructions.push(instruction);
    return instruction;
  }

  /** Says that the text in the range runs when the next instruction does. */
  locate(range: Range): void {
    this.positions.add(range, this.draft.id, this.here);
  }

  inScope<Result>(lower: () => Result): Result {
    const outer = this.#scopeStart;
    const start = (this.#scopeStart = this.#bound.length);
    const result = lower();
    while (this.#bound.length > start) {
      const { name, hides } = this.#bound.pop() as Binding;
      this.#bindings.set(name, hides);
    }
    this.#scopeStart = outer;
    return result;
  }

  /** A variable that no name leads to. Unlike a temporary, inner functions can read it. */
  variable(name: string): Variable {
    return { kind: "variable", name: interned(name), level: this.draft.code.level, slot: this.draft.variables++ };
  }

  /** Declaring a name again in one scope gives the same variable. */
  declare(name: string): Variable {
    const known = this.#bindings.get(name);
    const isHere = known !== undefined && known.index >= this.#scopeStart;
    return isHere && known.meaning.kind === "variable" ? known.meaning : this.alias(name, this.variable(name));
  }

  /** Lets a name stand for an expression. */
  alias<Meaning extends Expression>(name: string, meaning: Meaning): Meaning {
    const binding = { name, meaning, index: this.#bound.length, hides: this.#bindings.get(name) };
    this.#bound.push(binding);
    this.#bindings.set(name, binding);
    return meaning;
  }

  lookUp(name: string): Expression | undefined {
    return this.#bindings.get(name)?.meaning;
  }

  temporary(call?: number, name?: string): Temporary {
    return { kind: "temporary", slot: this.draft.temporaries++, call, name };
  }

  assign(target: Variable | Temporary, value: Expression): void {
    this.emit({ kind: "assign", target, value, isMention: false });
  }

  /** Evaluates the expression once, for several uses. */
  keep(value: Expression): Expression {
    if (value.kind === "temporary" || value.kind === "variable" || value.kind === "constant") return value;
    const target = this.temporary();
    this.assign(target, value);
    return target;
  }

  /** Gives an expression an instruction of its own, so that its value can be traced back to this range. */
  mention(range: Range, value: Expression): Expression {
    const target = this.temporary();
    this.locate(range);
    this.emit({ kind: "assign", target, value, isMention: true });
    return target;
  }

  store(object: Expression, key: Expression | string, value: Expression, isDefinition = false): void {
    const name: Expression = typeof key === "string" ? word(key) : key;
    this.emit({ kind: "store", object, key: name, value, isDefinition });
  }

  call(
    range: Range | undefined,
    callee: Expression,
    args: Argument[],
    { receiver, form = "plain", isAwaited = false }: Partial<Pick<Call, "receiver" | "form" | "isAwaited">> = {},
  ): Temporary {
    const result = this.temporary(this.here);
    const { isForEach } = this.draft;
    if (range) this.locate(range);
    this.emit({ kind: "call", result: result.slot, callee, arguments: args, receiver, form, isAwaited, isForEach });
    return result;
  }

  load(specifier: string, form: Load["form"], member?: string, { slot } = this.temporary()): Load {
    return this.emit({ kind: "load", result: slot, specifier, member, form, ifHoisted: undefined });
  }

  /** Runs a module, and gives it or one of its members. */
  loaded(specifier: string, member?: string): Temporary {
    const result = this.temporary();
    this.load(specifier, "plain", member, result);
    return result;
  }

  /** `body` is given the temporaries that hold the arguments. */
  function(
    range: Range,
    traits: FunctionTraits,
    parameters: Parameter[],
    body: (args: Temporary[]) => void,
  ): Expression {
    const outer = this.draft;
    const directive = this.#directive;
    const draft = (this.draft = this.#begin(range[0], outer.code.level + 1, traits, parameters));
    draft.code.directive = this.directives.get(range[0]) ?? directive;
    this.#directive = undefined;
    this.locate(range);
    this.inScope(() => body(parameters.map(() => this.temporary())));
    this.#end();
    this.draft = outer;
    this.#directive = directive;
    return { kind: "function", code: draft.id };
  }

  /** Lowers what defines a function or a class. A directive before it applies to the functions in it. */
  definition<Result>(start: number, lower: () => Result): Result {
    const outer = this.#directive;
    this.#directive = this.directives.get(start) ?? outer;
    const result = lower();
    this.#directive = outer;
    return result;
  }

  #end(): void {
    const { code } = this.draft;
    // This copy has no room to spare, as a list that was pushed to has.
    code.instructions = code.instructions.toSpliced(this.here, 0, { kind: "return", value: UNDEFINED });
  }

  #begin(start: number, level: number, traits: FunctionTraits, parameters: Parameter[]): Draft {
    const { name, isAsync = false, isGenerator = false, isGetter = false, annotations = [] } = traits;
    const code: Code = {
      name,
      level,
      parameters,
      instructions: [],
      isAsync,
      isGenerator,
      isGetter,
      annotations,
      directive: undefined,
    };
    this.positions.starts.push(start);
    const id = this.#functions.push(code) - 1;
    return { code, id, variables: 0, temporaries: 0, breakables: [], isForEach: false };
  }
}
