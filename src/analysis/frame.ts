/** One run through an activation: where it stands, and how it reads and writes the heap. */
import type { Instruction, Temporary, Variable } from "../ir/ir.js";
import type { Activation, Event } from "./activation.js";
import { allocate } from "./allocation.js";
import { handOver } from "./escapes.js";
import type { Execution } from "./executions.js";
import type { Grain } from "./grain.js";
import type { Cell, Obj, Shape } from "./heap.js";
import type { Narrowing } from "./narrowing.js";
import type { Program, Site } from "./program.js";
import type { Solver } from "./solver.js";
import { NONE, UNKNOWN, type Value, type Values } from "./values.js";
import { coarseUnion, type Limits, union, without } from "./sets.js";

type WithoutIndex<Union> = Union extends unknown ? Omit<Union, "index"> : never;

export class Frame {
  readonly solver: Solver;
  readonly program: Program;
  readonly activation: Activation;
  readonly temporaries: (Values | undefined)[];
  /** The objects that this run has handed to code out of sight. */
  escaped: Set<Obj> | undefined;
  /** A hash of the functions among the arguments. See `allocate`. */
  codeGiven: number | undefined;
  readonly narrowings: Narrowing[] = [];
  readonly grain: Grain;
  index = 0;
  /** The record that is being made of the instruction, if one is. */
  execution: Execution | undefined;
  /** Every path that is still running passes this instruction. */
  isOnEveryPath = true;
  /** So does every call of the function: no path has returned yet. */
  isOnEveryCall = true;
  /** The instruction ran in an earlier run too. */
  isRepeat = false;
  /** How often a variable has gained a value after it was read. A loop goes round again when this has grown. */
  changes = 0;
  readonly #locals: (Values | undefined)[] = [];
  readonly #isRead: boolean[] = [];
  #spilling: Set<Value> | undefined;

  constructor(solver: Solver, activation: Activation) {
    this.solver = solver;
    this.program = solver.program;
    this.activation = activation;
    this.grain = solver.grainIn(activation.routine);
    this.temporaries = activation.arguments.slice();
  }

