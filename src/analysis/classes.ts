/** Classes, the objects made of them, and the methods that frameworks call on those. */
import type { Driven, Effects } from "../catalog/behaviour.js";
import { ANNOTATED_WITH, type Annotation, CONSTRUCTOR, type Expression, FIELD_ORDER, INITIALISER } from "../ir/ir.js";
import { append } from "../util/collections.js";
import { instantiate } from "./allocation.js";
import { noteStart } from "./anchors.js";
import { allOf, type Arguments, argumentAt, argumentsFrom, argumentsOf } from "./arguments.js";
import type { CallSite } from "./calls.js";
import { ANY_NAME, contentsOf, entriesOf, entryOf } from "./containers.js";
import { handOver, lose } from "./escapes.js";
import { evaluate } from "./expressions.js";
import type { Frame } from "./frame.js";
import { Cell, type ClassInfo, Obj } from "./heap.js";
import { type Invocation, invoke } from "./invoke.js";
import { callLibrary, commandOf, effectsOf } from "./library.js";
import { definitionOf, lineageOf, membersOf } from "./members.js";
import { fittingOverloads } from "./overloads.js";
import { setField } from "./stores.js";
import { type Closure, DATA, NONE, Typed, UNKNOWN, type Value, type Values, wordsOf } from "./values.js";
import { union, unionOf, where } from "./sets.js";

/** Python's ways of running code when a subclass is defined, and after a generated constructor. */
const ON_SUBCLASS = "__init_subclass__";
const AFTER_GENERATED_CONSTRUCTOR = "__post_init__";
/** And of making an object false when it is empty. */
const TRUTH_METHODS = ["__bool__", "__len__"];
const COLLECTION_BASE = /^builtins\.(?:dict|list|set)$|^collections\./;

export function classOf(frame: Frame, expression: Extract<Expression, { kind: "class" }>): Obj {
  const { name, annotations, bases } = expression;
  const type = frame.activation.made(expression, () => new Obj("class", frame.activation, expression));
  type.type ??= { name, annotations, instances: new Cell(), subclasses: new Cell(), sought: new Set() };
  for (const base of bases) {
    const values = where(evaluate(frame, base), (value) => value.kind !== "literal" && value !== type);
    frame.add(
      type.parents,
      unionOf(values, (value) => (value.kind === "closure" ? membersOf(value).only : value.only)),
    );
    for (const value of values) if (value.kind === "object" && value.type) frame.add(value.type.subclasses, type.only);
  }
  return type;
}

/** A class is complete. If a framework makes its objects, it does so now. */
export function declare(frame: Frame, types: Values): void {
  const { catalog, codebase } = frame.program;
  for (const type of types) {
    if (type.kind !== "object" || !type.type) continue;
    for (const parent of frame.read(type.parents))
      for (const hook of parent.kind === "object" ? definitionOf(frame, parent, ON_SUBCLASS) : NONE)
        if (hook.kind === "closure") invoke(frame, hook.boundTo(type), argumentsOf(), { isOneOfAll: true });

    const { annotations } = type.type;
    if (catalog.components.length === 0 || annotations.some((each) => catalog.rulesOut?.(each))) continue;
    const onMethods = methodsOf(frame, [type], []).flatMap(([, method]) => method.routine.code.annotations);
    const components = catalog.components.filter(
      ({ annotation, methodAnnotation, requires }) =>
        (!annotation || hasAnnotation(annotations, annotation)) &&
        (!methodAnnotation || hasAnnotation(onMethods, methodAnnotation)) &&
        (!requires || codebase.holds(requires, frame.file)),
    );
    if (components.length > 0) lose(frame, makeOutOfSight(frame, type, { isOneOfAll: true }));
    for (const { serves } of components) if (serves) noteStart(siteOf(frame), undefined, serves);
  }
}

function siteOf(frame: Frame): CallSite {
  return { frame, args: argumentsFrom(UNKNOWN), name: "", receiver: undefined, form: "new" };
}

/** An object that a library makes, with arguments of its own. */
export function makeOutOfSight(frame: Frame, type: Obj, how: Invocation): Values {
  return construct(siteOf(frame), type, how) ?? NONE;
}

