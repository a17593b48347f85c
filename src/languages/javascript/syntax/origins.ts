import type { TSESTree } from "@typescript-eslint/utils";
import { ASSUMED_IMPORTS, GLOBAL_OBJECTS, RUNTIME_GLOBALS, SYNONYMS } from "../../../catalog/javascript/globals.js";
import { Bindings } from "./bindings.js";
import { type Call, calleeName, keyOf, MAX_DEPTH, type Node, receiverOf, settled, stringOf } from "./nodes.js";

/** Where a value comes from. */
export interface Origin {
  /** The import specifier without `node:`; none for a global. */
  module?: string;
  /**
   * One spelling for every way to reach the value, as the catalog writes it: the module or global, then `.property`
   * and `()` for each call or `new`. A default import is its module: `pino.destination()`, `process.stdout.write`.
   */
  api: string;
}

/** Traces expressions back, through aliases and destructuring, to the import or global that they start from. */
export class Tracer extends Bindings {
  /** What `this.name` holds. Finding that takes a walk of the whole tree, so it is set only for the linted file. */
  fieldValueOf?: (member: TSESTree.MemberExpression) => Node | undefined;
  /** The expressions that give a module which is imported late. Likewise. */
  readonly lateModules = new Map<Node, string>();

  apiOf(node: Node | null | undefined): string | undefined {
    return node ? this.originOf(node)?.api : undefined;
  }

  originOf(expression: Node, depth = 0): Origin | undefined {
    if (depth > MAX_DEPTH) return undefined;
    const node = settled(expression);
    if (this.lateModules.has(node)) return imported(this.lateModules.get(node));
    switch (node.type) {
      case "Identifier":
        return this.#originOfIdentifier(node, depth);
      case "MemberExpression": {
        const field = this.fieldValueOf?.(node);
        if (field) return this.originOf(field, depth + 1);
        const object = this.originOf(node.object, depth + 1);
        const key = object && (keyOf(node) ?? this.#constantString(node.property));
        return object && key !== undefined ? property(object, key) : undefined;
      }
      case "ImportExpression":
        return imported(stringOf(node.source));
      case "CallExpression":
      case "NewExpression":
        return this.#originOfResult(node, depth);
      case "TaggedTemplateExpression":
        return result(this.originOf(node.tag, depth + 1));
      case "SequenceExpression":
        return this.originOf(node.expressions.at(-1) as Node, depth + 1);
      default:
        return undefined;
    }
  }

  /** Whether the call is `require(...)`, the global or one from `createRequire`. */
  isRequire(call: Call): boolean {
    return call.callee.type === "Identifier" && this.apiOf(call.callee) === "require";
  }

  #originOfIdentifier(node: Node & { name: string }, depth: number): Origin | undefined {
    const variable = this.variableOf(node);
    if (!variable) return globalNamed(node.name);
    const binding = this.bindingOfVariable(variable);
    if (!binding) return undefined;
    const start = "module" in binding ? imported(binding.module) : this.originOf(binding.value, depth + 1);
    return start && binding.path.reduce(property, start);
  }

  #originOfResult(call: Call, depth: number): Origin | undefined {
    const receiver = receiverOf(call);
    if (receiver && calleeName(call) === "bind") return this.originOf(receiver, depth + 1);

    const callee = this.originOf(call.callee, depth + 1);
    const [first] = call.arguments;
    switch (callee?.api) {
      case "require":
        return imported(stringOf(first));
      case "util.promisify":
        return first && this.originOf(first, depth + 1);
      case "Java.type":
        return stringOf(first) === "java.lang.System" ? { api: "System" } : undefined;
      default:
        return result(callee);
    }
  }

  #constantString(node: Node): string | undefined {
    const binding = this.bindingOf(node);
    return binding && "value" in binding && binding.path.length === 0 ? stringOf(binding.value) : undefined;
  }
}

/** The npm package that a specifier names; none for a path. */
export function packageOf(specifier: string | undefined): string | undefined {
  return specifier && /^(?:@[\w.-]+\/)?\w[\w.-]*/.exec(specifier)?.[0];
}

function imported(specifier: string | undefined): Origin | undefined {
  const module = specifier?.replace(/^node:/, "");
  return module === undefined ? undefined : { module, api: SYNONYMS.get(module) ?? module };
}

function globalNamed(name: string): Origin {
  if (GLOBAL_OBJECTS.has(name)) return { api: "globalThis" };
  return { api: ASSUMED_IMPORTS.get(name) ?? (RUNTIME_GLOBALS.has(name) ? name : `globalThis.${name}`) };
}

function property(object: Origin, key: string): Origin {
  if (object.api === "globalThis") return globalNamed(key);
  if (key === "default" && object.api === object.module) return object;
  return named(object, `${object.api}.${key}`);
}

function result(callee: Origin | undefined): Origin | undefined {
  return callee && named(callee, `${callee.api}()`);
}

function named({ module }: Origin, api: string): Origin {
  return { module, api: SYNONYMS.get(api) ?? api };
}
