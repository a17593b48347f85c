import { memo } from "../../reach/collections.js";
import { createUnit, type Reference, type Unit } from "../../reach/summary.js";
import type { Node } from "./nodes.js";

/** The units of one file, made when first asked for since a function can be named before it is declared. */
export class Units {
  readonly top: Unit;
  readonly list: Unit[];
  readonly #references = new Map<Node, Reference & { unit: number }>();
  readonly #kindOf: (node: Node) => Unit["kind"];

  constructor(text: string, kindOf: (node: Node) => Unit["kind"]) {
    this.top = createUnit("module", 0, text.length + 1);
    this.list = [this.top];
    this.#kindOf = kindOf;
  }

  add(unit: Unit): Reference & { unit: number } {
    return { unit: this.list.push(unit) - 1, path: [] };
  }

  /** A reference to the unit that the node is. */
  at(node: Node): Reference & { unit: number } {
    return memo(this.#references, node, () =>
      this.add(createUnit(this.#kindOf(node), ...node.range, node.get("name")?.text)),
    );
  }

  of(node: Node): Unit {
    return this.list[this.at(node).unit] as Unit;
  }

  /** The units, with their contents in the order of the text. */
  finish(): Unit[] {
    for (const { uses, marks } of this.list) for (const items of [uses, marks]) items.sort((a, b) => a.at - b.at);
    return this.list;
  }
}
