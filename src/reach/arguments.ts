import { append, memo, settle } from "./collections.js";
import type { Edge, Module, Node } from "./graph.js";
import type { Linker } from "./linker.js";
import type { Program } from "./program.js";
import { isHolder } from "./summary.js";
import type { Given, ObjectTerm, Pair, Term, UnitTerms } from "./terms.js";

const TRUTHY = Symbol("truthy");
const FALSY = Symbol("falsy");

/** An object literal, with the place where it is written and the fields read from it so far. */
interface Made {
  term: ObjectTerm;
  place: Place;
  fields: Map<string, Field>;
}

type Value = string | number | boolean | null | undefined | typeof TRUTHY | typeof FALSY | Made;

interface Field {
  values: readonly Value[];
  mayBeAbsent: boolean;
}

interface Place {
  node: Node;
  at: number;
}

const ANYTHING: readonly Value[] = [TRUTHY, FALSY];
const ANY_FIELD: Field = { values: ANYTHING, mayBeAbsent: true };
const NO_FIELD: Field = { values: [], mayBeAbsent: true };

/** More possibilities than this decide no guard, and the limit keeps the work linear. */
const MAX_VALUES = 32;

/**
 * Rules out code behind a guard that no serving caller's arguments pass, and what only such code calls. It works
 * backwards from a write, over the edges that the walk took. Whatever it meets twice on one way could be anything.
 */
export class Arguments {
  readonly #program: Program;
  readonly #callers = new Map<Node, Edge[]>();
  readonly #nameUses = new Map<string | undefined, Edge[]>();
  readonly #names = new Map<Node, string[]>();
  readonly #terms = new Map<Module, Map<Node, UnitTerms | undefined>>();
  readonly #given = new Map<Node, Map<number, Given["terms"]>>();
  readonly #assigned = new Map<Term, readonly Value[]>();
  readonly #entered = new Map<Node, boolean>();
  readonly #parameters = new Map<Node, Map<string, readonly Value[]>>();

  constructor(linker: Linker, program: Program) {
    this.#program = program;
    for (const [name, members] of program.walk.membersByName)
      for (const { to } of members) append(this.#names, to, name);
    const bases = [...program.walk.visits.keys()].flatMap((node) => (isHolder(node.unit) ? linker.edgesOf(node) : []));
    for (const edge of [...program.taken, ...bases]) {
      if (edge.to) append(this.#callers, edge.to, edge);
      else append(this.#nameUses, edge.name, edge);
    }
  }

  allow(node: Node, at: number): boolean {
    const passes = (this.#termsOf(node)?.guards ?? []).every(
      ({ start, end, test }) => at < start || at >= end || this.#valuesOf(test, { node, at }).some(isTruthy),
    );
    return passes && this.#isEntered(node);
  }

  #termsOf(node: Node): UnitTerms | undefined {
    const { summary, nodes } = node.module;
    return memo(this.#terms, node.module, () => {
      const terms = summary.terms?.();
      return new Map(nodes.map((each, index) => [each, terms?.[index]]));
    }).get(node);
  }

  #isEntered(node: Node): boolean {
    if (this.#program.spine.has(node)) return true;
    return settle(this.#entered, node, true, () => {
      const edges = this.#edgesInto(node);
      return edges.length === 0 || edges.some(({ from, at }) => this.allow(from, at));
    });
  }

