/** Abstract values: what an expression may be when the program runs. */
import type { Fact } from "../catalog/names.js";
import type { Constant } from "../ir/ir.js";
import type { Activation } from "./activation.js";
import type { Api } from "./apis.js";
import type { Obj } from "./heap.js";
import type { Routine, Site } from "./program.js";

export type Value = Literal | Pattern | Unknown | Flag | Typed | Closure | Obj | Api;

/** A set, which is never changed once it is made. */
export type Values = readonly Value[];

export const NONE: Values = [];

let lastId = 0;

export abstract class AbstractValue {
  declare readonly id: number;
  /** The set that holds this value alone. */
  declare readonly only: Values;
  /** Scratch space for `union`. */
  declare stamp: number;

  // V8 assigns to the fields of many subclasses much faster than it defines them.
  constructor() {
    this.id = ++lastId;
    this.only = [this] as unknown as Values;
    this.stamp = 0;
  }
}

export class Literal extends AbstractValue {
  readonly kind = "literal";
  readonly value: Constant;
  /** Where it was written, if it is an option that shares stdout. */
  readonly origin: Site | undefined;

  constructor(value: Constant, origin?: Site) {
    super();
    this.value = value;
    this.origin = origin;
  }
}

/** A string with `*` for each piece that is not known. */
export class Pattern extends AbstractValue {
  readonly kind = "pattern";
  readonly text: string;

  constructor(text: string) {
    super();
    this.text = text;
  }
}

export class Unknown extends AbstractValue {
  readonly kind = "unknown";
  /** It may be an object of the project's that was handed to code out of sight. */
  readonly mayBeOurs: boolean;
  readonly isFromRequest: boolean;
  readonly truth: boolean | undefined;

  constructor({ mayBeOurs = false, isFromRequest = false, truth }: Partial<Unknown> = {}) {
    super();
    this.mayBeOurs = mayBeOurs;
    this.isFromRequest = isFromRequest;
    this.truth = truth;
  }
}

/** A test of the environment or the command line: whether `input` is set or, with a `word`, is that word. */
export interface InputTest {
  input: string;
  word: string | undefined;
  /** It asks whether an option is on the command line. */
  isFlag: boolean;
}

/** The outcome of a test that the code does not decide, but that is known in a process which serves stdio. */
export class Flag extends AbstractValue {
  readonly kind = "flag";
  /** What its name suggests that it asks. */
  readonly fact: Fact | undefined;
  readonly test: InputTest | undefined;
  readonly isNegated: boolean;

  constructor(fact: Fact | undefined, test: InputTest | undefined, isNegated: boolean) {
    super();
    this.fact = fact;
    this.test = test;
    this.isNegated = isNegated;
  }
}

/** An unknown value whose declared type is a class of the project's. It stands for the objects made of that class. */
export class Typed extends AbstractValue {
  readonly kind = "typed";
  readonly type: Obj;

  constructor(type: Obj) {
    super();
    this.type = type;
  }
}

/** What reading a function from an object or a class does. */
export type Access = "method" | "static" | "class" | "getter";

const NOTHING_GIVEN: readonly Values[] = [];

/** A function, with the variables that it sees. */
export class Closure extends AbstractValue {
  readonly kind = "closure";
  readonly routine: Routine;
  readonly scope: Activation;
  readonly access: Access;
  /** The object that it was read from. */
  readonly self: Value | undefined;
  /** The first arguments, where `bind` or `partial` has given them. */
  given = NOTHING_GIVEN;
  givenNamed: ReadonlyMap<string, Values> | undefined;
  /** The function as it was defined, which all its bound forms share. */
  readonly base: Closure;
  /** What was assigned to members of the function itself. */
  members: Obj | undefined;
  /** By a hash of their arguments. */
  activations: Map<number, Activation> | undefined;
  #forms: Map<unknown, Closure> | undefined;

  constructor(routine: Routine, scope: Activation, access: Access, self?: Value, base?: Closure) {
    super();
    this.routine = routine;
    this.scope = scope;
    this.access = access;
    this.self = self;
    this.base = base ?? this;
  }