  /** Starts with those of the values that an earlier run has left which are `isWanted`. */
  inherit(earlier: Frame, isWanted: (kind: "variable" | "temporary", slot: number) => boolean): void {
    earlier.temporaries.forEach((values, slot) => {
      if (isWanted("temporary", slot)) this.temporaries[slot] = values;
    });
    earlier.#locals.forEach((values = NONE, slot) => {
      if (!isWanted("variable", slot)) return;
      const fromOutside = earlier.activation.variables[slot]?.fromOutside ?? NONE;
      this.activation.variable(slot).values = this.#locals[slot] = union(values, fromOutside);
    });
  }

  get file(): string {
    return this.activation.routine.file.path;
  }

  get site(): Site {
    return this.activation.routine.site(this.index);
  }

  get instruction(): Instruction {
    return this.activation.routine.code.instructions[this.index] as Instruction;
  }

  /** The instruction runs once, on every way to serving. */
  get isCertain(): boolean {
    return this.isOnEveryCall && this.activation.isCertain && !this.#followsRequests;
  }

  get #followsRequests(): boolean {
    return this.activation.way?.followsRequests(this.index) ?? false;
  }

  note(event: WithoutIndex<Event>, detail?: string | number): void {
    this.activation.addEvent(Object.assign(event, { index: this.index }), detail);
  }

  /** The object that this instruction makes. One that makes several tells them apart by `part`. */
  make(shape: Shape, part = ""): Obj {
    return allocate(this, `${this.index} ${shape} ${part}`, shape, this.instruction);
  }

  read(cell: Cell): Values {
    this.solver.hooks?.noteRead?.(cell);
    cell.addReader(this.execution ?? this.activation);
    return cell.values;
  }

  /** What a cell or a parameter holds once it has been given the values too. */
  joined(old: Values, values: Values, isFine = this.grain.isFine, limits?: Limits): Values {
    const all = isFine ? union(old, values, limits) : coarseUnion(old, values);
    return all === old || all.length <= this.grain.setSize ? all : this.#spill(old, all);
  }

  #spill(old: Values, all: Values): Values {
    // A bound function may be among its own arguments, and so spill again as it is handed over.
    const spilt = all.slice(old.length).filter((value) => !this.#spilling?.has(value));
    for (const value of spilt) (this.#spilling ??= new Set()).add(value);
    handOver(this, spilt, { opens: false });
    for (const value of spilt) this.#spilling?.delete(value);
    return union(old, UNKNOWN);
  }

  add(cell: Cell, values: Values): void {
    if (this.solver.hooks?.withholds?.(this, cell, values)) return;
    const old = cell.values;
    const all = this.joined(old, values);
    this.solver.set(cell, cell.values === old ? all : union(cell.values, all));
  }

  /**
   * An assignment that `replaces` hides the old values from those who read later: after `let quiet = false` and
   * `quiet = true` at start-up, a handler sees only `true`. Running the first again must not bring `false` back. Nothing
   * is hidden from those who may have read already: from handlers by `db = null`, or from a timer by `isBusy = false`.
   */
  assign(cell: Cell, values: Values, replaces: boolean): void {
    const { activation, solver } = this;
    if (solver.hooks?.withholds?.(this, cell, values)) return;
    if (this.#followsRequests || activation.hasListeners) return this.add(cell, values);
    if (replaces && !this.isRepeat && cell.values.length > 0) {
      cell.replaced = union(cell.replaced, cell.values);
      cell.replacedBy = activation;
      activation.hasReplaced = true;
      return solver.set(cell, values);
    }
    const { replaced } = cell;
    if (replaced.length === 0) return this.add(cell, values);
    // The assignment that replaced them has turned out to be conditional.
    if (!replaces && cell.replacedBy === activation) {
      cell.replaced = NONE;
      return this.add(cell, union(replaced, values));
    }
    this.add(cell, this.isRepeat ? without(values, replaced) : values);
  }

  readTemporary(temporary: Temporary): Values {
    const values = this.temporaries[temporary.slot] ?? UNKNOWN;
    this.execution?.noteInput(temporary, values);
    return values;
  }

  readVariable(variable: Variable): Values {
    const owner = this.#ownerAt(variable.level);
    const all = owner === this.activation ? this.#readOwn(variable.slot) : this.read(owner.variable(variable.slot));
    let values = all;
    for (const { variable: narrowed, from, to, narrow } of this.narrowings)
      if (narrowed === variable && from <= this.index && this.index < to) values = narrow(values);
    if (owner === this.activation || values !== all) this.execution?.noteInput(variable, values);
    return values;
  }

  /** Whether no other function assigns the variable. */
  isOnlyWriterOf({ level, slot }: Variable): boolean {
    const { routine, variables } = this.activation;
    return level === routine.code.level && !variables[slot]?.fromOutside.length;
  }

  #readOwn(slot: number): Values {
    this.#isRead[slot] = true;
    const own = this.#locals[slot] ?? NONE;
    if (!this.activation.routine.isScope) return own;
    const cell = this.activation.variable(slot);
    cell.isReadByOwner = true;
    return union(own, cell.fromOutside);
  }

  assignVariable({ level, slot }: Variable, values: Values): void {
    const owner = this.#ownerAt(level);
    if (owner !== this.activation) return this.assignFromOutside(owner, slot, values);
    const old = this.#locals[slot] ?? NONE;
    const now = (this.#locals[slot] = this.isOnEveryPath ? values : union(old, values));
    if (now !== old && this.#isRead[slot]) this.changes++;
    if (!owner.routine.isScope) return;
    const cell = owner.variable(slot);
    this.assign(cell, values, this.isOnEveryCall && cell.fromOutside.length === 0);
  }

  assignFromOutside(owner: Activation, slot: number, values: Values): void {
    const cell = owner.variable(slot);
    if (this.solver.hooks?.withholds?.(this, cell, values)) return;
    const old = cell.fromOutside;
    cell.fromOutside = union(old, values);
    if (cell.fromOutside !== old && cell.isReadByOwner) this.solver.invalidate(owner);
    this.assign(cell, values, this.isCertain && owner.callers <= 1);
  }

  #ownerAt(level: number): Activation {
    let owner = this.activation;
    while (owner.routine.code.level > level) owner = owner.scope as Activation;
    return owner;
  }
}