  #edgesInto(node: Node): Edge[] {
    const byName = (this.#names.get(node) ?? []).flatMap((name) => this.#nameUses.get(name) ?? []);
    return [...(this.#callers.get(node) ?? []), ...byName];
  }

  #valuesOf(term: Term | undefined, place: Place): readonly Value[] {
    if (!term) return ANYTHING;
    switch (term.kind) {
      case "constant":
        return [term.value];
      case "object":
        return [{ term, place, fields: new Map() }];
      case "parameter":
        return this.#passedTo(place.node.module.nodes[term.unit] as Node, term.index, place);
      case "assigned": {
        const [node, { at }] = [place.node.module.nodes[term.unit] as Node, term];
        const runs = this.#program.walk.visits.get(node)?.some((visit) => this.#program.liveOf(visit).has(at));
        return settle(this.#assigned, term, ANYTHING, () =>
          runs && this.allow(node, at) ? this.#valuesOf(term.value, { node, at }) : [],
        );
      }
      case "member": {
        const { values, mayBeAbsent } = this.#fieldOf(term.object, term.key, place);
        return mayBeAbsent ? [...values, undefined] : values;
      }
      case "not":
        return this.#valuesOf(term.operand, place).map((value) => !isTruthy(value));
      default:
        return distinct(combine(term.kind, this.#valuesOf(term.left, place), this.#valuesOf(term.right, place)));
    }
  }

  #passedTo(callee: Node, index: number, { node, at }: Place): readonly Value[] {
    const { spine, walk } = this.#program;
    // The call that starts the server, with whatever the command line holds, does not run the function's other branches.
    const isAside =
      node === callee &&
      spine.has(node) &&
      !walk.visits.get(node)?.some((visit) => visit.mode === "spine" && this.#program.liveOf(visit).has(at));
    const known = memo(this.#parameters, callee, () => new Map<string, readonly Value[]>());
    return settle(known, `${index} ${isAside}`, ANYTHING, () => {
      const calls = this.#edgesInto(callee).filter(
        (edge) => !(isAside && spine.targetsOf(edge)) && this.allow(edge.from, edge.at),
      );
      return calls.length === 0 ? ANYTHING : distinct(calls.flatMap((call) => this.#argumentOf(call, index)));
    });
  }

  #argumentOf({ from, at, how }: Edge, index: number): readonly Value[] {
    const calls = memo(
      this.#given,
      from,
      () => new Map(this.#termsOf(from)?.given.map((given) => [given.at, given.terms])),
    );
    const terms = how === "call" ? calls.get(at) : undefined;
    return terms && index >= terms.length ? [undefined] : this.#valuesOf(terms?.[index], { node: from, at });
  }

  #fieldOf(object: Term | undefined, key: string, place: Place): Field {
    const fields = this.#valuesOf(object, place).map((value) => {
      if (typeof value === "object" && value) return settle(value.fields, key, ANY_FIELD, () => this.#read(value, key));
      return isTruthy(value) || value === "" ? ANY_FIELD : NO_FIELD;
    });
    return {
      values: distinct(fields.flatMap(({ values }) => values)),
      mayBeAbsent: fields.some(({ mayBeAbsent }) => mayBeAbsent),
    };
  }

  #read({ term, place }: Made, key: string): Field {
    const values: Value[] = [];
    for (const part of term.parts) {
      if (part.key !== undefined && part.key !== key) continue;
      const field =
        part.key === undefined
          ? this.#fieldOf(part.value, key, place)
          : { values: this.#valuesOf(part.value, place), mayBeAbsent: false };
      values.push(...field.values);
      if (!field.mayBeAbsent) return { values, mayBeAbsent: false };
    }
    return { values, mayBeAbsent: true };
  }
}

function combine(operator: Pair["kind"], left: readonly Value[], right: readonly Value[]): Value[] {
  const otherwise = (keeps: (value: Value) => boolean): Value[] =>
    left.flatMap((value) => (keeps(value) ? [value] : right));
  // An unknown falsy value may be absent, or may not.
  const unsure = left.filter((value) => value === FALSY);
  switch (operator) {
    case "&&":
      return otherwise((value) => !isTruthy(value));
    case "||":
      return otherwise(isTruthy);
    case "??":
      return [...unsure, ...otherwise((value) => value != null && value !== FALSY)];
    case "default":
      return [...unsure, ...otherwise((value) => value !== undefined && value !== FALSY)];
    case "===":
      return left.flatMap((a) => right.flatMap((b) => equality(a, b)));
    case "either":
      return [...left, ...right];
  }
}

function equality(a: Value, b: Value): boolean[] {
  if (isTruthy(a) !== isTruthy(b)) return [false];
  const isVague = (value: Value): boolean => typeof value === "symbol" || (typeof value === "object" && value !== null);
  return isVague(a) || isVague(b) ? [true, false] : [a === b];
}

function isTruthy(value: Value): boolean {
  return value !== FALSY && Boolean(value);
}

function distinct(values: Value[]): readonly Value[] {
  const set = new Set(values);
  return set.size > MAX_VALUES ? ANYTHING : [...set];
}
