/** What a passage on trial would do to the rest of the program, in a form that can be held against another passage's. */
import type { Activation } from "./activation.js";
import { type Cell, hasMethods, type Obj } from "./heap.js";
import { isCode } from "./sets.js";
import type { Value, Values } from "./values.js";

/** A write to a cell that was there before the trial. */
export interface Write {
  cell: Cell;
  values: Values;
  /** It is made on every call of its function, and so may hide what was there. */
  isSure: boolean;
}

export class Footprint {
  /** The cells that it writes, but that nothing reads. */
  readonly unread = new Set<Pick<Cell, "isUnread">>();
  readonly #writes: Write[] = [];
  readonly #described = new Map<Obj, number>();
  readonly #own: ReadonlySet<Activation | undefined>;

  /** `own` are the activations of the trial. */
  constructor(own: ReadonlySet<Activation | undefined>) {
    this.#own = own;
  }

  get hasWrites(): boolean {
    return this.#writes.length > 0;
  }

  add(write: Write): void {
    const { cell, values } = write;
    // An object that comes to hold code is treated with more care, whether or not the field is read.
    const isInert = cell.owner
      ? !values.some((value) => isCode(value) || hasMethods(value))
      : values.every((value) => this.#isOwn(value) && value.shape === "instance");
    if (isInert && cell.isUnread) this.unread.add(cell);
    else this.#writes.push(write);
  }

  hasWritesOf(other: Footprint): boolean {
    const isSame = ({ cell, values, isSure }: Write, index: number): boolean => {
      const theirs = other.#writes[index] as Write;
      return (
        cell === theirs.cell && isSure === theirs.isSure && this.describe(values) === other.describe(theirs.values)
      );
    };
    return this.#writes.length === other.#writes.length && this.#writes.every(isSame);
  }

  /** Each trial makes objects of its own, so those are told by what they hold, and after that by a number. */
  describe(values: Values): string {
    const texts = values.map((value) => (this.#isOwn(value) ? this.#describeObject(value) : String(value.id)));
    return texts.sort().join();
  }

  #describeObject(object: Obj): string {
    if (this.#described.has(object)) return `#${this.#described.get(object)}`;
    this.#described.set(object, this.#described.size);
    const { shape, length, isLost, isShared, fields, rest, parents } = object;
    // What a class or a promise does is not all in its cells.
    if (shape === "class" || shape === "resolver") return String(object.id);
    const held = [...fields].flatMap(([name, { values }]) =>
      values.length > 0 ? `${JSON.stringify(name)}:${this.describe(values)}` : [],
    );
    const hidden = [rest, parents].map(({ values }) => this.describe(values));
    return `{${[shape, length, isLost, isShared, ...hidden, ...held].join(";")}}`;
  }

  #isOwn(value: Value): value is Obj {
    return value.kind === "object" && this.#own.has(value.creator);
  }
}
