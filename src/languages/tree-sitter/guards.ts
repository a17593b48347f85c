import * as modes from "../../catalog/modes.js";
import type { Condition, Fact, Reference } from "../../reach/summary.js";
import { not, snakeCase } from "../../syntax/conditions.js";
import type { Node } from "./nodes.js";

/** An expression as far as a guard cares, whatever its language. */
export type Shape =
  | { kind: "known"; condition: Condition }
  | { kind: "text"; text: string }
  | { kind: "boolean"; value: boolean }
  | { kind: "not"; operand: Node }
  | { kind: "all" | "any" | "list"; operands: Node[] }
  | { kind: "equals" | "contains"; left: Node; right: Node; isNegated?: boolean }
  | { kind: "element"; list: Node }
  /** A variable, a property or a call. `value` is what it holds or returns, where the file shows that. */
  | { kind: "name"; name: string; owner?: Node; value?: Node; target?: Reference; callAt?: number };

type Known = Condition | undefined;

export const MAIN: Condition = { kind: "fact", fact: "main" };
export const NEVER: Condition = { kind: "any", operands: [] };

const MAX_NESTING = 8;

/** Beyond the flags that JavaScript has. Whoever offers to log to stderr does so for the sake of stdio. */
const FLAG_FACTS: typeof modes.FLAG_FACTS = [
  ...modes.FLAG_FACTS,
  [/^(?:is_)?interactive(?:_mode|_terminal|_session)?$|^is_terminal$/, "terminal"],
  [/^(?:use|force|(?:log_)?to)_stderr$/, "stdio"],
];

/** Reads what a test says about the transport, the terminal and the command line. */
export class Guards {
  readonly #shapeOf: (node: Node) => Shape | undefined;

  constructor(shapeOf: (node: Node) => Shape | undefined) {
    this.#shapeOf = shapeOf;
  }

  of(test: Node | undefined, depth = 0): Known {
    const shape = test && depth < MAX_NESTING ? this.#shapeOf(test) : undefined;
    switch (shape?.kind) {
      case "known":
        return shape.condition;
      case "not":
        return not(this.of(shape.operand, depth + 1));
      case "all":
      case "any":
        return combine(
          shape.kind,
          shape.operands.map((operand) => this.of(operand, depth + 1)),
        );
      case "equals":
      case "contains": {
        const { kind, left, right, isNegated } = shape;
        const known = kind === "equals" ? this.isOneOf(left, [right], depth) : this.#contains(left, right, depth);
        return isNegated ? not(known) : known;
      }
      case "name":
        return this.#flag(shape, depth);
      default:
        return undefined;
    }
  }

  /** A comparison, or a `case` with its labels. */
  isOneOf(subject: Node, values: readonly Node[], depth = 0): Known {
    const operands = values.map(
      (value) => this.#compared(subject, value, depth) ?? this.#compared(value, subject, depth),
    );
    return operands.length === 1 ? operands[0] : combine("any", operands);
  }

  /** A string, or the name of a constant that stands for a transport. */
  wordOf(node: Node): string | undefined {
    const shape = this.#shapeOf(node);
    if (shape?.kind !== "name") return shape?.kind === "text" ? shape.text : undefined;
    const held = shape.value && this.#shapeOf(shape.value);
    if (held?.kind === "text") return held.text;
    const isConstant = shape.callAt === undefined && (shape.owner !== undefined || /^[A-Z]/.test(shape.name));
    const word = snakeCase(shape.name).replace(/^(?:transport|mode)_|_(?:transport|mode)$/, "");
    return isConstant && (modes.STDIO_VALUE.test(word) || modes.HTTP_VALUE.test(word)) ? word : undefined;
  }

  #compared(subject: Node, value: Node, depth: number): Known {
    const literal = this.#shapeOf(value);
    const word = literal?.kind === "boolean" ? String(literal.value) : this.wordOf(value);
    if (word === undefined) return undefined;
    if (word === "true") return this.of(subject, depth + 1);
    if (word === "false") return not(this.of(subject, depth + 1));

    const name = this.#nameOf(subject);
    if (name === "name__" && word === "__main__") return MAIN;
    if (modes.STDIO_VALUE.test(word)) return name === "arg" ? undefined : fact("stdio");
    if (modes.HELP_FLAG.test(word)) return fact("help");
    const shape = this.#shapeOf(subject);
    const isArgument = shape?.kind === "element" && modes.ARGUMENTS_NAME.test(this.#nameOf(shape.list));
    const isCommand = isArgument || modes.COMMAND_NAME.test(name);
    if (modes.HTTP_VALUE.test(word) && (isCommand || modes.TRANSPORT_NAME.test(name))) return fact("http");
    return isCommand && !modes.SERVING_COMMAND.test(word) ? fact("command") : undefined;
  }

  #contains(list: Node, item: Node, depth: number): Known {
    const shape = this.#shapeOf(list);
    const choices = shape?.kind === "name" && shape.value ? this.#shapeOf(shape.value) : shape;
    if (choices?.kind === "list" && this.wordOf(item) === undefined) {
      const words = choices.operands.map((choice) => this.wordOf(choice) ?? "");
      // A list of all transports checks what the user typed, and a wrong word often falls back to stdio.
      const isValidation = [modes.STDIO_VALUE, modes.HTTP_VALUE].every((kind) => words.some((word) => kind.test(word)));
      return isValidation ? undefined : this.isOneOf(item, choices.operands, depth);
    }
    const word = this.wordOf(item) ?? "";
    if (modes.HELP_FLAG.test(word)) return fact("help");
    if (!modes.ARGUMENTS_NAME.test(this.#nameOf(list))) return undefined;
    if (modes.STDIO_VALUE.test(word)) return fact("stdio");
    if (modes.HTTP_VALUE.test(word)) return fact("http");
    return modes.SERVING_COMMAND.test(word) ? undefined : fact("command");
  }

  #flag({ name, owner, value, target, callAt }: Extract<Shape, { kind: "name" }>, depth: number): Known {
    const option = modes.OPTION_FACTS.get(name);
    if (option && owner && modes.OPTIONS_NAME.test(this.#nameOf(owner))) return fact(option);
    const words = snakeCase(name);
    const named = FLAG_FACTS.find(([pattern]) => pattern.test(words))?.[1];
    const fallback = this.of(value, depth + 1) ?? (named && fact(named));
    return target ? { kind: "result", target, at: callAt, fallback } : fallback;
  }

  /** In snake case. `transport.type` is `transport_type`. */
  #nameOf(node: Node, depth = 0): string {
    const shape = depth < MAX_NESTING ? this.#shapeOf(node) : undefined;
    if (shape?.kind === "any" && shape.operands[0]) return this.#nameOf(shape.operands[0], depth + 1);
    if (shape?.kind !== "name") return "";
    const name = snakeCase(shape.name);
    return shape.owner && /^(?:get_)?type$/.test(name) ? `${this.#nameOf(shape.owner, depth + 1)}_type` : name;
  }
}

function fact(name: Fact): Condition {
  return { kind: "fact", fact: name };
}

function combine(kind: "all" | "any", operands: Known[]): Known {
  return operands.some(Boolean) ? { kind, operands } : undefined;
}
