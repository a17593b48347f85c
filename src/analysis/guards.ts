/** Decides comparisons. Where values do not, it asks what the names say about the transport and the command line. */
import { SAME_WORD } from "../catalog/collections.js";
import * as names from "../catalog/names.js";
import type { Expression, Semantics } from "../ir/ir.js";
import type { Api } from "./apis.js";
import { testOf } from "./assumptions.js";
import { elementsOf, keysOf } from "./containers.js";
import type { Frame } from "./frame.js";
import type { Obj } from "./heap.js";
import { lineageOf } from "./members.js";
import { isScriptPath } from "./strings.js";
import { switchFor } from "./switches.js";
import { isKeptByLibrary, isNeverThrown } from "./thrown.js";
import {
  ABOUT_ADDRESS,
  AMOUNT,
  BOOLEAN,
  dataFrom,
  FALSE,
  flag,
  isFromRequest,
  literal,
  NULL,
  REQUEST_DATA,
  TEXT,
  textOf,
  TRUE,
  UNDEFINED,
  type Value,
  type Values,
  wordsOf,
} from "./values.js";
import { unionOf, USUAL, where } from "./sets.js";

/** One side of a comparison. */
export interface Operand {
  expression: Expression;
  values: Values;
}

/** With more pairs than this, a comparison is not tried pair by pair. */
const MAX_PAIRS = 256;
const LOOKUP = /^(?:get|getenv|getProperty|getBoolean|getOrDefault)$/;

/** What the code calls a value: `transport` for `config.transport.toLowerCase()`, and `MODE` for `getenv("MODE")`. */
export function nameOf(frame: Frame, expression: Expression): string {
  switch (expression.kind) {
    case "variable":
    case "global":
      return expression.name;
    case "member":
      return expression.name === "value" ? nameOf(frame, expression.object) : expression.name;
    case "index":
      return expression.key.kind === "constant" && typeof expression.key.value === "string" ? expression.key.value : "";
    case "unary":
      return expression.operator === "default" ? "" : nameOf(frame, expression.operand);
    case "binary":
      return expression.operator === "typed" ? nameOf(frame, expression.left) : "";
    case "temporary": {
      const call = frame.activation.routine.code.instructions[expression.call ?? -1];
      if (call?.kind !== "call") return expression.name ?? "";
      const [name, key] = [nameOf(frame, call.callee), call.arguments[0]?.value];
      if (LOOKUP.test(name) && key?.kind === "constant") return String(key.value);
      const isSame = call.callee.kind === "member" && (SAME_WORD.test(name) || name === "slice");
      return isSame && call.callee.kind === "member" ? nameOf(frame, call.callee.object) : name;
    }
    default:
      return "";
  }
}

export function negated({ solver, program }: Frame, values: Values): Values {
  return unionOf(values, (value) => {
    if (value.kind === "flag") return flag(value.fact, value.test, !value.isNegated);
    if (value.kind === "api" && value.input) return flag(undefined, testOf(value), true);
    const truth = solver.assumptions.truthOf(value, program.semantics);
    return truth !== undefined ? literal(!truth) : value.kind === "unknown" ? value.only : BOOLEAN;
  });
}

/** `args.command is None` in a helper asks for the run with no command, which is taken to be another mode. */
export function lacksCommand({ solver, activation }: Frame, value: Value): Values | undefined {
  if (!solver.plan || activation.way?.leadsToAnchor || !isInput(value) || value.input !== "argv") return undefined;
  return names.COMMAND_NAME.test(names.snakeCase(value.name)) ? flag("command") : undefined;
}

/** It is asked at nearly every instruction, and V8 finds a name in an object sooner than in a large map. */
const factsByName = Object.create(null) as Record<string, ReturnType<typeof factOfName>>;

function factOfName(name: string): names.Fact | "option" | "none" {
  const words = names.snakeCase(name);
  return names.FLAG_FACTS.find(([test]) => test.test(words))?.[1] ?? (names.OPTION_FACTS.has(name) ? "option" : "none");
}

