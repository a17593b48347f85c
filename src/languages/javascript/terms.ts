import type { TSESTree } from "@typescript-eslint/utils";
import { settle } from "../../reach/collections.js";
import type { Pair, Term } from "../../reach/terms.js";
import { truthOf, WHILE_SERVING } from "../../reach/truth.js";
import { isExported } from "../../syntax/bindings.js";
import { isChanged, isEscape } from "../../syntax/changes.js";
import { Conditions } from "../../syntax/conditions.js";
import { assignmentTo, enclosingFunction, isFunction, keyOf, keyOn, type Node, unwrap } from "../../syntax/nodes.js";
import { literalOf, type Values } from "../../syntax/values.js";
import { ClosedFields } from "./closed-fields.js";
import type { Units } from "./units.js";

type Known = Term | undefined;

/** What a variable or a field holds. If the file makes it as an object, `escapes` are the uses that let others change it. */
interface Held {
  term: Known;
  size: number;
  escapes: Node[];
}

const NOTHING: Held = { term: undefined, size: 0, escapes: [] };

/** Real flags are shallow and small; the limits keep long chains of operators and aliases cheap. */
const MAX_NESTING = 10;
const MAX_SIZE = 100;
/** Text that any test of the mode holds. */
const MODE_WORD = /stdio|http|sse|tty|mcp/i;
const MAX_TEST_LENGTH = 200;
const TESTS: ReadonlySet<string> = new Set(["BinaryExpression", "CallExpression", "Identifier", "MemberExpression"]);

const STDERR_WRITER = /^(?:console\.(?:error|warn)|process\.stderr)$/;
const ANY_OBJECT: Term = { kind: "object", parts: [{ value: undefined }] };

/** Turns expressions into terms. A parameter's object is taken not to be changed by another file that it is given to. */
export class Terms {
  readonly fields: ClosedFields;
  readonly #values: Values;
  readonly #units: Units;
  readonly #text: string;
  readonly #conditions: Conditions;
  readonly #held = new Map<object, Held>();
  #size = 0;

  constructor(values: Values, units: Units, text: string) {
    this.fields = new ClosedFields(text);
    this.#values = values;
    this.#units = units;
    this.#text = text;
    this.#conditions = new Conditions(values);
  }

  of(expression: Node, depth = 0): Known {
    if (depth > MAX_NESTING) return undefined;
    const node = unwrap(expression);
    this.#size++;
    return this.#modeOf(node) ?? this.#structureOf(node, depth + 1);
  }