  /** The same function with another access or receiver. There is one for each key. */
  form(key: unknown, access: Access, self: Value | undefined): Closure {
    let form = (this.#forms ??= new Map<unknown, Closure>()).get(key);
    if (!form) {
      this.#forms.set(key, (form = new Closure(this.routine, this.scope, access, self, this.base)));
      form.given = this.given;
      form.givenNamed = this.givenNamed;
    }
    return form;
  }

  boundTo(self: Value): Closure {
    return this.form(self, "static", self);
  }
}

export const UNKNOWN = new Unknown({ mayBeOurs: true }).only;
/** A number, a string or other plain data. */
export const DATA = new Unknown().only;
export const TEXT = new Unknown({ truth: true }).only;
export const AMOUNT = new Unknown({ truth: true }).only;
/** The promise or task of a function that gives nothing. */
export const PENDING = new Unknown({ truth: true }).only;
export const FALSY = new Unknown({ truth: false }).only;
/** The outcome of a test of an address, such as `url.startsWith("http")`. */
export const ABOUT_ADDRESS = new Unknown().only;
/** What a handler is given, and plain data that was made from that. */
export const REQUEST = new Unknown({ mayBeOurs: true, isFromRequest: true }).only;
export const REQUEST_DATA = new Unknown({ isFromRequest: true }).only;
/** In a field: the field may not have been set. It never leaves the heap. */
export const ABSENT = new Unknown();

export const [TRUE, FALSE, NULL, UNDEFINED] = [true, false, null, undefined].map(
  (value) => new Literal(value).only,
) as [Values, Values, Values, Values];
export const BOOLEAN: Values = [...TRUE, ...FALSE];

/** Equal values are one object only to keep sets small, so a long-lived process may forget them. */
const MAX_INTERNED = 200_000;
const literals = new Map<Constant, Value>();
const others = new Map<string, Value>();

function intern<Key>(known: Map<Key, Value>, key: Key, value: Value): Values {
  if (known.size > MAX_INTERNED) known.clear();
  known.set(key, value);
  return value.only;
}

export function literal(value: Constant): Values {
  if (typeof value === "boolean") return value ? TRUE : FALSE;
  if (value == null) return value === null ? NULL : UNDEFINED;
  return literals.get(value)?.only ?? intern(literals, value, new Literal(value));
}

/** A string, which may have unknown pieces. */
export function pattern(text: string): Values {
  if (!text.includes("*")) return literal(text);
  const plain = text.replace(/\*(?:\/?\*)+/g, "*");
  return plain === "*" ? DATA : (others.get(plain)?.only ?? intern(others, plain, new Pattern(plain)));
}

export function flag(fact: Fact | undefined, test?: InputTest, isNegated = false): Values {
  if (!fact && !test) return BOOLEAN;
  const key = `${fact}\n${test?.input}\n${test?.word}\n${isNegated}`;
  return others.get(key)?.only ?? intern(others, key, new Flag(fact, test, isNegated));
}

export function isClosure(value: Value): value is Closure {
  return value.kind === "closure";
}

export function isFromRequest(values: Values): boolean {
  return values.includes(REQUEST[0] as Value) || values.includes(REQUEST_DATA[0] as Value);
}

/** What is computed from these values. */
export function dataFrom(...operands: Values[]): Values {
  return operands.some(isFromRequest) ? REQUEST_DATA : DATA;
}

/** The strings, if the values are nothing else. */
export function wordsOf(values: Values): string[] | undefined {
  return values.length > 0 && values.every(isWord) ? values.map(wordOf) : undefined;
}

function isWord(value: Value): value is Literal {
  return value.kind === "literal" && value.value != null;
}

function wordOf({ value }: Literal): string {
  return String(value);
}

/** A string with `*` for what is not known. */
export function textOf(value: Value): string {
  if (value.kind === "pattern") return value.text;
  return isWord(value) ? wordOf(value) : "*";
}
