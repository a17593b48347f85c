/** Loads modules, and reads their exports and the globals. */
import type { Expression, Load } from "../ir/ir.js";
import { closure, memo } from "../util/collections.js";
import type { Activation, Guess } from "./activation.js";
import type { Frame } from "./frame.js";
import { Obj } from "./heap.js";
import { GLOBAL_OBJECT, memberOf, ownField } from "./members.js";
import type { SourceFile } from "./program.js";
import { noteRedirect } from "./redirects.js";
import type { Solver } from "./solver.js";
import { literal, NONE, UNDEFINED, UNKNOWN, type Value, type Values } from "./values.js";
import { ifSet, union, unionOf } from "./sets.js";
import { CUT } from "./way.js";

/** The code that starts a program names files by their paths, after one of these: to run as the main module, or not. */
export const [PROGRAM, MODULE] = ["<program>", "<module>"];

export function load(frame: Frame, { specifier, member, form, ifHoisted }: Load): Values {
  if (form === "erased" || (ifHoisted !== undefined && ifHoisted !== frame.program.codebase.hoistsImports(frame.file)))
    return NONE;
  if (specifier.startsWith(PROGRAM)) return loadFile(frame, specifier.slice(PROGRAM.length), undefined, true);
  if (specifier.startsWith(MODULE)) return loadFile(frame, specifier.slice(MODULE.length));
  const channels = frame.program.catalog.redirectingModules?.get(specifier);
  if (channels) noteRedirect(frame, channels, undefined);

  const hoisted = form === "hoisted" ? frame.solver.resolve(frame.activation.routine.file, specifier) : undefined;
  if (hoisted !== undefined && frame.solver.defers(hoisted)) return NONE;

  const module = imported(frame, specifier, true);
  return member === undefined ? module : takenFrom(frame, module, specifier, member);
}

function takenFrom(frame: Frame, module: Values, specifier: string, member: string): Values {
  return unionOf(module, (value) => {
    // In a package's own file, `from . import name` finds the submodule before the name is bound.
    const isBound = value.kind === "object" && value.top?.state === "done" && ownField(frame, value, member).length > 0;
    const file = isBound ? undefined : frame.solver.resolve(frame.activation.routine.file, `${specifier}/${member}`);
    const own =
      file && value.kind === "object" && value.top !== frame.activation.top ? ownField(frame, value, member) : NONE;
    return own.length > 0 ? own : file ? loadFile(frame, file) : memberOf(frame, value, member);
  });
}

export function imported(
  frame: Frame,
  specifier: string,
  loads: boolean,
  from = frame.activation.routine.file,
): Values {
  const { program, solver } = frame;
  const file = solver.resolve(from, specifier);
  if (file === undefined) return program.apis.imported(specifier, program.semantics);
  const top = loads ? undefined : file === from.path ? frame.activation.top : solver.modules.get(file);
  return top ? exportsOf(frame, top) : loads || solver.defers(file) ? loadFile(frame, file) : UNKNOWN;
}

export function loadFile(frame: Frame, file: string, guess?: Guess, isMain = false): Values {
  const { program, solver, activation: from, index } = frame;
  const enclosing = solver.modules.has(file) ? undefined : program.codebase.packages?.enclosing(file);
  if (enclosing !== undefined) loadFile(frame, enclosing, guess);
  const source = program.file(file);
  if (!source.module) {
    solver.unread.add(file);
    return UNKNOWN;
  }

  let top = solver.modules.get(file);
  if (!top || (isMain && !top.isMain && program.codebase.scanOf(file).isProgram)) {
    const routine = source.routine(0);
    const way = solver.plan?.wayInto(frame, {
      routine,
      role: "load",
      guess,
      isOneOfAll: true,
      receiver: undefined,
      command: undefined,
    });
    top = solver.create(routine, undefined, way === CUT ? undefined : way);
    top.namespace = new Obj("module", top, routine);
    top.namespace.top = top;
    top.isMain = isMain;
    top.isCertain = frame.isCertain || top.way?.leadsToAnchor === true;
    top.callers = 1;
    solver.modules.set(file, top);
  }
  const edge = {
    from,
    index,
    to: top,
    role: "load",
    guess,
    isOneOfAll: true,
    receiver: undefined,
    command: undefined,
  } as const;
  // The program is running already, so naming its class or importing it back leads to none of its code.
  if (top !== from.top && (isMain || !top.isMain || file !== solver.entry) && from.addEdge(edge)) top.loadedBy ??= edge;
  solver.runNow(top);
  return exportsOf(frame, top);
}

export function loadMatching(frame: Frame, pattern: string, from: string, guess?: Guess): Values {
  return unionOf(frame.program.matching(pattern, from), (file) => loadFile(frame, file, guess));
}

/** CommonJS's `module.exports`, which is the module's namespace until something is assigned to it. */
function exportsOf(frame: Frame, top: Activation): Values {
  const { holder, namespace, routine } = top;
  const assigned = holder ? ifSet(frame.read(holder.field("exports"))) : NONE;
  // A module with `export` in it may set `module.exports` too, for the sake of another runtime.
  return holder && !routine.file.module?.exports.size ? assigned : union((namespace as Obj).only, assigned);
}

