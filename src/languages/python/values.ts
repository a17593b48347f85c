import { memo } from "../../reach/collections.js";
import { INSTANCE, type Reference, SELF, type Unit } from "../../reach/summary.js";
import { snakeCase } from "../../syntax/conditions.js";
import { extend } from "../javascript/units.js";
import { MAX_DEPTH, type Node, type SyntaxTree, unwrap } from "../tree-sitter/nodes.js";
import { Units } from "../tree-sitter/units.js";
import { type Definition, Scopes } from "./scopes.js";
import { specifierOf } from "./specifiers.js";
import { calleeOf } from "./syntax.js";

const RUN_ON_TRANSPORT = /\b(\w+)\.run(?:_async)?\(\s*transport\s*=/g;
const COLLECTION = /^(?:dictionary|list|tuple|set)$/;

/** What the expressions of one file stand for. */
export class Values {
  readonly tree: SyntaxTree;
  readonly scopes: Scopes;
  readonly units: Units;
  /** The modules of `from module import *`. */
  readonly starImports: string[];
  /** In snake case, the names on which the file calls `run(transport=...)`. */
  readonly servers: Set<string>;
  readonly functionNames: string[];
  readonly #followed = new Map<Definition[], Definition | undefined>();

  constructor(tree: SyntaxTree) {
    this.tree = tree;
    this.scopes = new Scopes(tree);
    this.units = new Units(tree.text, kindOf);
    this.servers = new Set(Array.from(tree.text.matchAll(RUN_ON_TRANSPORT), ([, name]) => snakeCase(name)));
    this.functionNames = tree.nodes.flatMap(
      (node) => (node.type === "function_definition" && node.get("name")?.text) || [],
    );
    this.starImports = tree.nodes
      .filter(({ type }) => type === "wildcard_import")
      .map(({ parent }) => specifierOf(parent?.get("module_name")?.text ?? ""));
  }

  definitionOf(node: Node): Definition | undefined {
    return this.followed(this.scopes.definitionsOf(node));
  }

  /** The one definition that a name is taken to mean. `None` is a placeholder, and what follows an import a fallback. */
  followed(definitions: Definition[] | undefined): Definition | undefined {
    return (
      definitions &&
      memo(this.#followed, definitions, () => {
        const real = definitions.filter((item) => item.kind !== "value" || item.value.type !== "none");
        if (real.length === 1) return real[0];
        return real.find(({ kind }) => kind === "import") ?? real.findLast(({ kind }) => kind === "declaration");
      })
    );
  }

  /** The expression behind any aliases. */
  settled(expression: Node, depth = 0): Node {
    const node = unwrap(expression);
    const definition = depth < MAX_DEPTH ? this.definitionOf(node) : undefined;
    return definition?.kind === "value" ? this.settled(definition.value, depth + 1) : node;
  }

  /** Its dotted path from an import or from `builtins`, with `()` for each call: `rich.console.Console().print`. */
  apiOf(expression: Node | undefined, depth = 0): string | undefined {
    if (!expression || depth > MAX_DEPTH) return undefined;
    const node = unwrap(expression);
    const then = (inner: Node | undefined, suffix: string): string | undefined => {
      const api = this.apiOf(inner, depth + 1);
      return api && api + suffix;
    };
    const definitions = this.scopes.definitionsOf(node);
    const definition = this.followed(definitions);
    switch (definition?.kind) {
      case "import":
        return [definition.module.replaceAll("/", "."), ...definition.path].join(".");
      case "value":
        return then(definition.value, "");
      case "unknown":
        return then(definition.annotation, "()");
    }
    if (definitions) return undefined;
    if (node.type === "identifier") return `builtins.${node.text}`;
    if (node.type === "attribute") return then(node.get("object"), `.${node.get("attribute")?.text}`);
    return node.type === "call" ? then(calleeOf(node), "()") : undefined;
  }

  /** The unit, import or member of one that it stands for. */
  referenceOf(expression: Node | undefined, depth = 0): Reference | undefined {
    if (!expression || depth > MAX_DEPTH) return undefined;
    const node = unwrap(expression);
    switch (node.type) {
      case "identifier":
        return this.referenceOfDefinition(this.definitionOf(node), depth);
      case "attribute":
        return extend(this.referenceOf(node.get("object"), depth + 1), node.get("attribute")?.text ?? "");
      case "call": {
        // The engine goes by name from here if the callee turns out to be a function.
        const callee = calleeOf(node);
        const owner = this.scopes.of(node).parent?.node;
        const isSuper = callee.type === "identifier" && callee.text === "super";
        return extend(
          this.referenceOf(isSuper ? owner?.get("superclasses")?.children[0] : callee, depth + 1),
          INSTANCE,
        );
      }
      default:
        return node.type === "lambda" || COLLECTION.test(node.type) ? this.units.at(node) : undefined;
    }
  }

  referenceOfDefinition(definition: Definition | undefined, depth = 0): Reference | undefined {
    switch (definition?.kind) {
      case "import":
        return { module: definition.module, path: definition.path };
      case "declaration":
        return this.units.at(definition.node);
      case "value":
        return this.referenceOf(definition.value, depth + 1);
      case "self":
        return extend(this.units.at(definition.owner), SELF);
      default:
        return undefined;
    }
  }
}

function kindOf({ type }: Node): Unit["kind"] {
  return type === "class_definition" ? "class" : COLLECTION.test(type) ? "object" : "function";
}