  #modeOf(node: Node): Known {
    const [start, end] = node.range;
    const mayAsk = TESTS.has(node.type) && end - start < MAX_TEST_LENGTH;
    if (!mayAsk || !MODE_WORD.test(this.#text.slice(start, end))) return undefined;
    const value = truthOf(this.#conditions.of(node), WHILE_SERVING);
    if (value === undefined) return undefined;
    // A flag is known by its truth alone: `isTTY` is undefined on a pipe, and `stdioOptions` is an object.
    return pair("either", constant(value), value ? ANY_OBJECT : constant(undefined));
  }

  #structureOf(node: Node, depth: number): Known {
    switch (node.type) {
      case "Literal":
      case "TemplateLiteral": {
        const value = literalOf(node);
        return value === undefined ? undefined : constant(value);
      }
      case "ArrayExpression":
      case "ArrowFunctionExpression":
      case "FunctionExpression":
      case "NewExpression":
        return ANY_OBJECT;
      case "ObjectExpression":
        return { kind: "object", parts: node.properties.map((property) => this.#partOf(property, depth)).reverse() };
      case "Identifier":
        return this.#ofIdentifier(node, depth);
      case "MemberExpression":
        if (STDERR_WRITER.test(this.#text.slice(...node.range))) return ANY_OBJECT;
        return node.object.type === "ThisExpression"
          ? this.#ofField(node, depth)
          : this.#member(this.of(node.object, depth), keyOf(node));
      case "UnaryExpression":
        return node.operator === "!" ? not(this.of(node.argument, depth)) : undefined;
      case "LogicalExpression":
        return pair(node.operator, this.of(node.left, depth), this.of(node.right, depth));
      case "ConditionalExpression":
        return pair("either", this.of(node.consequent, depth), this.of(node.alternate, depth));
      case "BinaryExpression": {
        const left = /^[!=]==$/.test(node.operator) ? this.of(node.left, depth) : undefined;
        const right = left && this.of(node.right, depth);
        const equality = right && pair("===", left, right);
        return node.operator === "!==" ? not(equality) : equality;
      }
      default:
        return undefined;
    }
  }

  #partOf(property: TSESTree.ObjectLiteralElement, depth: number): { key?: string; value: Known } {
    if (property.type === "SpreadElement") return { value: this.of(property.argument, depth) };
    const key = keyOf(property);
    return { key, value: key !== undefined && property.kind === "init" ? this.of(property.value, depth) : undefined };
  }

  #ofIdentifier(node: TSESTree.Identifier, depth: number): Known {
    const variable = this.#values.variableOf(node);
    if (!variable) return node.name === "undefined" ? constant(undefined) : undefined;
    const [id, other] = variable.identifiers;
    const usesOf = (): Node[] => variable.references.map(({ identifier }) => identifier).filter((use) => use !== id);
    const held = this.#hold(variable, usesOf, depth, () => {
      if (variable.defs[0]?.type === "FunctionName") return ANY_OBJECT;
      const term = id && !other ? this.ofPattern(id, depth) : undefined;
      return term?.kind === "object" && isExported(variable) ? undefined : term;
    });
    return isKeptFor(held, node) ? held.term : undefined;
  }

  /** What a declaration binds to a part of its pattern. */
  ofPattern(target: Node, depth = 0): Known {
    const { parent } = target;
    if (parent && isFunction(parent)) {
      const [first] = parent.params;
      const position = (parent.params as Node[]).indexOf(target);
      const index = first?.type === "Identifier" && first.name === "this" ? position - 1 : position;
      return position < 0 ? undefined : { kind: "parameter", unit: this.#units.indexOf(parent), index };
    }
    switch (parent?.type) {
      case "VariableDeclarator":
        // A `var` can be read where its declaration has not run.
        return parent.init && parent.parent.kind !== "var" ? this.of(parent.init, depth) : undefined;
      case "AssignmentPattern": {
        const given = this.ofPattern(parent, depth);
        return given && pair("default", given, this.of(parent.right, depth));
      }
      case "Property":
        return this.#member(this.ofPattern(parent.parent, depth), keyOf(parent));
      case "TSParameterProperty":
        return this.ofPattern(parent, depth);
      default:
        return undefined;
    }
  }

  #ofField(node: TSESTree.MemberExpression, depth: number): Known {
    const field = this.fields.of(node);
    if (!field) return undefined;
    const { source, isParameter, uses } = field;
    const firstOf = (): Known => (isParameter ? this.ofPattern(source, depth) : this.of(source, depth));
    const held = this.#hold(field, () => uses, depth, firstOf);
    return isKeptFor(held, node) ? held.term : undefined;
  }

  /** A term is shared by all who read its holder, so its size counts for each of them. */
  #hold(holder: object, usesOf: () => Node[], depth: number, firstOf: () => Known): Held {
    const before = this.#size;
    // A value may be built from the one before it.
    const held = settle(this.#held, holder, NOTHING, () => {
      const first = firstOf();
      const uses = first ? usesOf() : [];
      const assigned = first && this.#withAssignments(first, uses, depth);
      const term =
        assigned &&
        withChanges(
          assigned,
          uses.filter((use) => assignmentTo(use)?.operator !== "="),
        );
      const size = (this.#size - before) * (term === assigned ? 1 : 2);
      if (!term || size > MAX_SIZE) return NOTHING;
      return { term, size, escapes: first.kind === "object" && first !== ANY_OBJECT ? uses.filter(isEscape) : [] };
    });
    this.#size = before + held.size;
    return held;
  }

  /** The first value, or that of a setter if it runs. An object that is set later is not followed. */
  #withAssignments(first: Term, uses: Node[], depth: number): Term {
    let term = first;
    for (const use of uses) {
      const assignment = assignmentTo(use);
      if (assignment?.operator !== "=") continue;
      const [setter, later] = [enclosingFunction(use), this.of(assignment.right, depth)];
      const value = later?.kind === "object" ? undefined : later;
      const right: Known = setter
        ? { kind: "assigned", unit: this.#units.indexOf(setter), at: use.range[0], value }
        : value;
      term = { kind: "either", left: term, right };
    }
    return term;
  }

  #member(object: Known, key: string | undefined): Known {
    return object && key !== undefined && !this.fields.isSetFromOutside(key)
      ? { kind: "member", object, key }
      : undefined;
  }
}

export function not(operand: Known): Known {
  return operand && { kind: "not", operand };
}

function constant(value: Extract<Term, { kind: "constant" }>["value"]): Term {
  return { kind: "constant", value };
}

function pair(kind: Pair["kind"], left: Known, right: Known): Known {
  return (left ?? right) && { kind, left, right };
}

/** Whether nothing but this read can have changed what is held. */
function isKeptFor({ escapes }: Held, read: Node): boolean {
  return escapes.every((escape) => escape === read);
}

/** The term, less what these uses of its holder change. */
function withChanges(term: Term, uses: Node[]): Known {
  const keys = uses.filter(isChanged).map(keyOn);
  if (keys.length === 0) return term;
  if (keys.includes(undefined)) return undefined;
  const unknown = [...new Set(keys)].map((key) => ({ key, value: undefined }));
  return pair("&&", term, { kind: "object", parts: [...unknown, { value: term }] });
}