/** The values of a variable, a member or a call, or the flag that its name says it is. */
export function named(frame: Frame, expression: Expression, values: Values): Values {
  const first = values[0];
  if (first === undefined || first.kind === "object" || first.kind === "closure") return values;
  const name =
    expression.kind === "variable" || expression.kind === "member" ? expression.name : nameOf(frame, expression);
  if (frame.solver.switches.size > 0 && expression.kind === "member" && isOpenQuestion(values)) {
    const isOn = switchFor(frame, snakeNameOf(frame, expression.object), names.snakeCase(name));
    if (isOn !== undefined) return literal(isOn);
  }
  const found = (factsByName[name] ??= factOfName(name));
  return found === "none" ? values : asFlag(frame, expression, values, name, found);
}

function asFlag(
  frame: Frame,
  expression: Expression,
  values: Values,
  name: string,
  found: names.Fact | "option",
): Values {
  if (!isOpenQuestion(values) || isAboutAddress(frame, expression, values)) return values;
  // `server.run_stdio_async` is a method.
  if (values.some((value) => value.kind === "api" && frame.program.apis.behavioursOf(value, value.name).length > 0))
    return values;

  const input = values.find(isInput);
  const owner =
    expression.kind === "member" || expression.kind === "index" ? snakeNameOf(frame, expression.object) : "";
  const isOption = input?.input === "argv" || (frame.activation.runsAtStart && names.OPTIONS_NAME.test(owner));
  const fact = found === "option" ? (isOption ? names.OPTION_FACTS.get(name) : undefined) : found;
  if (fact === "main") return literal(frame.activation.top.isMain);
  if (fact === "subcommand" && frame.solver.plan?.isAboveDefault(frame.activation.routine)) return TEXT;
  if (fact && names.NEGATIVE_FLAG.test(names.snakeCase(name))) return flag(fact, undefined, true);
  return fact ? flag(fact, input && testOf(input)) : values;
}

/** Whether the values are plain, leave the truth open, and owe nothing to a request. */
function isOpenQuestion(values: Values): boolean {
  let [mayBeTrue, mayBeFalse] = [false, false];
  for (const value of values) {
    const isPlain = value.kind === "unknown" ? !value.isFromRequest : value.kind === "api" && isComputed(value);
    if (!isPlain && value.kind !== "literal" && value.kind !== "flag") return false;
    const truth = value.kind === "literal" ? Boolean(value.value) : value.kind === "unknown" ? value.truth : undefined;
    mayBeTrue ||= truth !== false;
    mayBeFalse ||= truth !== true;
  }
  return mayBeTrue && mayBeFalse && !values.every((value) => value.kind === "flag" && value.fact !== undefined);
}

/** An input, or what a call gave. A library's own `stdio_server` is no flag, whatever its name. */
function isComputed(api: Api): boolean {
  return !api.isObject && (api.input !== undefined || api.path.includes("("));
}

function isAboutAddress(frame: Frame, expression: Expression, values: Values): boolean {
  const call =
    expression.kind === "temporary" ? frame.activation.routine.code.instructions[expression.call ?? -1] : undefined;
  const argument = call?.kind === "call" ? call.arguments[0]?.value : undefined;
  return (
    values.includes(ABOUT_ADDRESS[0] as Value) || (!!argument && names.ADDRESS_NAME.test(snakeNameOf(frame, argument)))
  );
}

function isInput(value: Value): value is Api {
  return value.kind === "api" && value.input !== undefined;
}

/** `transport.type` is `transport_type`. */
function snakeNameOf(frame: Frame, expression: Expression): string {
  const name = names.snakeCase(nameOf(frame, expression));
  return name === "type" && expression.kind === "member" ? `${snakeNameOf(frame, expression.object)}_type` : name;
}

