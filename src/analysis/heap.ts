/** Objects, and the cells that hold what variables and fields may be. */
import type { Driven } from "../catalog/behaviour.js";
import type { Annotation } from "../ir/ir.js";
import type { Activation } from "./activation.js";
import type { Api } from "./apis.js";
import type { CellReader } from "./executions.js";
import { ABSENT, AbstractValue, type Closure, NONE, type Typed, type Value, type Values } from "./values.js";
import { isCode } from "./sets.js";

/** All that a variable or a field may hold at any time. Whoever reads it runs again when that changes. */
export class Cell {
  values: Values = NONE;
  /** Most cells have one reader, and need no list. This is `null` once all have been told of a change. */
  #lastReader: CellReader | null | undefined;
  #earlierReaders: CellReader[] | undefined;
  /** What an assignment that surely runs has replaced, and the function that it is in. */
  replaced: Values = NONE;
  replacedBy: Activation | undefined;
  /** For a variable: what functions other than its own have assigned, and whether its own has read it. */
  fromOutside: Values = NONE;
  isReadByOwner = false;

  /** For a field: the object that has it. */
  readonly owner: Obj | undefined;

  constructor(values: Values = NONE, owner?: Obj) {
    this.values = values;
    this.owner = owner;
  }

  get wasAskedFor(): boolean {
    return this.#lastReader !== undefined || this.isReadByOwner;
  }

  /** Nothing has ever looked at it, or gone through all that its owner has. */
  get isUnread(): boolean {
    return !this.wasAskedFor && !this.owner?.isWatched;
  }

  get readers(): CellReader[] {
    return this.#lastReader ? [...(this.#earlierReaders ?? []), this.#lastReader] : [];
  }

  addReader(reader: CellReader): void {
    const last = this.#lastReader;
    if (last === reader) return;
    this.#lastReader = reader;
    if (!last) return;
    if (this.#earlierReaders) this.#earlierReaders.push(last);
    else this.#earlierReaders = [last];
  }

  /** Has its readers run again, and forgets them. */
  tellReaders(solver: { tell(reader: CellReader): void }): void {
    if (!this.#lastReader) return;
    if (this.#earlierReaders) for (const reader of this.#earlierReaders) solver.tell(reader);
    solver.tell(this.#lastReader);
    this.#lastReader = null;
    this.#earlierReaders = undefined;
  }
}

/** A `resolver` is the function that settles a promise. */
export type Shape = "record" | "dictionary" | "list" | "instance" | "class" | "module" | "resolver";

/** All the objects that one place in the code makes, in one activation. */
export class Obj extends AbstractValue {
  readonly kind = "object";
  readonly shape: Shape;
  readonly creator: Activation | undefined;
  /** The part of the program that made it or, for an instance, its class. It is the same in every solver. */
  readonly source: object;
  /** An empty cell is a field that someone has looked for in vain. */
  readonly fields = new Map<string, Cell>();
  /** For a list: how many elements have a known position. */
  length = 0;
  /** It was handed to code out of sight, so an unknown value may be this object. */
  isLost = false;
  escapes = 0;
  isUnderConstruction = false;
  /** For an instance: its class says whether it is true. */
  mayBeFalse = false;
  /** The most that is in it, at any depth. `code` is a function, a class or a stream. */
  holds: "data" | "instances" | "code";
  /** A field holds a flag or a word, by which a function that is given it may choose what to do. */
  hasSettings = false;
  /** It stands for the objects of several activations. */
  isShared = false;
  /** For a module: its top level. For a class: what frameworks and declared types need of it. */
  top: Activation | undefined;
  type: ClassInfo | undefined;
  /** For an instance of a subclass of a library's command: the command that it is. */
  asCommand: Api | undefined;
  #rest: Cell | undefined;
  #parents: Cell | undefined;
  #growth: Cell | undefined;

  constructor(shape: Shape, creator: Activation | undefined, source: object) {
    super();
    this.shape = shape;
    this.creator = creator;
    this.source = source;
    this.holds = shape === "class" || shape === "module" || shape === "resolver" ? "code" : "data";
  }

  field(name: string): Cell {
    let cell = this.fields.get(name);
    if (!cell) this.fields.set(name, (cell = new Cell(NONE, this)));
    return cell;
  }

  /** Of the fields that hold something. */
  get filledNames(): string[] {
    const names: string[] = [];
    this.fields.forEach((cell, name) => cell.values.length > 0 && names.push(name));
    return names;
  }

  /** Notes what one of its fields now holds. Says whether those who go through all of them have to hear of it. */
  takeIn(values: Values, isNewField: boolean): boolean {
    const before = this.holds;
    this.hasSettings ||= values.length <= 2 && values.every(isSetting);
    if (before !== "code") this.holds = values.some(isCode) ? "code" : values.some(hasMethods) ? "instances" : before;
    return isNewField || this.holds !== before;
  }

  /** What was stored under keys that are not known. */
  get rest(): Cell {
    return (this.#rest ??= new Cell(NONE, this));
  }

  /** Where a member that it lacks is looked for: its class, its bases, or something unknown that was spread into it. */
  get parents(): Cell {
    return (this.#parents ??= new Cell());
  }

  /** Holds nothing. Whoever goes through all fields reads it, to hear of new ones. */
  get growth(): Cell {
    return (this.#growth ??= new Cell());
  }

  get isWatched(): boolean {
    return this.#growth !== undefined;
  }
}

export interface ClassInfo {
  name: string;
  annotations: readonly Annotation[];
  /** Those of subclasses too. */
  instances: Cell;
  subclasses: Cell;
  /** The names for which some code has gone through all of its members. */
  sought: Set<RegExp>;
  typed?: Typed;
  /** An object that stands in where none is seen to be made. */
  standIn?: Obj;
  /** The methods that a framework calls. */
  driven?: [name: string, method: Closure, record: Driven][];
}

export function hasMethods(value: Value): boolean {
  return value.kind === "typed" || (value.kind === "object" && (value.shape === "instance" || value.holds !== "data"));
}

function isSetting(value: Value): boolean {
  return value.kind === "literal" ? typeof value.value !== "number" : value.kind === "flag" || value === ABSENT;
}
