/** Evaluates expressions. */
import { DISTINCTIVE_METHOD } from "../catalog/names.js";
import type { Entry, Expression, UnaryOperator } from "../ir/ir.js";
import { allocate } from "./allocation.js";
import { noteStdinRead } from "./anchors.js";
import { listOf } from "./arguments.js";
import { classOf, withType } from "./classes.js";
import { elementsOf, entriesOf, itemsOf, keysOf, readKey } from "./containers.js";
import { handOver } from "./escapes.js";
import { fallbackOf } from "./fallbacks.js";
import type { Frame } from "./frame.js";
import { contains, equals, isA, isLess, lacksCommand, named, negated } from "./guards.js";
import type { Obj } from "./heap.js";
import { membersIn, ownField } from "./members.js";
import { defaultExportOf, globalNamed, imported, moduleItself } from "./modules.js";
import { concatenated } from "./strings.js";
import {
  ABSENT,
  AMOUNT,
  BOOLEAN,
  Closure,
  dataFrom,
  FALSE,
  FALSY,
  flag,
  Literal,
  literal,
  NONE,
  REQUEST_DATA,
  TEXT,
  UNKNOWN,
  type Value,
  type Values,
  wordsOf,
} from "./values.js";
import { ifSet, union, unionOf, where } from "./sets.js";

export function evaluate(frame: Frame, expression: Expression): Values {
  switch (expression.kind) {
    case "constant":
      return literal(expression.value);
    case "temporary":
      return frame.readTemporary(expression);
    case "variable": {
      const values = frame.readVariable(expression);
      return named(frame, expression, values.length > 0 ? values : UNKNOWN);
    }
    case "member": {
      const objects = evaluate(frame, expression.object);
      const fallback = fallbackOf(frame, expression, objects);
      return named(frame, expression, fallback ?? membersIn(frame, objects, expression.name));
    }
    case "index": {
      const [objects, keys] = [evaluate(frame, expression.object), evaluate(frame, expression.key)];
      const isOwn = expression.object.kind === "variable" && /^(?:this|self)$/.test(expression.object.name);
      return named(frame, expression, readKey(frame, objects, keys, isOwn));
    }
    case "global":
      return named(frame, expression, globalNamed(frame, expression.name));
    case "import":
      return imported(frame, expression.specifier, expression.loads);
    case "module":
      return moduleItself(frame, expression.part);
    case "function":
      return closureOf(frame, expression);
    case "class":
      return classOf(frame, expression).only;
    case "record":
    case "dictionary":
      return recordOf(frame, expression).only;
    case "list":
      return listOf(frame, expression).only;
    case "unary":
      return unary(frame, expression.operator, evaluate(frame, expression.operand));
    case "binary":
      return binary(frame, expression);
    case "text":
      return TEXT;
    case "amount":
      return frame.grain.isExact ? literal(expression.amount) : AMOUNT;
    case "unknown":
      return UNKNOWN;
  }
}

/** Gives streams, and the word that shares them with a child, the place where they are named. */
export function mention(frame: Frame, values: Values): Values {
  const { site, activation } = frame;
  return unionOf(values, (value) => {
    if (value.kind === "literal" && frame.instruction.kind === "assign" && frame.instruction.value.kind === "constant")
      return activation.made(site, () => new Literal(value.value, site)).only;
    const isStream = value.kind === "api" && !value.origin && (value.is("stdout") || value.is("stdin"));
    return (isStream ? value.mentionedAt(site) : value).only;
  });
}

function closureOf(frame: Frame, expression: Extract<Expression, { kind: "function" }>): Values {
  const { activation, solver } = frame;
  const routine = activation.routine.file.routine(expression.code);
  const { isGetter, directive } = routine.code;
  const { only } = activation.made(expression, () => new Closure(routine, activation, isGetter ? "getter" : "method"));
  // A function that never serves is run as another mode would run it.
  if (directive === "serving" || (directive && !solver.plan))
    handOver(frame, only, { role: directive === "serving" ? "request" : "command" });
  return only;
}

function recordOf(frame: Frame, expression: { kind: "record" | "dictionary"; entries: Entry[] }): Obj {
  const record = allocate(frame, expression, expression.kind, expression);
  const fields = new Map<string, Values>();
  for (const entry of expression.entries) {
    const values = evaluate(frame, entry.value);
    if (!entry.key) {
      spreadInto(frame, record, fields, values);
      continue;
    }
    const key = onlyWordOf(frame, entry.key);
    if (key === undefined) frame.add(record.rest, values);
    else fields.set(key, values);
  }
  for (const [key, values] of fields) {
    frame.add(record.field(key), values);
    // A plugin may come back from the user's own configuration, which is out of sight.
    if (values[0]?.kind === "closure" && DISTINCTIVE_METHOD.test(key))
      frame.add(frame.solver.lostWith(key), record.only);
  }
  return record;
}

function onlyWordOf(frame: Frame, expression: Expression): string | undefined {
  if (expression.kind === "constant" && typeof expression.value === "string") return expression.value;
  const words = wordsOf(evaluate(frame, expression));
  return words?.length === 1 ? words[0] : undefined;
}