export function construct(site: CallSite, type: Obj, how: Invocation): Values | undefined {
  const { frame, args } = site;
  const lineage = lineageOf(frame, type);
  const [classes, foreign] = [lineage.filter(isClass), lineage.filter((base) => base.kind === "api")];
  const constructors = fittingOverloads(site, definitionOf(frame, type, CONSTRUCTOR)).filter(
    (it) => it.kind === "closure",
  );
  const effects = foreign.map((base) => effectsOf(site, base));
  // `Transport(word)`, of an enum, is that word.
  if (constructors.length === 0 && effects.some(({ builtin }) => builtin === "same")) return argumentAt(args, 0);

  const commandAt = effects.findIndex(({ command }) => command === "new");
  const instance = instanceAt(site, type, commandAt >= 0);
  for (const each of classes) if (each.type) frame.add(each.type.instances, instance.only);
  if (commandAt >= 0) instance.asCommand ??= commandOf(site, foreign[commandAt], effects[commandAt] as Effects);
  instance.mayBeFalse ||= frame.program.semantics.isEmptyFalse && lineage.some(decidesTruth);
  if (effects.some(({ fillsFields }) => fillsFields)) frame.add(instance.rest, DATA);
  const runOnIt = (methods: Values, given: Arguments, as: Invocation): void => {
    for (const method of methods)
      if (method.kind === "closure") invoke(frame, method.boundTo(instance), given, { ...as, isConstructor: true });
  };

  const wasUnderConstruction = instance.isUnderConstruction;
  instance.isUnderConstruction = true;
  const beside = { ...how, isOneOfAll: true };
  for (const each of classes.toReversed()) runOnIt(frame.read(each.field(INITIALISER)), argumentsOf(), beside);
  // Only one of several constructors runs, so none replaces what another sets.
  if (constructors.length > 1) instance.isShared = true;
  runOnIt(constructors, args, constructors.length > 1 ? beside : how);
  if (constructors.length === 0) {
    fillFields(frame, instance, args);
    for (const base of foreign) callLibrary({ ...site, name: base.name }, base, args.named !== undefined);
    runOnIt(definitionOf(frame, type, AFTER_GENERATED_CONSTRUCTOR), argumentsOf(), beside);
  }
  instance.isUnderConstruction = wasUnderConstruction;

  // A transport of the project's own is known by its name.
  const { serves, servesHttp } = type.type ? effectsOf({ ...site, name: type.type.name }, undefined) : {};
  if (serves) noteStart(site, undefined, serves);
  if (servesHttp) frame.note({ kind: "http" });
  if (type.type) drive(frame, instance, type.type, lineage, how);
  return instance.only;
}

/** `new F()` for a plain function. */
export function constructWith({ frame, args }: CallSite, constructor: Closure, how: Invocation): Values | undefined {
  const instance = instanceAt({ frame, args }, membersOf(constructor));
  instance.isUnderConstruction = true;
  const result = invoke(frame, constructor.boundTo(instance), args, { ...how, isConstructor: true });
  instance.isUnderConstruction = false;
  return (
    result &&
    union(
      instance.only,
      result.filter((value) => value.kind === "object"),
    )
  );
}

function instanceAt({ frame, args }: Pick<CallSite, "frame" | "args">, type: Obj, isApart = false): Obj {
  const instance = instantiate(frame, type, allOf(args), isApart);
  frame.add(instance.parents, type.only);
  return instance;
}

/** What a generated constructor does, as in a dataclass or a record. */
export function fillFields(frame: Frame, instance: Obj, { positional, named, moreNamed }: Arguments): void {
  const orders = lineageOf(frame, instance)
    .filter(isClass)
    .toReversed()
    .flatMap((type) => frame.read(type.field(FIELD_ORDER)));
  const names = orders.flatMap((order) => (order.kind === "object" ? namesIn(frame, order) : []));
  for (const [index, values] of positional.slice(0, names.length).entries())
    setField(frame, instance, names[index] as string, values, true, false);
  for (const [name, values] of named ?? []) setField(frame, instance, name, values, true, false);
  if (moreNamed.length > 0 && names.length > 0) frame.add(instance.rest, DATA);
}

function namesIn(frame: Frame, list: Obj): string[] {
  const positioned = Array.from({ length: list.length }, (_, index) => entryOf(frame, list, String(index)));
  return wordsOf(list.length > 0 ? positioned.flat() : contentsOf(frame, list)) ?? [];
}

function decidesTruth(type: Value): boolean {
  if (type.kind === "api") return COLLECTION_BASE.test(type.path);
  return type.kind === "object" && TRUTH_METHODS.some((name) => type.fields.get(name)?.values.length);
}

function isClass(value: Value): value is Obj {
  return value.kind === "object" && value.shape === "class";
}

