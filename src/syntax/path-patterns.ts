import path from "node:path";
import { RUNTIME_WORD, type Spawner } from "../catalog/children.js";
import { settle } from "../reach/collections.js";
import type { PathPattern } from "../reach/summary.js";
import type { Variable } from "./bindings.js";
import { assignedValuesOf } from "./changes.js";
import { type Call, calleeName, isFunction, keyOf, type Node, receiverOf, stringOf } from "./nodes.js";
import type { Values } from "./values.js";

/** Stands for the file's own folder while a path is put together. */
const HERE = "\0";
const UNKNOWN = "*";
const MAX_ALTERNATIVES = 8;
const MAX_NESTING = 10;
const SAME_PATH = /^(?:fileURLToPath|pathToFileURL|normalize|realpathSync|String)$/;

/** Works out which files a computed path can name. */
export class PathPatterns {
  readonly #values: Values;
  readonly #self: string;
  readonly #assigned = new Map<Variable, string[]>();

  constructor(values: Values, file: string) {
    this.#values = values;
    this.#self = `${HERE}/${path.basename(file)}`;
  }

  /** For the argument of `import()` or `require()`. */
  ofSpecifier(node: Node): PathPattern[] {
    return finish(this.#texts(node, 0).map((text) => (text.startsWith(".") ? `${HERE}/${text}` : text)));
  }

  /** For a path, which unlike a specifier is not relative to the file. */
  ofFile(node: Node): PathPattern[] {
    return finish(this.#texts(node, 0));
  }

  /** For the script that a child process runs. */
  ofProgram(call: Call, spawner: Spawner): PathPattern[] {
    const [command, list] = call.arguments;
    if (!command) return [];
    const commands = this.#texts(command, 0);
    const words = spawner.takesCommandLine
      ? (commands[0] ?? "")
          .split(/["'\s]+/)
          .filter(Boolean)
          .map((word) => [word])
      : [commands, ...this.#words(list)];
    return finish(words.find((word) => word.some((text) => text !== UNKNOWN && !RUNTIME_WORD.test(text))) ?? []);
  }

  #words(list: Node | undefined): string[][] {
    const [array] = list ? this.#values.alternatives(list) : [];
    return array?.type === "ArrayExpression" ? array.elements.map((word) => (word ? this.#texts(word, 0) : [])) : [];
  }

  #texts(expression: Node, depth: number): string[] {
    if (depth > MAX_NESTING) return [UNKNOWN];
    const alternatives = this.#values.alternatives(expression).slice(0, MAX_ALTERNATIVES);
    return alternatives.flatMap((node) => this.#textsOf(node, depth + 1)).slice(0, MAX_ALTERNATIVES);
  }

  #textsOf(node: Node, depth: number): string[] {
    const text = stringOf(node);
    if (text !== undefined) return [text];
    switch (node.type) {
      case "Identifier":
        if (node.name === "__dirname" || node.name === "__filename")
          return [node.name === "__dirname" ? HERE : this.#self];
        return this.#textsOfVariable(node, depth);
      case "TemplateLiteral": {
        const parts = node.quasis.flatMap(({ value }, index) => {
          const expression = node.expressions[index];
          return [[value.raw], expression ? this.#texts(expression, depth) : [""]];
        });
        return combine(parts, "");
      }
      case "BinaryExpression":
        return combine([this.#texts(node.left, depth), this.#texts(node.right, depth)], "");
      case "MemberExpression": {
        const key = keyOf(node);
        if (node.object.type === "MetaProperty") return [key === "dirname" || key === "dir" ? HERE : this.#self];
        if (this.#values.apiOf(node) === "process.argv.1") return [this.#self];
        return key === "href" || key === "pathname" ? this.#texts(node.object, depth) : [UNKNOWN];
      }
      case "CallExpression":
      case "NewExpression":
        return this.#textsOfCall(node, depth);
      default:
        return [UNKNOWN];
    }
  }

  /** A path that is tried in several places has a value for each. */
  #textsOfVariable(identifier: Node, depth: number): string[] {
    const variable = this.#values.variableOf(identifier);
    if (!variable) return [UNKNOWN];
    // A value may be built from the one before it.
    return settle(this.#assigned, variable, [UNKNOWN], () => {
      const texts = assignedValuesOf(variable).flatMap((value) => this.#texts(value, depth));
      return texts.length > 0 ? texts.slice(0, MAX_ALTERNATIVES) : [UNKNOWN];
    });
  }

  #textsOfCall(call: Call, depth: number): string[] {
    const name = calleeName(call) ?? "";
    const receiver = receiverOf(call);
    const parts = call.arguments.map((argument) => this.#texts(argument, depth));
    const [first = [UNKNOWN], second] = parts;
    if (name === "resolve" && this.#values.apiOf(receiver) === "require") return combine([[HERE], first], "/");
    if (name === "join" || name === "resolve") return combine(parts, "/");
    if (name === "dirname") return combine([first, [".."]], "/");
    if (name === "URL") return second ? combine([second, [".."], first], "/") : first;
    if (SAME_PATH.test(name)) return first;
    if (name === "toString" && receiver) return this.#texts(receiver, depth);
    const result = this.#lastResultOf(call);
    return result ? this.#texts(result, depth) : [UNKNOWN];
  }

  #lastResultOf(call: Call): Node | null | undefined {
    const [helper] = this.#values.alternatives(call.callee);
    if (!helper || !isFunction(helper)) return undefined;
    if (helper.body.type !== "BlockStatement") return helper.body;
    return helper.body.body.findLast((statement) => statement.type === "ReturnStatement")?.argument;
  }
}

function combine(parts: string[][], separator: string): string[] {
  const [first = [UNKNOWN], ...others] = parts;
  return others.reduce(
    (texts, part) => texts.flatMap((text) => part.map((next) => text + separator + next)).slice(0, MAX_ALTERNATIVES),
    first,
  );
}

function finish(texts: string[]): PathPattern[] {
  return texts.flatMap((text) => {
    const here = text.lastIndexOf(HERE);
    if (here >= 0) return [`./${path.posix.normalize(`.${text.slice(here + 1)}`)}`];
    const tail = path.posix.normalize(text).replace(/^(?:file:)?(?:[*.]*\/)+/, "");
    // Without a known folder or file name it would match the whole project.
    return /^[^*]/.test(tail) && /[/.]/.test(tail) ? [tail] : [];
  });
}
