/** What a script's tests come to when a client launches it. `undefined` is either way. */
import type * as Bash from "unbash";
import { UNKNOWN } from "../../../catalog/launch/files.js";
import { HELP_FLAG, HTTP_VALUE, STDIO_VALUE } from "../../../catalog/names.js";
import type { Truth } from "../../../analysis/assumptions.js";
import { valueOf } from "./expand.js";
import type { State } from "./state.js";

/** The signs of `left - right` for which each holds. */
const COMPARISONS: ReadonlyMap<string, readonly number[]> = new Map([
  ["-eq", [0]],
  ["-ne", [-1, 1]],
  ["-lt", [-1]],
  ["-le", [-1, 0]],
  ["-gt", [1]],
  ["-ge", [0, 1]],
]);

const not = (truth: Truth): Truth => (truth === undefined ? undefined : !truth);

/** `[[ ... ]]` */
export function truthOfTest(test: Bash.TestExpression, state: State): Truth {
  switch (test.type) {
    case "TestGroup":
      return truthOfTest(test.expression, state);
    case "TestNot": {
      const truth = truthOfTest(test.operand, state);
      return test.negations.length % 2 === 1 ? not(truth) : truth;
    }
    case "TestLogical": {
      const truths = test.operands.map((operand) => truthOfTest(operand, state));
      const decisive = test.operator === "||";
      return truths.includes(decisive) ? decisive : truths.includes(undefined) ? undefined : !decisive;
    }
    case "TestUnary":
      return unary(test.operator, test.operand, state);
    case "TestBinary":
      return binary(test.left, test.operator, test.right, state);
  }
}

/** `[ ... ]` and `test ...` */
export function truthOfWords(args: readonly Bash.CommandArgument[], state: State): Truth {
  const words = args.filter((word): word is Bash.Word => word.type === "Word" && word.text !== "]");
  const [first, second, third] = words;
  if (first?.text === "!" && words.length < 5) return not(truthOfWords(words.slice(1), state));
  if (!first || !second || words.length > 3) return undefined;
  return third ? binary(first, second.text, third, state) : unary(first.text, second, state);
}

/** Whether a word equals a pattern. A mode is taken to be stdio, and nobody asks for help. */
export function matches(word: Bash.Word, pattern: Bash.Word, state: State): Truth {
  if (pattern.text === "*") return true;
  if (/[$`*?[]/.test(pattern.text)) return undefined;
  const value = certainValueOf(word, state);
  if (value !== undefined) return value === pattern.value;
  if (HTTP_VALUE.test(pattern.value) || HELP_FLAG.test(pattern.value)) return false;
  return STDIO_VALUE.test(pattern.value) && !/^"?\$\{?\d/.test(word.text) ? true : undefined;
}

function unary(operator: string, operand: Bash.Word, state: State): Truth {
  if (operator === "-t") return operand.value === "2" ? undefined : false;
  const value = certainValueOf(operand, state);
  return value === undefined || !/^-[zn]$/.test(operator) ? undefined : (value === "") === (operator === "-z");
}

function binary(left: Bash.Word, operator: string, right: Bash.Word, state: State): Truth {
  if (!/^[=!]?=$/.test(operator)) {
    const difference = parseInt(certainValueOf(left, state) ?? "") - parseInt(certainValueOf(right, state) ?? "");
    return Number.isNaN(difference) ? undefined : COMPARISONS.get(operator)?.includes(Math.sign(difference));
  }
  const truth = matches(left, right, state);
  return operator === "!=" ? not(truth) : truth;
}

/** Only arguments and settled variables decide a test: any other holds its latest assignment, whichever branch that was in. */
export function certainValueOf(word: Bash.Word, state: State): string | undefined {
  const [, name] = /^"?\$\{?(\w+|#(?!\w))[^$`]*$/.exec(word.text) ?? [];
  if (name === "#")
    return state.args?.some(({ value }) => value.includes(UNKNOWN)) ? undefined : state.args?.length.toString();
  const isCertain =
    name === undefined ? !/[$`]/.test(word.text) : /^[1-9]$/.test(name) ? state.args : state.settled.has(name);
  const value = isCertain ? valueOf(word, state) : UNKNOWN;
  return value.includes(UNKNOWN) ? undefined : value;
}
