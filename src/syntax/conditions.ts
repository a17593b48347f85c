import type { TSESTree } from "@typescript-eslint/utils";
import { STDIO_STARTS } from "../catalog/frameworks.js";
import * as modes from "../catalog/modes.js";
import type { Condition, Fact, Reference } from "../reach/summary.js";
import { truthOf, WHILE_SERVING } from "../reach/truth.js";
import { calleeName, isFunction, lastName, type Node, receiverOf, settled, soleResult, stringOf } from "./nodes.js";
import type { Tracer } from "./origins.js";

type Known = Condition | undefined;

/** Real guards are shallow; the limit keeps a long chain of aliases and operators cheap. */
const MAX_NESTING = 8;

/** Reads what a test says about the transport, the terminal and the command line. */
export class Conditions {
  readonly #tracer: Tracer;
  readonly #referenceOf: (node: Node) => Reference | undefined;

  /** With `referenceOf`, helpers in other files are left for the reach engine to look up. */
  constructor(tracer: Tracer, referenceOf: (node: Node) => Reference | undefined = () => undefined) {
    this.#tracer = tracer;
    this.#referenceOf = referenceOf;
  }

  of(test: Node, depth = 0): Known {
    if (depth > MAX_NESTING) return undefined;
    const node = settled(test);
    switch (node.type) {
      case "UnaryExpression":
        return node.operator === "!" ? not(this.of(node.argument, depth + 1)) : undefined;
      case "LogicalExpression":
        return this.#logical(node, depth);
      case "BinaryExpression":
        if (node.operator === "instanceof")
          return STDIO_STARTS.test(lastName(node.right) ?? "") ? fact("stdio") : undefined;
        if (!/^[!=]==?$/.test(node.operator)) return undefined;
        return (node.operator.startsWith("!") ? not : same)(this.equality(node.left, node.right, depth));
      case "CallExpression":
        return this.#call(node, depth);
      case "Identifier":
      case "MemberExpression":
        return this.#flag(node, depth);
      default:
        return undefined;
    }
  }

  /** `left === right`, or a `case` of a `switch`. */
  equality(left: Node, right: Node, depth = 0): Known {
    if (this.#isMainTest(left, right) || this.#isMainTest(right, left)) return fact("main");
    return this.#compared(settled(left), settled(right), depth) ?? this.#compared(settled(right), settled(left), depth);
  }

  #logical({ operator, left, right }: TSESTree.LogicalExpression, depth: number): Known {
    if (operator === "??") return this.of(left, depth + 1);
    const operands = [this.of(left, depth + 1), this.of(right, depth + 1)];
    return operands.some(Boolean) ? { kind: operator === "&&" ? "all" : "any", operands } : undefined;
  }

  #compared(subject: Node, value: Node, depth: number): Known {
    const text = this.#wordOf(value);
    const literal = value.type === "Literal" ? value.value : undefined;
    if (literal === true || text === "true" || text === "1") return this.of(subject, depth + 1);
    if (literal === false || text === "false" || text === "0") return not(this.of(subject, depth + 1));
    if (text === undefined) return undefined;

    if (subject.type === "UnaryExpression" && modes.BROWSER_GLOBAL.test(this.#tracer.apiOf(subject.argument) ?? ""))
      return text === "undefined" ? not(fact("http")) : fact("http");

    const name = subjectName(subject);
    if (modes.STDIO_VALUE.test(text)) return name === "arg" ? undefined : fact("stdio");
    if (modes.HELP_FLAG.test(text)) return fact("help");
    if (name === "node_env") return text === "test" ? fact("test") : undefined;
    const isCommand = modes.COMMAND_NAME.test(name) || isArgument(subject);
    if (modes.HTTP_VALUE.test(text) && (isCommand || modes.TRANSPORT_NAME.test(name))) return fact("http");
    if (modes.MODE_NAME.test(name) && /^(?:cli|mcp)$/i.test(text))
      return (/cli/i.test(text) ? same : not)(fact("terminal"));
    return isCommand && !modes.SERVING_COMMAND.test(text) ? fact("command") : undefined;
  }

  /** A string, or the name of a constant or enum member that stands for a transport. */
  #wordOf(node: Node): string | undefined {
    const text = stringOf(node) ?? stringOf(this.#valueOf(node));
    if (text !== undefined) return text;
    const word = /^(?:TRANSPORT_|MODE_)?([A-Z]\w*?)(?:_TRANSPORT|_MODE)?$/.exec(lastName(node) ?? "")?.[1] ?? "";
    return modes.STDIO_VALUE.test(word) || modes.HTTP_VALUE.test(word) ? word : undefined;
  }

  #call(call: TSESTree.CallExpression, depth: number): Known {
    const name = calleeName(call);
    const receiver = receiverOf(call);
    const [argument] = call.arguments;
    // A test of the script's path asks whether this file is the program.
    if (
      /^(?:endsWith|includes)$/.test(name ?? "") &&
      [receiver, argument].some((part) => this.#tracer.apiOf(part) === "process.argv.1")
    )
      return fact("main");
    if (name === "Boolean" && argument) return this.of(argument, depth + 1);
    if (receiver && argument && (name === "includes" || name === "has"))
      return this.#includes(receiver, argument, depth);

    const helper = this.#valueOf(call.callee);
    const result = helper && isFunction(helper) ? soleResult(helper) : undefined;
    const known = (result && this.of(result, depth + 1)) ?? (isAboutUrl(argument) ? undefined : byName(name));
    const target = this.#referenceOf(call.callee);
    return target ? { kind: "result", target, at: call.range[1] - 1, fallback: known } : known;
  }

  #includes(list: Node, item: Node, depth: number): Known {
    const choices = settled(this.#valueOf(list) ?? list);
    if (choices.type === "ArrayExpression") {
      const operands = choices.elements.map((choice) => (choice ? this.equality(item, choice, depth + 1) : undefined));
      return operands.some(Boolean) ? { kind: "any", operands } : undefined;
    }
    const word = stringOf(item);
    if (word === undefined || !modes.ARGUMENTS_NAME.test(subjectName(list))) return undefined;
    if (modes.HELP_FLAG.test(word)) return fact("help");
    if (modes.STDIO_VALUE.test(word)) return fact("stdio");
    if (modes.HTTP_VALUE.test(word)) return fact("http");
    return modes.SERVING_COMMAND.test(word) ? undefined : fact("command");
  }

  #flag(node: TSESTree.Identifier | TSESTree.MemberExpression, depth: number): Known {
    const name = lastName(node);
    if (node.type === "MemberExpression") {
      if (node.object.type === "MetaProperty") return name === "main" ? fact("main") : undefined;
      if (name === "parent" && lastName(node.object) === "module") return not(fact("main"));
      // stderr is often the user's terminal while stdin and stdout are pipes.
      if (name === "isTTY" && lastName(node.object) === "stderr") return undefined;
      const option = modes.OPTION_FACTS.get(name ?? "");
      if (option && modes.OPTIONS_NAME.test(subjectName(node.object))) return fact(option);
    }
    const value = this.#valueOf(node);
    if (value) return surest(this.of(value, depth + 1), isAboutUrl(value) ? undefined : byName(name));
    const target = this.#referenceOf(node);
    return target ? { kind: "result", target, fallback: byName(name) } : byName(name);
  }

