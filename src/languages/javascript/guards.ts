import type { TSESTree } from "@typescript-eslint/utils";
import { memo } from "../../reach/collections.js";
import type { Unit } from "../../reach/summary.js";
import type { Guard, Term, UnitTerms } from "../../reach/terms.js";
import { type Call, calleeName, type Node } from "../../syntax/nodes.js";
import { packageOf } from "../../syntax/origins.js";
import type { Values } from "../../syntax/values.js";
import { not, type Terms } from "./terms.js";

type Choice =
  TSESTree.AssignmentPattern | TSESTree.ConditionalExpression | TSESTree.IfStatement | TSESTree.LogicalExpression;

/** For each unit. Every write in it is held against them all. */
const MAX_GUARDS = 200;
const BUILT_IN_METHOD =
  /^(?:every|filter|forEach|has|includes|indexOf|join|map|push|replace|slice|some|sort|split|(?:start|end)sWith|to[A-Z]\w+|trim|values)$/;
const JUMP = /^(?:Return|Throw|Break|Continue)Statement$/;

/** Finds the guards of each unit and the arguments of its calls. That waits for the walk's end, when every field is known. */
export class Guards {
  readonly terms: Terms;
  readonly #values: Values;
  readonly #choices: [Unit, Choice][] = [];
  readonly #calls: [Unit, Call][] = [];

  constructor(values: Values, terms: Terms) {
    this.#values = values;
    this.terms = terms;
  }

  noteChoice(unit: Unit, choice: Choice): void {
    this.#choices.push([unit, choice]);
  }

  /** Calls into packages and globals lead to no unit. Nor, as a rule, do the methods of arrays and strings. */
  noteCall(unit: Unit, call: Call, api: string | undefined): void {
    const isBuiltIn = call.callee.type === "MemberExpression" && BUILT_IN_METHOD.test(calleeName(call) ?? "");
    if (!isBuiltIn && packageOf(api) === undefined) this.#calls.push([unit, call]);
  }

  finish(): Map<Unit, UnitTerms> {
    const found = new Map<Unit, UnitTerms>();
    const of = (unit: Unit): UnitTerms => memo(found, unit, () => ({ guards: [], given: [] }));
    for (const [unit, choice] of this.#choices) {
      const { guards } = of(unit);
      if (guards.length < MAX_GUARDS) this.#addGuards(guards, choice);
    }
    for (const [unit, call] of this.#calls) {
      if (!this.#keepsPositions(call)) continue;
      const terms = call.arguments.map((argument) => this.terms.of(argument));
      of(unit).given.push({ at: call.range[1] - 1, terms });
    }
    return found;
  }

  #addGuards(guards: Guard[], choice: Choice): void {
    const add = ([start, end]: Node["range"], test: Term | undefined): unknown =>
      test && guards.push({ start, end, test });
    if (choice.type === "AssignmentPattern") return void add(choice.right.range, not(this.terms.ofPattern(choice)));
    if (choice.type === "LogicalExpression") {
      const left = this.terms.of(choice.left);
      add(choice.right.range, choice.operator === "&&" ? left : not(left));
      return;
    }
    const { consequent, alternate, parent, range } = choice;
    const test = this.terms.of(choice.test);
    add(consequent.range, test);
    if (alternate) add(alternate.range, not(test));
    const last = consequent.type === "BlockStatement" ? consequent.body.at(-1) : consequent;
    if (parent.type === "BlockStatement" && JUMP.test(last?.type ?? "")) add([range[1], parent.range[1]], not(test));
  }

  /** Whether each argument goes to the parameter at its own position. */
  #keepsPositions(call: Call): boolean {
    if (/^(?:call|apply)$/.test(calleeName(call) ?? "")) return false;
    const binding = this.#values.bindingOf(call.callee);
    const isBound =
      binding && "value" in binding && binding.value.type === "CallExpression" && calleeName(binding.value) === "bind";
    return !isBound && !call.arguments.some(({ type }) => type === "SpreadElement");
  }
}
