import { STDOUT_METHODS } from "../../catalog/console.js";
import { createUnit, INSTANCE, type Reference, SELF, type Unit } from "../../reach/summary.js";
import type { Binding } from "../../syntax/bindings.js";
import {
  calleeName,
  keyOf,
  MAX_DEPTH,
  type Node,
  ownerOfThis,
  receiverOf,
  settled,
  stringOf,
} from "../../syntax/nodes.js";
import type { Tracer } from "../../syntax/origins.js";

/** The units of one file, made when first asked for since a function can be named before it is declared. */
export class Units {
  readonly list: Unit[] = [];
  readonly #indexes = new Map<Node, number>();
  readonly #tracer: Tracer;

  constructor(tracer: Tracer) {
    this.#tracer = tracer;
  }

  add(unit: Unit): Reference {
    return { unit: this.list.push(unit) - 1, path: [] };
  }

  has(node: Node): boolean {
    return this.#indexes.has(node);
  }

  of(node: Node): Unit {
    return this.list[this.indexOf(node)] as Unit;
  }

  /** A reference to the unit that the node itself is. */
  at(node: Node): Reference {
    return { unit: this.indexOf(node), path: [] };
  }

  /** What an expression stands for, if it is a unit, an import or a member of one. */
  referenceOf(expression: Node, depth = 0): Reference | undefined {
    if (depth > MAX_DEPTH) return undefined;
    const node = settled(expression);
    switch (node.type) {
      case "Identifier":
        return this.referenceOfBinding(this.#tracer.bindingOf(node), depth);
      case "MemberExpression": {
        const key = keyOf(node);
        return key === undefined ? undefined : extend(this.referenceOf(node.object, depth + 1), key);
      }
      case "ThisExpression": {
        const owner = ownerOfThis(node);
        return owner && extend(this.at(owner), SELF);
      }
      case "Super": {
        const owner = ownerOfThis(node);
        return owner && "superClass" in owner && owner.superClass
          ? extend(this.referenceOf(owner.superClass, depth + 1), INSTANCE)
          : undefined;
      }
      case "NewExpression":
        return extend(this.referenceOf(node.callee, depth + 1), INSTANCE);
      case "ImportExpression":
        return moduleNamed(node.source);
      case "CallExpression": {
        const receiver = receiverOf(node);
        if (receiver) return calleeName(node) === "bind" ? this.referenceOf(receiver, depth + 1) : undefined;
        return this.#tracer.isRequire(node) ? moduleNamed(node.arguments[0]) : undefined;
      }
      default:
        return kindOf(node) && this.at(node);
    }
  }

  referenceOfBinding(binding: Binding | undefined, depth = 0): Reference | undefined {
    if (!binding || "module" in binding) return binding;
    return extend(this.referenceOfStored(binding.value, depth + 1), ...binding.path);
  }

  /** As `referenceOf`, for a value kept under a name. A kept console method is a unit, as if wrapped in a function. */
  referenceOfStored(value: Node, depth = 0): Reference | undefined {
    const node = settled(value);
    if (!this.#isConsoleMethod(node)) return this.referenceOf(node, depth);
    this.of(node).isCapture = true;
    return this.at(node);
  }

  #isConsoleMethod(node: Node): boolean {
    const member = node.type === "CallExpression" && calleeName(node) === "bind" ? receiverOf(node) : node;
    if (member?.type !== "MemberExpression") return false;
    const method = keyOf(member) ?? "";
    return STDOUT_METHODS.has(method) && this.#tracer.apiOf(member) === `console.${method}`;
  }

  indexOf(node: Node): number {
    let index = this.#indexes.get(node);
    if (index === undefined) {
      index = this.list.push(createUnit(kindOf(node) ?? "function", node.range[0], node.range[1], nameOf(node))) - 1;
      this.#indexes.set(node, index);
    }
    return index;
  }
}

export function extend(reference: Reference | undefined, ...keys: string[]): Reference | undefined {
  if (!reference || keys.length === 0) return reference;
  const path = reference.path.concat(keys);
  return "unit" in reference ? { unit: reference.unit, path } : { module: reference.module, path };
}

function moduleNamed(source: Node | undefined): Reference | undefined {
  const module = stringOf(source);
  return module === undefined ? undefined : { module, path: [] };
}

function kindOf(node: Node): Unit["kind"] | undefined {
  switch (node.type) {
    case "Program":
      return "module";
    case "ArrowFunctionExpression":
    case "FunctionDeclaration":
    case "FunctionExpression":
      return "function";
    case "ClassDeclaration":
    case "ClassExpression":
      return "class";
    case "ArrayExpression":
    case "ObjectExpression":
      return "object";
    default:
      return undefined;
  }
}

function nameOf(node: Node): string | undefined {
  if ("id" in node && node.id?.type === "Identifier") return node.id.name;
  const { parent } = node;
  switch (parent?.type) {
    case "VariableDeclarator":
      return parent.id.type === "Identifier" ? parent.id.name : undefined;
    case "MethodDefinition":
    case "Property":
    case "PropertyDefinition":
      return keyOf(parent);
    case "AssignmentExpression":
      return parent.left.type === "MemberExpression" ? keyOf(parent.left) : undefined;
    default:
      return undefined;
  }
}