export function moduleItself(frame: Frame, part: Extract<Expression, { kind: "module" }>["part"]): Values {
  const { top } = frame.activation;
  if (part === "is-main") return literal(top.isMain);
  if (part === "name") return literal(frame.program.codebase.packages?.nameOf(frame.file) ?? "");
  if (!top.holder) {
    top.holder = new Obj("record", top, top.routine);
    frame.add(top.holder.field("exports"), (top.namespace as Obj).only);
  }
  return top.holder.only;
}

/** No values if the module has no such export. */
export function exportOf(frame: Frame, namespace: Obj, name: string, hops = 0): Values {
  const top = namespace.top as Activation;
  const { file } = top.routine;
  const exported = file.module?.exports.get(name);
  if (exported && "slot" in exported) return frame.read(top.variable(exported.slot));
  const specifier = exported?.specifier ?? passedOnFrom(frame.solver, file, name);
  if (specifier === undefined) return frame.read(namespace.field(name));
  return reexported(frame, imported(frame, specifier, false, file), exported ? exported.name : name, hops);
}

/** With no `original`, it is the module itself. */
function reexported(frame: Frame, module: Values, original: string | undefined, hops: number): Values {
  if (original === undefined || hops > MAX_HOPS) return original === undefined ? module : UNKNOWN;
  return unionOf(module, (value) => {
    if (original === "default") return defaultExportOf(frame, value, hops + 1);
    return value.kind === "object" && value.top
      ? exportOf(frame, value, original, hops + 1)
      : memberOf(frame, value, original);
  });
}

/** Ends a cycle of exports. */
const MAX_HOPS = 64;

/** The specifier of the `export *` that brings the name: a module of the project's that has it, else a package. */
function passedOnFrom(solver: Solver, file: SourceFile, name: string): string | undefined {
  solver.program.missedExports.add(name);
  const specifiers = file.module?.reexports ?? [];
  if (specifiers.length === 0 || name === "default" || name.startsWith("<")) return undefined;
  return memo(file.passedOn, name, () => {
    const isOwn = (specifier: string): boolean => solver.resolve(file, specifier) !== undefined;
    const has = (specifier: string): boolean =>
      [...passedOnBy(solver, file, [specifier])].some((source) => source !== file && source.module?.exports.has(name));
    const isGlobal = solver.program.catalog.globalOf(name) !== undefined;
    return specifiers.find(has) ?? (isGlobal ? undefined : specifiers.find((specifier) => !isOwn(specifier)));
  });
}

function passedOnBy(solver: Solver, file: SourceFile, specifiers: readonly string[]): Set<SourceFile> {
  const filesOf = (from: SourceFile, names: readonly string[]): SourceFile[] =>
    names.flatMap((name) => solver.resolve(from, name) ?? []).map((path) => solver.program.file(path));
  return closure(filesOf(file, specifiers), (source) => filesOf(source, source.module?.reexports ?? []));
}

export function exportNamesOf({ solver }: Frame, namespace: Obj): string[] {
  const { file } = (namespace.top as Activation).routine;
  const sources = [file, ...passedOnBy(solver, file, file.module?.reexports ?? [])];
  for (const source of sources) source.areExportsListed = true;
  return [
    ...new Set([...sources.flatMap(({ module }) => [...(module?.exports.keys() ?? [])]), ...namespace.fields.keys()]),
  ];
}

/** A module with no default export stands for it, as a CommonJS module does. */
export function defaultExportOf(frame: Frame, module: Value, hops = 0): Values {
  if (module.kind !== "object") return module.only;
  const own = module.top ? exportOf(frame, module, "default", hops) : ownField(frame, module, "default");
  const isDeclared = module.top?.routine.file.module?.exports.has("default");
  return own.length > 0 ? ifSet(own) : isDeclared ? UNKNOWN : module.only;
}

/** The module `name` in a package. The `owner` is its top level or, if it has no file, the module's own dotted name. */
export function submoduleOf(frame: Frame, owner: Activation | string, name: string): Values {
  const { program, solver, activation } = frame;
  const { codebase } = program;
  const { packages } = codebase;
  if (!packages || name.startsWith("<")) return NONE;
  const from = typeof owner === "string" ? activation.routine.file : owner.routine.file;
  const file =
    typeof owner === "string"
      ? memo(from.submodules, owner, () => codebase.resolve(packages.specifierOf(owner), from.path))
      : solver.resolve(from, `./${name}`);
  const isInside = typeof owner === "string" || (file && packages.enclosing(file) === owner.routine.file.path);
  return file && isInside ? loadFile(frame, file) : NONE;
}

export function globalNamed(frame: Frame, name: string): Values {
  const { program, solver, activation } = frame;
  const { namespace, routine } = activation.top;
  // Python's `from module import *` puts names among the globals.
  const isStarred =
    program.semantics.hasSubmodules && namespace && passedOnFrom(solver, routine.file, name) !== undefined;
  if (isStarred) return exportOf(frame, namespace, name);
  const path = name === GLOBAL_OBJECT || name.startsWith("<") ? name : program.catalog.globalOf(name);
  const api = path === undefined ? undefined : program.apis.named(path);
  if (api) return solver.hooks?.isAbsent?.(api) ? UNDEFINED : api.only;
  // What a program puts on the global object may have been there before.
  return union(frame.read(solver.globals.field(name)), UNKNOWN);
}