export function equals(frame: Frame, left: Operand, right: Operand): Values {
  const isSmall = left.values.length * right.values.length <= MAX_PAIRS;
  const known = isSmall ? unionOf(left.values, (a) => unionOf(right.values, (b) => sameness(frame, a, b))) : BOOLEAN;
  if (known.length === 1) return known;
  if (isFromRequest(left.values) || isFromRequest(right.values)) return REQUEST_DATA;
  const isWordOnLeft = wordOf(frame, right) === undefined;
  const [subject, word] = isWordOnLeft ? [right, wordOf(frame, left)] : [left, wordOf(frame, right)];
  return word === undefined ? BOOLEAN : compared(frame, subject, word);
}

function sameness({ solver, program }: Frame, a: Value, b: Value): Values {
  // A conversion such as `String(flag)` leaves its value as it was.
  if (a.kind === "literal" && b.kind === "literal")
    return typeof a.value !== typeof b.value && String(a.value) === String(b.value)
      ? BOOLEAN
      : literal(a.value === b.value);
  const [constant, other] = a.kind === "literal" ? [a, b] : [b, a];
  if (constant.kind === "literal") {
    const file = isScriptPath(other) ? String(constant.value).replace(/^file:\/*(?=\/)/, "") : "";
    if (solver.modules.has(file)) return literal(solver.modules.get(file)?.isMain);
    const isThing =
      other.kind === "closure" || other.only === AMOUNT || (other.kind === "object" && other.shape !== "instance");
    const isPresent = other.kind === "object" || other.kind === "pattern" || (other.kind === "api" && other.isObject);
    return isThing || ((isPresent || other.only === TEXT) && constant.value == null) ? FALSE : BOOLEAN;
  }
  return isSingle(a, program.semantics) && isSingle(b, program.semantics) ? literal(a === b) : BOOLEAN;
}

/** Each constant of a Java enum is one object, as is a class. */
function isSingle(value: Value, { hasOverloads }: Semantics): boolean {
  return value.kind === "object" && (value.shape === "class" || (hasOverloads && !!value.creator?.routine.isTopLevel));
}

/** A string or a boolean, or the name of a constant that stands for a transport. */
function wordOf(frame: Frame, { expression, values }: Operand): string | undefined {
  const [word, other] = wordsOf(values) ?? [];
  if (word !== undefined && other === undefined) return word;
  const name =
    expression.kind === "temporary" ? "" : (names.TRANSPORT_CONSTANT.exec(nameOf(frame, expression))?.[1] ?? "");
  return names.STDIO_VALUE.test(name) || names.HTTP_VALUE.test(name) ? name : undefined;
}

function compared(frame: Frame, subject: Operand, word: string): Values {
  const { expression, values } = subject;
  const flags = values.filter((value) => value.kind === "flag");
  if (flags.length > 0 && names.YES_VALUE.test(word)) return flags;
  if (flags.length > 0 && names.NO_VALUE.test(word)) return negated(frame, flags);
  if (expression.kind === "unary" && expression.operator === "typeof")
    return names.BROWSER_GLOBAL.test(nameOf(frame, expression))
      ? flag("http", undefined, word === "undefined")
      : BOOLEAN;

  const inputs = values.filter(isInput);
  // With no word on its command line, a program of several commands runs none of them.
  if (frame.solver.plan?.needsCommand && inputs.some(({ path }) => names.NO_ARGUMENTS.test(`${path} ${word}`)))
    return FALSE;
  const test = inputs.length === 1 ? testOf(inputs[0] as Api, word) : undefined;
  const [fact, isNegated = false] = factOfWord(frame, subject, word) ?? [];
  if (fact) return flag(fact, isNegated ? undefined : test, isNegated);
  if (names.ADDRESS_NAME.test(snakeNameOf(frame, expression))) return ABOUT_ADDRESS;
  return unionOf(values, (value) => {
    if (value.kind === "literal") return literal(String(value.value) === word);
    return isInput(value) ? flag(undefined, testOf(value, word)) : BOOLEAN;
  });
}

function factOfWord(frame: Frame, { expression, values }: Operand, word: string): [names.Fact, boolean?] | undefined {
  const own = snakeNameOf(frame, expression);
  const known = [own, ...values.filter(isInput).map(({ name }) => names.snakeCase(name))];
  const isCalled = (test: RegExp): boolean => known.some((name) => test.test(name));
  if (names.STDIO_VALUE.test(word)) return own === "arg" ? undefined : ["stdio"];
  if (names.HELP_FLAG.test(word)) return ["help"];
  if (isCalled(names.TEST_MODE_NAME)) return word === "test" ? ["test"] : undefined;

  const isArgument = expression.kind === "index" && names.ARGUMENTS_NAME.test(snakeNameOf(frame, expression.object));
  const isWord = (value: Value): boolean => isInput(value) && value.input === "argv" && /^\d+$/.test(value.name);
  const isVague = values.some((value) => value.kind === "unknown" || value.kind === "api");
  const isAtStart =
    values.some((value) => isInput(value) && value.input === "argv") || (isVague && frame.activation.runsAtStart);
  const isSubcommand = values.some((value) => value.kind === "flag" && value.fact === "subcommand");
  const isCommand = isSubcommand || values.some(isWord) || (isAtStart && (isArgument || names.COMMAND_NAME.test(own)));
  if (names.HTTP_VALUE.test(word) && (isCommand || (isCalled(names.TRANSPORT_NAME) && !isBackend(values))))
    return ["http"];
  if (isCalled(names.MODE_NAME) && /^(?:cli|mcp)$/i.test(word)) return ["terminal", /mcp/i.test(word)];
  const isFromCommandLine = isCommand || values.some((value) => isInput(value) && value.input === "argv");
  if (isFromCommandLine && names.MCP_COMMAND.test(word)) return ["command", true];
  return isCommand && !names.SERVING_COMMAND.test(word) ? ["command"] : undefined;
}

/** A mode that is `"http"` or `"sqlite"` says where the data comes from, not how it is served. */
function isBackend(values: Values): boolean {
  const words = values.map(textOf);
  return words.some((word) => names.BACKEND_VALUE.test(word)) && !words.some((word) => names.STDIO_VALUE.test(word));
}

export function contains(frame: Frame, list: Operand, item: Operand): Values {
  if (isFromRequest(list.values) || isFromRequest(item.values)) return REQUEST_DATA;
  const positions = frame.grain.isExact ? positionsIn(frame, list.values, item.values) : undefined;
  if (positions) return unionOf(positions, (position) => literal(position.only !== literal(-1)));
  const word = wordOf(frame, item);
  const isList = (value: Value): boolean => value.kind === "object" && value.shape === "list";
  const choices = list.values.every(isList)
    ? wordsOf(where(elementsOf(frame, list.values), ({ only }) => only !== UNDEFINED && only !== NULL))
    : commandsIn(frame, list.values, item.values);
  if (choices && !wordsOf(item.values)) {
    // A list of all transports checks what the user typed, and a wrong word often falls back to stdio.
    const isValidation = [names.STDIO_VALUE, names.HTTP_VALUE].every((kind) =>
      choices.some((choice) => kind.test(choice)),
    );
    const stdio = choices.filter((choice) => names.STDIO_VALUE.test(choice) || names.MCP_COMMAND.test(choice));
    return isValidation ? BOOLEAN : isOneOf(frame, item, stdio.length > 0 ? stdio : choices);
  }
  if (choices) return item.values.some((value) => choices.includes(textOf(value))) ? BOOLEAN : FALSE;

  const argv = list.values.find((value) => isInput(value) && value.input === "argv");
  const isArguments =
    argv ?? (frame.activation.runsAtStart && names.ARGUMENTS_NAME.test(snakeNameOf(frame, list.expression)));
  if (word === undefined || !/\w/.test(word) || !(isArguments || names.HELP_FLAG.test(word))) return BOOLEAN;
  const test = argv ? { input: `argument ${word}`, word: undefined, isFlag: true } : undefined;
  if (names.HELP_FLAG.test(word)) return flag("help", test);
  if (names.STDIO_VALUE.test(word)) return flag("stdio", test);
  if (names.MCP_COMMAND.test(word)) return flag("command", undefined, true);
  return flag(names.HTTP_VALUE.test(word) ? "http" : names.SERVING_COMMAND.test(word) ? undefined : "command", test);
}

/** A set has no room for a flag for each word of a long list, so there only what the flags suggest is kept. */
function isOneOf(frame: Frame, item: Operand, words: readonly string[]): Values {
  const factOf = (value: Value): Values =>
    value.kind === "flag" && words.length > USUAL.others ? flag(value.fact, undefined, value.isNegated) : value.only;
  return unionOf(words, (word) => unionOf(compared(frame, item, word), factOf));
}

/** The keys of a table in which a word of the command line is looked up. */
function commandsIn(frame: Frame, tables: Values, items: Values): string[] | undefined {
  const isTable = (value: Value): boolean => value.kind === "object" && /^(?:record|dictionary)$/.test(value.shape);
  const isTyped = items.some((value) => isInput(value) && value.input === "argv");
  return isTyped && tables.every(isTable) ? wordsOf(keysOf(frame, tables)) : undefined;
}

export function isLess(left: Values, right: Values): Values {
  // An amount is larger than every number that is spelt out, as the level `silent` is.
  const sizeOf = (value: Value): number | undefined =>
    value.kind === "literal" && typeof value.value !== "string"
      ? Number(value.value)
      : value.only === AMOUNT
        ? Infinity
        : undefined;
  const compare = (a: Value, b: Value): Values => {
    const [x, y] = [sizeOf(a), sizeOf(b)];
    const isOpen = x === undefined || y === undefined || (a === b && a.only === AMOUNT);
    return isOpen ? dataFrom(a.only, b.only) : literal(x < y);
  };
  if (left.length * right.length > MAX_PAIRS) return dataFrom(left, right);
  return unionOf(left, (a) => unionOf(right, (b) => compare(a, b)));
}

/** Where each item stands in a list that the code has written out, or -1. None if that is not known. */
export function positionsIn(frame: Frame, lists: Values, items: Values): Values | undefined {
  const [list, other] = lists;
  if (other || list?.kind !== "object" || list.shape !== "list") return undefined;
  const elements = Array.from({ length: list.length }, (_, index) => frame.read(list.field(String(index))));
  const isKnown = (values: Values): boolean => values.every(({ kind }) => kind === "literal");
  if (frame.read(list.rest).length > 0 || ![items, ...elements].every(isKnown)) return undefined;
  if (elements.some(({ length }) => length !== 1)) return undefined;
  return unionOf(items, (item) => literal(elements.findIndex(([element]) => element === item)));
}

/** `instanceof` and `isinstance`. */
export function isA(frame: Frame, values: Values, type: Expression, types: Values): Values {
  const { apis } = frame.program;
  if (apis.behavioursOf(undefined, nameOf(frame, type)).some(({ serves }) => serves?.form === "transport"))
    return flag("stdio");
  // The class of all classes is also what gives the class of a value.
  if (types.length === 1 && types[0]?.kind === "api" && types[0].behaviours[0]?.builtin === "class-of")
    return unionOf(values, isClass);
  if (types.length > 0 && types.every((each) => isKeptByLibrary(frame, each))) return FALSE;
  if (!types.every((each) => each.kind === "object" && each.shape === "class")) return BOOLEAN;
  if (types.length > 0 && types.every((each) => isNeverThrown(frame, each as Obj))) return FALSE;
  return unionOf(values, (value) => {
    if (value.kind === "literal" && value.value == null) return FALSE;
    if (value.kind !== "object" || value.shape !== "instance" || !value.creator) return BOOLEAN;
    const lineage = lineageOf(frame, value);
    return types.every((each) => lineage.includes(each)) ? TRUE : BOOLEAN;
  });
}

function isClass(value: Value): Values {
  if (value.kind === "object") return literal(value.shape === "class");
  return value.kind === "closure" || value.kind === "literal" ? FALSE : BOOLEAN;
}