/** A field that the source may lack leaves what came before it in place. */
function spreadInto(frame: Frame, record: Obj, fields: Map<string, Values>, sources: Values): void {
  const objects = sources.filter((source) => source.kind === "object");
  const foreign = sources.filter(
    (source) => source.kind !== "object" && source.kind !== "literal" && source.only !== FALSY,
  );
  const hidden = union(
    foreign,
    unionOf(objects, (object) => (object.shape === "instance" ? NONE : frame.read(object.parents))),
  );
  const keys = new Set(objects.flatMap((object) => entriesOf(frame, object).map(([key]) => key)));
  for (const key of new Set([...keys, ...(hidden.length > 0 ? fields.keys() : [])])) {
    const own = unionOf(sources, (source) => {
      const values = source.kind === "object" ? ownField(frame, source, key) : NONE;
      return values.length > 0 ? values : ABSENT.only;
    });
    const before = union(fields.get(key) ?? ABSENT.only, membersIn(frame, hidden, key));
    const set = ifSet(own);
    fields.set(key, set === own ? own : union(set, before));
  }
  frame.add(record.parents, hidden);
  for (const object of objects) frame.add(record.rest, frame.read(object.rest));
}

function unary(frame: Frame, operator: UnaryOperator, values: Values): Values {
  const truthOf = (value: Value): boolean | undefined =>
    frame.solver.assumptions.truthOf(value, frame.program.semantics);
  switch (operator) {
    case "not":
      return negated(frame, values);
    case "truthy":
      return where(values, (value) => truthOf(value) !== false);
    case "falsy":
      return unionOf(values, (value) => (truthOf(value) ? NONE : value.kind === "literal" ? value.only : FALSY));
    case "present":
      return where(values, (value) => value.kind !== "literal" || value.value != null);
    case "defined":
      return where(values, (value) => value.kind !== "literal" || value.value !== undefined);
    case "is-absent":
    case "is-undefined":
      return unionOf(values, (value) => {
        if (value.kind === "literal")
          return literal(value.value === undefined || (operator === "is-absent" && value.value === null));
        const mayBeNothing = operator === "is-absent" || frame.program.semantics.hasUndefined;
        if (value.kind === "flag" && mayBeNothing && /^(?:subcommand|terminal)$/.test(value.fact ?? ""))
          return flag(value.fact, undefined, !value.isNegated);
        // Where there is no `undefined`, only an argument that a library passes may have been left out.
        const mayBeLeftOut =
          value.kind === "unknown" ? value.mayBeOurs : value.kind === "api" && value.input === "argv";
        if (operator === "is-undefined" && !frame.program.semantics.hasUndefined && !mayBeLeftOut) return FALSE;
        if (value.kind === "object" || truthOf(value)) return FALSE;
        return (operator === "is-absent" && lacksCommand(frame, value)) || BOOLEAN;
      });
    case "typeof":
      return unionOf(values, (value) => (frame.grain.isExact && isPresentApi(value) ? PRESENT_TYPES : typeOf(value)));
    case "element":
      for (const value of values) if (value.kind === "api" && value.is("stdin")) noteStdinRead(frame, value);
      if (values.some((value) => value.kind === "api" && value.is("stdin"))) return REQUEST_DATA;
      return itemsOf(frame, values);
    case "key":
      return keysOf(frame, values);
    case "default":
      return unionOf(values, (value) => defaultExportOf(frame, value));
    case "entered":
      return unionOf(values, (value) => (isGenerated(value) ? elementsOf(frame, value.only) : value.only));
  }
}

function isGenerated(value: Value): boolean {
  return value.kind === "object" && value.shape === "list" && value.creator?.routine.code.isGenerator === true;
}

/** A module or a global of the runtime's. Most that a package asks about are objects. */
function isPresentApi(value: Value): boolean {
  return value.kind === "api" && value.isObject && !value.isComputed;
}

const PRESENT_TYPES: Values = [...literal("object"), ...literal("function")];

function typeOf(value: Value): Values {
  if (value.kind === "literal") return literal(typeof value.value);
  if (value.kind === "closure") return literal("function");
  if (value.only === AMOUNT) return literal("number");
  if (value.kind !== "object") return value.only === TEXT ? literal("string") : dataFrom(value.only);
  return literal(value.shape === "class" || value.shape === "resolver" ? "function" : "object");
}

function binary(frame: Frame, expression: Extract<Expression, { kind: "binary" }>): Values {
  const { operator, left, right } = expression;
  const first = evaluate(frame, left);
  if (operator === "typed") return withType(frame, first, right);
  const second = evaluate(frame, right);
  switch (operator) {
    case "equals":
      return equals(frame, { expression: left, values: first }, { expression: right, values: second });
    case "contains":
      return contains(frame, { expression: left, values: first }, { expression: right, values: second });
    case "is-a":
      return isA(frame, first, right, second);
    case "concat":
      return concatenated(first, second);
    case "either":
      return union(first, second);
    case "less":
      return isLess(first, second);
    case "other":
      return dataFrom(first, second);
  }
}
