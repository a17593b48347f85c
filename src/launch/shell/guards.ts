/** What a script's tests come to when a client launches it. `undefined` is either way. */
import type * as Bash from "unbash";
import { UNKNOWN } from "../../catalog/launch-files.js";
import { HELP_FLAG, HTTP_VALUE, STDIO_VALUE } from "../../catalog/modes.js";
import { valueOf, type Variables } from "./expand.js";

type Truth = boolean | undefined;

const not = (truth: Truth): Truth => (truth === undefined ? undefined : !truth);

/** `[[ ... ]]` */
export function truthOfTest(test: Bash.TestExpression, variables: Variables): Truth {
  switch (test.type) {
    case "TestGroup":
      return truthOfTest(test.expression, variables);
    case "TestNot": {
      const truth = truthOfTest(test.operand, variables);
      return test.negations.length % 2 === 1 ? not(truth) : truth;
    }
    case "TestLogical": {
      const truths = test.operands.map((operand) => truthOfTest(operand, variables));
      const decisive = test.operator === "||";
      return truths.includes(decisive) ? decisive : truths.includes(undefined) ? undefined : !decisive;
    }
    case "TestUnary":
      return unary(test.operator, test.operand, variables);
    case "TestBinary":
      return binary(test.left, test.operator, test.right, variables);
  }
}

/** `[ ... ]` and `test ...` */
export function truthOfWords(args: readonly Bash.CommandArgument[], variables: Variables): Truth {
  const words = args.filter((word): word is Bash.Word => word.type === "Word" && word.text !== "]");
  const [first, second, third] = words;
  if (first?.text === "!" && words.length < 5) return not(truthOfWords(words.slice(1), variables));
  if (!first || !second || words.length > 3) return undefined;
  return third ? binary(first, second.text, third, variables) : unary(first.text, second, variables);
}

/** Whether a word equals a pattern. A mode is taken to be stdio, and nobody asks for help. */
export function matches(word: Bash.Word, pattern: Bash.Word, variables: Variables): Truth {
  if (pattern.text === "*") return true;
  if (/[$`*?[]/.test(pattern.text)) return undefined;
  const argument = argumentIn(word, variables);
  if (argument !== undefined) return argument === pattern.value;
  if (HTTP_VALUE.test(pattern.value) || HELP_FLAG.test(pattern.value)) return false;
  return STDIO_VALUE.test(pattern.value) && !/^"?\$\{?\d/.test(word.text) ? true : undefined;
}

function unary(operator: string, operand: Bash.Word, variables: Variables): Truth {
  if (operator === "-t") return operand.value === "2" ? undefined : false;
  const argument = argumentIn(operand, variables);
  return argument === undefined || !/^-[zn]$/.test(operator) ? undefined : (argument === "") === (operator === "-z");
}

function binary(left: Bash.Word, operator: string, right: Bash.Word, variables: Variables): Truth {
  if (!/^[=!]?=$/.test(operator)) return undefined;
  const truth = matches(left, right, variables);
  return operator === "!=" ? not(truth) : truth;
}

/** Only arguments decide a test: a variable holds its latest assignment, whichever branch that was in. */
function argumentIn(word: Bash.Word, variables: Variables): string | undefined {
  const value = variables.args && /^"?\$\{?[1-9]/.test(word.text) ? valueOf(word, variables) : UNKNOWN;
  return value.includes(UNKNOWN) ? undefined : value;
}