/** A declared type says something only where nothing better is known. */
export function withType(frame: Frame, values: Values, type: Expression): Values {
  const isVague = (value: Value): boolean =>
    value.kind === "unknown"
      ? value.truth === undefined
      : value.kind === "api" && !value.origin && value.path.includes("(");
  if (!values.some(isVague)) return values;
  const declared = evaluate(frame, type);
  const typed = declared.flatMap((each) => (isClass(each) && each.type ? (each.type.typed ??= new Typed(each)) : []));
  if (typed.length === 0) return values;
  return union(
    where(values, (value) => !isVague(value) || (value.kind === "unknown" && value.isFromRequest)),
    typed,
  );
}

export function instancesOf(frame: Frame, { type }: Typed): Values {
  const info = type.type as ClassInfo;
  const made = frame.read(info.instances);
  if (made.length > 0) return made;
  if (!info.standIn) {
    info.standIn = new Obj("instance", undefined, type.source);
    frame.add(info.standIn.parents, type.only);
    frame.add(info.standIn.rest, UNKNOWN);
    const driven = (info.driven ??= drivenMethods(frame, info, lineageOf(frame, type)));
    for (const [, method, { validates }] of driven)
      if (validates) invoke(frame, boundTo(info.standIn, method), argumentsFrom(UNKNOWN), { isOneOfAll: true });
  }
  return info.standIn.only;
}

/**
 * The methods of these classes, less those that an earlier one overrides. The caller may say that it has no use for one
 * without annotations unless its name is `sought`.
 */
export function methodsOf(frame: Frame, classes: readonly Value[], sought?: readonly RegExp[]): [string, Closure][] {
  const methods = new Map<string, Closure[]>();
  for (const type of classes.filter(isClass)) {
    for (const [name, values] of entriesOf(frame, type, sought).filter(([own]) => !methods.has(own)))
      for (const value of values) if (value.kind === "closure") append(methods, name, value);
  }
  return [...methods].flatMap(([name, closures]) => closures.map((method): [string, Closure] => [name, method]));
}

function hasAnnotation(annotations: readonly Annotation[], pattern: RegExp): boolean {
  return annotations.some(({ name }) => pattern.test(name));
}

function drive(frame: Frame, instance: Obj, type: ClassInfo, lineage: readonly Value[], { guess }: Invocation): void {
  for (const [, method, { role, isGuess }] of (type.driven ??= drivenMethods(frame, type, lineage))) {
    const bound = boundTo(instance, method);
    const how = { guess: guess ?? (isGuess ? "escape" : undefined), isOneOfAll: true } as const;
    if (role !== "now") handOver(frame, bound.only, { role, guess: how.guess });
    // What a framework's factory method returns is the framework's to run.
    else handOver(frame, invoke(frame, bound, argumentsFrom(UNKNOWN), how) ?? NONE, { role: "callback" });
  }
  // picocli's annotation names the subcommands, and it makes an object of each.
  const listed = lineage.filter(isClass).flatMap((each) => frame.read(each.field(ANNOTATED_WITH)));
  for (const each of unionOf(listed, (list) => (list.kind === "object" ? contentsOf(frame, list) : NONE)))
    if (isClass(each) && frame.read((each.type as ClassInfo).instances).length === 0)
      makeOutOfSight(frame, each, { isOneOfAll: true });
}

function boundTo(instance: Obj, method: Closure): Closure {
  return method.access === "method" ? method.boundTo(instance) : method;
}

function drivenMethods(frame: Frame, type: ClassInfo, lineage: readonly Value[]): NonNullable<ClassInfo["driven"]> {
  const { catalog } = frame.program;
  const bases = lineage.flatMap((base) => (base.kind === "api" ? base.path : base.kind === "unknown" ? "?" : []));
  const records = catalog.driven.filter(
    ({ base, classAnnotation }) =>
      (!base || bases.some((path) => base.test(path))) &&
      (!classAnnotation || hasAnnotation(type.annotations, classAnnotation)),
  );
  const sought = records.flatMap(({ name = ANY_NAME, annotation }) => (annotation ? [] : name));
  return methodsOf(frame, lineage, sought).flatMap(([name, method]): [string, Closure, Driven][] => {
    const { annotations } = method.routine.code;
    const record = records.find(
      (each) =>
        (!each.name || each.name.test(name)) && (!each.annotation || hasAnnotation(annotations, each.annotation)),
    );
    return record && !annotations.some((each) => catalog.rulesOut?.(each)) ? [[name, method, record]] : [];
  });
}
