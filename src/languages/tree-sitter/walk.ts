import { SERVER_METHODS } from "../../catalog/frameworks.js";
import type { Anchor, Arm, Block, Condition, Flow, Summary } from "../../reach/summary.js";
import { not } from "../../syntax/conditions.js";
import { type Fate, Recorder } from "../javascript/recorder.js";
import type { Guards } from "./guards.js";
import { entryOf, type Node } from "./nodes.js";
import type { Units } from "./units.js";

export type Visitors<Context> = Readonly<Record<string, (walk: Walk<Context>, node: Node, fate: Fate) => void>>;

type Nodes = readonly (Node | undefined)[];

/** Visits a tree and records its summary. It knows control flow; a language's visitors know its node types. */
export class Walk<Context> {
  readonly file: Context;
  readonly units: Units;
  readonly guards: Guards;
  readonly record: Recorder;
  readonly #visitors: Visitors<Context>;

  constructor(file: Context, units: Units, guards: Guards, visitors: Visitors<Context>) {
    this.file = file;
    this.units = units;
    this.guards = guards;
    this.record = new Recorder(units.top);
    this.#visitors = visitors;
  }

  visit(node: Node | undefined, fate: Fate = "pass"): void {
    const visitor = entryOf(this.#visitors, node?.type);
    if (node && visitor) visitor(this, node, fate);
    else if (node) this.visitAll(node.children);
  }

  visitAll(nodes: Nodes, fate?: Fate): void {
    for (const node of nodes) this.visit(node, fate);
  }

  /** `otherwise` spans the `else`, and records it. */
  branch(when: Condition | undefined, body: Node | undefined, otherwise?: Node | (() => Block)): void {
    if (!body) return;
    const arms: Arm[] = [{ ...this.block(body), when }];
    if (otherwise)
      arms.push({ ...(typeof otherwise === "function" ? otherwise() : this.block(otherwise)), isOtherwise: true });
    this.choice("branch", arms);
  }

  choice(kind: "branch" | "switch", arms: Arm[]): void {
    const [first, last] = [arms[0], arms.at(-1)];
    if (first && last) this.record.flow({ kind, start: first.start, end: last.end, arms });
  }

  /** `left and right`, `left or right`. */
  shortCircuit(node: Node, isAnd: boolean): void {
    this.visit(node.get("left"));
    const left = this.guards.of(node.get("left"));
    this.branch(isAnd ? left : not(left), node.get("right"));
  }

  loop(node: Node): void {
    const body = node.get("body");
    for (const child of node.children) {
      if (child === body) this.record.flow({ kind: "loop", ...this.block(body) });
      else this.visit(child);
    }
  }

  attempt(body: Node, handlers: readonly Node[], finalizer: readonly Node[]): void {
    const blocks = {
      body: this.block(body),
      handlers: handlers.map((handler) => this.block(handler)),
      finalizer: finalizer[0] && this.block(finalizer[0], ...finalizer.slice(1)),
    };
    const { end } = blocks.finalizer ?? blocks.handlers.at(-1) ?? blocks.body;
    this.record.flow({ kind: "try", start: body.range[0], end, ...blocks });
  }

  jump(kind: Extract<Flow, { at: number }>["kind"], { children, range }: Node): void {
    this.visitAll(children);
    const type = children[0]?.type ?? "false";
    const value = type === "true" ? true : /^(?:false|none|null_literal)$/.test(type) ? false : undefined;
    this.record.flow({ kind, at: range[1], value });
  }

  block(first: Node, ...rest: Node[]): Block {
    const range: [number, number] = [first.range[0], (rest.at(-1) ?? first).range[1]];
    return this.record.block({ range }, () => this.visitAll([first, ...rest]));
  }
}

export function anchor(form: Anchor["form"], { range: [start, end] }: Node): Anchor & { at: number } {
  return { kind: "anchor", form, at: end - 1, start, end };
}

export function createSummary(units: Units, known: Partial<Summary> = {}): Summary {
  const nothing = { reexports: [], isProgram: false, answersMethods: false, loadsFolders: [] };
  return { units: units.finish(), exports: new Map(), ...nothing, ...known };
}

/** `"tools/list"`, or a constant named after it. */
export function isServerMethod(word = ""): boolean {
  return SERVER_METHODS.has(word) || /^(?:METHOD_)?(?:TOOLS_(?:LIST|CALL)|LIST_TOOLS|CALL_TOOL)$/.test(word);
}

/** Whether a syntax error may have swallowed the place where the file starts serving. */
export function mayHideAnchor(units: Units, text: string, hint: RegExp): boolean {
  return hint.test(text) && !units.list.some(({ marks }) => marks.some(({ kind }) => /anchor|http/.test(kind)));
}