  #isMainTest(left: Node, right: Node): boolean {
    if (this.#tracer.apiOf(left) === "require.main") return lastName(right) === "module";
    return this.#involves(left, isOwnPath) && this.#involves(right, isArgument);
  }

  /** Whether a path is built from a matching part, as in `pathToFileURL(process.argv[1]).href`. */
  #involves(expression: Node, matches: (part: Node) => boolean, depth = 0): boolean {
    const node = settled(expression);
    if (matches(node)) return true;
    const parts = depth < MAX_NESTING ? [this.#valueOf(node), ...partsOf(node)] : [];
    return parts.some((part) => part && this.#involves(part, matches, depth + 1));
  }

  #valueOf(node: Node): Node | undefined {
    const binding = this.#tracer.bindingOf(node);
    return binding && "value" in binding && binding.path.length === 0 ? binding.value : undefined;
  }
}

export function not(operand: Known): Known {
  return operand && { kind: "not", operand };
}

/** A flag's name says more than a value that is only partly understood. */
function surest(byValue: Known, named: Known): Known {
  const isPartial = byValue?.kind === "all" || byValue?.kind === "any";
  return isPartial && truthOf(byValue, WHILE_SERVING) === undefined ? (named ?? byValue) : (byValue ?? named);
}

function same(condition: Known): Known {
  return condition;
}

function fact(name: Fact): Condition {
  return { kind: "fact", fact: name };
}

export function snakeCase(name: string | undefined): string {
  return (name ?? "")
    .replace(/^[#_]+(?=\w)/, "")
    .replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, "_")
    .toLowerCase();
}

function byName(name: string | undefined): Known {
  const words = snakeCase(name);
  const match = modes.FLAG_FACTS.find(([pattern]) => pattern.test(words));
  return match && fact(match[1]);
}

/** The name of what is tested, looking through `x.toLowerCase()`, `x ?? "stdio"` and `config.transport.type`. */
function subjectName(expression: Node, depth = 0): string {
  const node = settled(expression);
  if (depth > MAX_NESTING) return "";
  if (node.type === "LogicalExpression") return subjectName(node.left, depth + 1);
  if (node.type === "CallExpression") {
    const receiver = receiverOf(node);
    const isSameValue = receiver && /^(?:to\w+Case|trim|slice)$/.test(calleeName(node) ?? "");
    return isSameValue ? subjectName(receiver, depth + 1) : snakeCase(calleeName(node));
  }
  const name = snakeCase(lastName(node));
  return name === "type" && node.type === "MemberExpression" ? `${subjectName(node.object, depth + 1)}_type` : name;
}

/** `process.argv[2]`, `args[0]`. */
function isArgument(node: Node): boolean {
  return node.type === "MemberExpression" && node.computed && modes.ARGUMENTS_NAME.test(subjectName(node.object));
}

function isOwnPath(node: Node): boolean {
  return node.type === "MetaProperty" || (node.type === "Identifier" && node.name === "__filename");
}

/** `isHttp(url)` and `isHttp = url.startsWith("http")` are about an address, not the transport. */
function isAboutUrl(node: Node | undefined): boolean {
  const parts = node ? [node, ...partsOf(settled(node))] : [];
  return parts.some((part) => /^(?:startsWith|test|protocol)$|ur[il]$/i.test(lastName(part) ?? ""));
}

function partsOf(node: Node): Node[] {
  switch (node.type) {
    case "CallExpression":
    case "NewExpression":
      return [node.callee, ...node.arguments.slice(0, 1)];
    case "MemberExpression":
      return [node.object];
    case "TemplateLiteral":
      return node.expressions.slice(0, 1);
    case "BinaryExpression":
    case "LogicalExpression":
      return [node.left, node.right];
    default:
      return [];
  }
}
