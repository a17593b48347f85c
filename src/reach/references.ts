import type { Codebase } from "./codebase.js";
import { closure, memo } from "./collections.js";
import { type Module, type Node, overrideOf } from "./graph.js";
import {
  CONSTRUCTOR,
  createUnit,
  INSTANCE,
  isHolder,
  type Mark,
  type Reference,
  SELF,
  type Summary,
  WHOLE_MODULE,
} from "./summary.js";

/** Where a reference leads. */
export interface Target {
  /** The holders on the way. */
  through: Node[];
  node?: Node;
  isInstance?: boolean;
  /** Members that could not be looked up, and go by name. */
  names: string[];
  /** The names are those of an object made by a package. */
  isForeign?: boolean;
}

type Found = readonly [Module, Reference];

/** Ends a cycle of aliases. */
const MAX_HOPS = 64;

/** Loads modules, and follows references through their exports and members. */
export class References {
  readonly codebase: Codebase;
  readonly #modules = new Map<string, Module>();
  readonly #exports = new Map<Module, Map<string, Found>>();
  readonly #members = new Map<Node, Map<string, Found | undefined>>();

  constructor(codebase: Codebase) {
    this.codebase = codebase;
  }

  module(file: string): Module {
    const counts = ({ requires }: Mark): boolean => !requires || this.codebase.resolve(requires, file) !== undefined;
    return memo(this.#modules, file, () => createModule(file, this.codebase.summaryOf(file), counts));
  }

  imported(specifier: string, from: Module): Module | undefined {
    const file = this.codebase.resolve(specifier, from.file);
    return file === undefined ? undefined : this.module(file);
  }

  /** With those that `export *` passes on. */
  exportsOf(module: Module): Map<string, Found> {
    return memo(this.#exports, module, () => {
      const found = new Map<string, Found>();
      for (const source of closure([module], (next) =>
        next.summary.reexports.flatMap((name) => this.imported(name, next) ?? []),
      )) {
        for (const [name, reference] of source.summary.exports) {
          if (!found.has(name) && (source === module || name !== "default")) found.set(name, [source, reference]);
        }
      }
      return found;
    });
  }

  follow(module: Module, reference: Reference): Target {
    return this.#follow([module, reference], [], createTarget(), 0);
  }

  #follow([module, reference]: Found, more: string[], target: Target, hops: number): Target {
    const path = more.length === 0 ? reference.path : [...reference.path, ...more];
    if (hops > MAX_HOPS) return target;
    if ("unit" in reference) return this.#descend(module.nodes[reference.unit] as Node, path, target, hops);

    const source = this.imported(reference.module, module);
    const [name] = path;
    if (module.summary.namesSubmodules && name !== undefined && name !== INSTANCE) {
      const inner = { module: `${reference.module}/${name}`, path: path.slice(1) };
      const isExport = source && source !== module && this.exportsOf(source).has(name);
      if (!source || (!isExport && this.codebase.resolve(inner.module, module.file) !== undefined))
        return this.#follow([module, inner], [], target, hops + 1);
    }
    if (source) return this.#export(source, path, target, hops);
    const instance = path.indexOf(INSTANCE);
    target.isForeign = instance >= 0;
    return instance < 0 ? target : byName(target, path.slice(instance));
  }

  #export(module: Module, path: string[], target: Target, hops: number): Target {
    const exports = this.exportsOf(module);
    const [name, ...rest] = path;
    const named = name === undefined ? undefined : exports.get(name);
    if (named) return this.#follow(named, rest, target, hops + 1);

    const members = name === "default" ? rest : path;
    const whole = exports.get(WHOLE_MODULE);
    if (whole) return this.#follow(whole, members, target, hops + 1);
    if (name === undefined) return arrive(target, module.namespace);
    return name === "default" && rest.length > 0 ? this.#export(module, rest, target, hops + 1) : byName(target, path);
  }

  #descend(node: Node, path: string[], target: Target, hops: number): Target {
    const isInstance = path[0] === INSTANCE || path[0] === SELF;
    const [key, ...rest] = isInstance ? path.slice(1) : path;
    if (!isHolder(node.unit))
      return isInstance
        ? byName(target, path)
        : arrive(byName(target, rest.length > 0 || !isInvocation(key) ? path : []), node);
    if (key === undefined) return arrive(target, node, isInstance);

    target.through.push(node);
    const member = this.#member(node, key, hops);
    if (!member) return byName(target, path);
    if (path[0] === SELF) target.names.push(overrideOf(key));
    return this.#follow(member, rest, target, hops + 1);
  }

  /** The holder's one member of that name, or its base's. */
  #member(holder: Node, name: string, hops: number): Found | undefined {
    const own = memo(this.#members, holder, () => {
      const members = new Map<string, Found | undefined>();
      for (const member of holder.unit.members) {
        if (member.name !== undefined)
          members.set(member.name, members.has(member.name) ? undefined : [holder.module, member.target]);
      }
      return members;
    });
    if (own.has(name) || hops > MAX_HOPS) return own.get(name);
    // Also ends a cycle of bases.
    own.set(name, undefined);
    for (const use of holder.unit.uses.toReversed()) {
      const base =
        use.kind === "reference"
          ? this.#follow([holder.module, use.target], [], createTarget(), hops + 1).node
          : undefined;
      const inherited = base && this.#member(base, name, hops + 1);
      if (inherited) return own.set(name, inherited).get(name);
    }
    return undefined;
  }
}

function isInvocation(key: string | undefined): boolean {
  return key === "call" || key === "apply";
}

/** One target is filled in on the way, with every field from the start, which keeps this hot path fast. */
function createTarget(): Target {
  return { through: [], node: undefined, isInstance: false, names: [], isForeign: false };
}

function arrive(target: Target, node: Node, isInstance = false): Target {
  target.node = node;
  target.isInstance = isInstance;
  return target;
}

function byName(target: Target, path: string[]): Target {
  for (const key of path) if (key !== INSTANCE && key !== SELF && key !== CONSTRUCTOR) target.names.push(key);
  return target;
}

function createModule(file: string, known: Summary | undefined, counts: (mark: Mark) => boolean): Module {
  const summary = known ?? {
    units: [createUnit("module", 0, 0)],
    exports: new Map(),
    reexports: [],
    isProgram: false,
    answersMethods: false,
    loadsFolders: [],
  };
  const module = { file, summary, isBroken: !known } as Module;
  module.nodes = summary.units.map((unit) => ({
    module,
    unit: unit.marks.every(counts) ? unit : { ...unit, marks: unit.marks.filter(counts) },
  })) as Module["nodes"];
  module.namespace = { module, unit: createUnit("object", 0, 0) };
  return module;
}
