import type { Argument, BinaryOperator, Constant, Expression, Parameter, UnaryOperator } from "./ir.js";
import { interned } from "./interning.js";

export const UNKNOWN: Expression = { kind: "unknown" };
export const TEXT: Expression = { kind: "text" };
export const UNDEFINED: Expression = { kind: "constant", value: undefined };
/** A number, a character or other plain data. */
export const DATA: Expression = binary("other", UNDEFINED, UNDEFINED);

export const THIS: Parameter = { name: "this", kind: "this" };

const MAX_WORD_LENGTH = 200;
/** A command line keeps its spaces, for the sake of the script that it names. */
const SCRIPT = /\w\.[cm]?[jt]s(?:["'\s]|$)/;
/** So does the part of one that ends where a path is put in. */
const PRELOAD = /(?:^| )(?:-r|--import|--require)[ =]["']?$/;

/** And a header before a framed message, which is no prose. */
export const MESSAGE_HEADER = /^content-(?:length|type):/i;

/** Descriptors, positions, exit codes and log levels lie below this. */
const MIN_AMOUNT = 100;

/** Prose becomes `text` and a large number an `amount`, so that editing a message or a limit changes nothing. */
export function constant(value: Constant): Expression {
  if (typeof value === "number" && value >= MIN_AMOUNT) return { kind: "amount", amount: value };
  if (typeof value !== "string") return { kind: "constant", value };
  const isProse =
    value.length > MAX_WORD_LENGTH ||
    (/\s/.test(value) && /\S/.test(value) && ![SCRIPT, PRELOAD, MESSAGE_HEADER].some((kept) => kept.test(value)));
  return isProse ? TEXT : word(value);
}

/** A string that is kept whatever it looks like, as a key is. */
export function word(value: string): Expression {
  return { kind: "constant", value: interned(value) };
}

export function global(name: string): Expression {
  return { kind: "global", name: interned(name) };
}

export function member(object: Expression, name: string): Expression {
  return { kind: "member", object, name: interned(name) };
}

export function unary(operator: UnaryOperator, operand: Expression): Expression {
  return { kind: "unary", operator, operand };
}

export function binary(operator: BinaryOperator, left: Expression, right: Expression): Expression {
  return { kind: "binary", operator, left, right };
}

/** Any one of the values. With none, it is unknown. */
export function either(values: readonly Expression[]): Expression {
  return values.length === 0 ? UNKNOWN : values.reduce((left, right) => binary("either", left, right));
}

/** `left < right` and its kin. None for any other operator. */
export function ordered(operator: string, left: Expression, right: Expression): Expression | undefined {
  if (operator === "<" || operator === ">")
    return operator === "<" ? binary("less", left, right) : binary("less", right, left);
  const opposite = operator === "<=" ? ">" : operator === ">=" ? "<" : undefined;
  return opposite && unary("not", ordered(opposite, left, right) as Expression);
}

export function list(values: readonly Expression[]): Expression {
  return { kind: "list", items: positional(...values) };
}

export function positional(...values: Expression[]): Argument[] {
  return values.map((value) => ({ value }));
}

/** The pieces of a template, one after the other. */
export function concat(pieces: readonly Expression[]): Expression {
  const [first = constant(""), ...rest] = pieces;
  return rest.reduce((left, right) => binary("concat", left, right), first);
}

/** With no type, the value itself. */
export function typed(value: Expression, type: Expression | undefined): Expression {
  return type ? binary("typed", value, type) : value;
}
