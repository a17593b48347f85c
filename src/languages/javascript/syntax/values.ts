import type { TSESTree } from "@typescript-eslint/utils";
import type { Truth } from "../../../analysis/assumptions.js";
import { readsOf } from "./bindings.js";
import { changesKey, settingsOf } from "./changes.js";
import { keyOf, type Node, settled, stringOf, withWrappers } from "./nodes.js";
import { Tracer } from "./origins.js";

/** One possibility for an option. A missing one names the object that lacks it, if there is an object. */
export type Lookup =
  { kind: "found"; value: Node } | { kind: "missing"; object?: TSESTree.ObjectExpression } | { kind: "unknown" };

export type Constant = string | number | boolean | null;

const UNKNOWN: Lookup = { kind: "unknown" };

/** Each level can double the alternatives, so this is lower than the limit for plain aliases. */
const MAX_NESTING = 10;

/** Reads values through constants, spreads and conditionals, as they are in a process that serves stdio. */
export class Values extends Tracer {
  /** What a test gives while serving. That takes the analysis, so it is set only for the linted file. */
  truthOf: (test: Node) => Truth = () => undefined;

  /** The expressions that `expression` may evaluate to. One that cannot be followed stands for itself. */
  alternatives(expression: Node, depth = 0): Node[] {
    const node = settled(expression);
    if (depth > MAX_NESTING) return [node];
    const next = this.#nextValues(node, depth);
    return next ? [...new Set(next.flatMap((value) => this.alternatives(value, depth + 1)))] : [node];
  }

  /** The value, if it is always the same literal. */
  constantOf(node: Node | null | undefined): Constant | undefined {
    const [first, ...others] = node ? this.alternatives(node).map(literalOf) : [];
    return others.every((other) => other === first) ? first : undefined;
  }

  /** What `options.a.b` may be, for `path` `["a", "b"]`. Omitted options lack everything. */
  lookup(options: Node | undefined, path: readonly string[], depth = 0): Lookup[] {
    if (!options) return [{ kind: "missing" }];
    const [key, ...rest] = path;
    if (key === undefined) {
      return this.alternatives(options, depth).map((value) =>
        isUndefined(value) ? { kind: "missing" } : { kind: "found", value },
      );
    }
    if (depth > MAX_NESTING) return [UNKNOWN];
    return this.alternatives(options, depth + 1)
      .flatMap((object) => this.#lastProperty(object, this.#usesOf(options, object), key, depth + 1))
      .flatMap((found) => (found.kind === "found" ? this.lookup(found.value, rest, depth + 1) : [found]));
  }

  /** The expressions that `lookup` finds. */
  found(options: Node | undefined, path: readonly string[]): Node[] {
    return this.lookup(options, path).flatMap((option) => (option.kind === "found" ? [option.value] : []));
  }

  /** The elements of a list, spreads included; none if some cannot be known. */
  elementsOf(list: Node, depth = 0): Node[] | undefined {
    const [array, other] = this.alternatives(list, depth);
    if (other || array?.type !== "ArrayExpression" || depth > MAX_NESTING) return undefined;
    if (readsOfName(this, list).some((use) => changesKey(use, "push"))) return undefined;
    const elements = array.elements.map((element) =>
      element?.type === "SpreadElement" ? this.elementsOf(element.argument, depth + 1) : element && [element],
    );
    return elements.every((part) => part != null) ? elements.flat() : undefined;
  }

  #nextValues(node: Node, depth: number): Node[] | undefined {
    switch (node.type) {
      case "Identifier": {
        const binding = this.bindingOf(node);
        if (!binding || "module" in binding) return undefined;
        return binding.path.length === 0 ? [binding.value] : this.#knownAt(binding.value, binding.path, depth);
      }
      case "MemberExpression": {
        const key = keyOf(node);
        return key === undefined ? undefined : this.#knownAt(node.object, [key], depth);
      }
      case "ConditionalExpression": {
        const truth = this.truthOf(node.test);
        if (truth === undefined) return [node.consequent, node.alternate];
        return [truth ? node.consequent : node.alternate];
      }
      case "LogicalExpression":
        return node.operator === "&&" ? undefined : [node.left, node.right];
      default:
        return undefined;
    }
  }

  #knownAt(object: Node, path: string[], depth: number): Node[] | undefined {
    const options = this.lookup(object, path, depth + 1);
    return options.every((option) => option.kind === "found") ? options.map(({ value }) => value) : undefined;
  }

  /** A property, once the statements that follow the object's declaration have set it. */
  #lastProperty(object: Node, uses: readonly Node[], key: string, depth: number): Lookup[] {
    const settings = settingsOf(object, uses, key);
    if (!settings) return [UNKNOWN];
    const results: Lookup[] = [];
    for (const { value, test } of settings.toReversed()) {
      const truth = test ? this.truthOf(test) : true;
      if (truth !== false) results.push({ kind: "found", value });
      if (truth) return results;
    }
    return [...results, ...this.#property(object, key, depth)];
  }

  #property(object: Node, key: string, depth: number): Lookup[] {
    if (isUndefined(object) || object.type === "Literal") return [{ kind: "missing" }];
    if (object.type !== "ObjectExpression") return [UNKNOWN];
    const results: Lookup[] = [];
    for (const property of object.properties.toReversed()) {
      if (property.type === "Property") {
        const name = keyOf(property);
        if (name === undefined) return [...results, UNKNOWN];
        if (name === key) return [...results, { kind: "found", value: property.value }];
        continue;
      }
      const spread = this.#spread(property.argument, key, depth);
      results.push(...spread.filter(({ kind }) => kind !== "missing"));
      if (!spread.some(({ kind }) => kind === "missing")) return results;
    }
    return [...results, { kind: "missing", object }];
  }

  /** `...options`, or `...(test && options)`. */
  #spread(argument: Node, key: string, depth: number): Lookup[] {
    const node = settled(argument);
    if (node.type !== "LogicalExpression" || node.operator !== "&&") return this.lookup(node, [key], depth + 1);
    const truth = this.truthOf(node.left);
    const present = truth === false ? [] : this.lookup(node.right, [key], depth + 1);
    return truth ? present : [...present, { kind: "missing" }];
  }

  /** The uses of an object, under the name that it was made with and the one that it is read by. */
  #usesOf(name: Node, object: Node): Node[] {
    const places = object.type === "ObjectExpression" ? placesOf(this, object) : [];
    return [...new Set([...places, ...readsOfName(this, name).map(withWrappers)])];
  }
}

/** The places where an object made by this expression is used: the expression, or the reads of the variable that keeps it. */
export function placesOf(values: Values, made: Node): Node[] {
  const { parent } = withWrappers(made);
  const variable = parent?.type === "VariableDeclarator" ? values.variableOf(parent.id) : undefined;
  return (variable ? readsOf(variable) : [made]).map(withWrappers);
}

function readsOfName(values: Values, name: Node): Node[] {
  const variable = values.variableOf(settled(name));
  return variable ? readsOf(variable) : [];
}

export function literalOf(node: Node): Constant | undefined {
  if (node.type !== "Literal") return stringOf(node);
  return "regex" in node || "bigint" in node ? undefined : node.value;
}

function isUndefined(node: Node): boolean {
  return node.type === "Identifier" && node.name === "undefined";
}
