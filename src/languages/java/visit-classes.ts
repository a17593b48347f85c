import * as java from "../../catalog/java.js";
import { HTTP_VALUE } from "../../catalog/modes.js";
import { OTHER_PROFILE } from "../../catalog/spring.js";
import { CONSTRUCTOR, createUnit, type Member, type Reference, type Unit } from "../../reach/summary.js";
import { extend } from "../javascript/units.js";
import type { Node } from "../tree-sitter/nodes.js";
import type { Visitors, Walk } from "../tree-sitter/walk.js";
import { annotationsOf, basesOf, declarationsOf, hasModifier, isAnnotated, nameOf, soleResult } from "./syntax.js";
import type { Values } from "./values.js";
import { use } from "./visit-uses.js";

const COMMAND = java.COMMAND_ANNOTATION;

/** Records classes and their members. Static initialisers are the file's top level. */
export const CLASS_VISITORS: Visitors<Values> = {
  program: visitBody,
  class_body: visitBody,
  enum_body: visitBody,
  interface_body: visitBody,
};

function visitBody(walk: Walk<Values>, body: Node): void {
  const { file, units, record } = walk;
  const declaration = body.parent ?? body;
  const unit = units.of(body);
  const bases = basesOf(declaration).flatMap((base) => file.classOf(base) ?? []);
  for (const target of bases) unit.uses.push({ kind: "reference", target, how: "mention", at: unit.start });

  // One unit stands for `new`: it runs the base's constructor, the initialisers and every constructor.
  const maker = createUnit("function", unit.start, unit.start, `new ${nameOf(declaration) || "class"}`);
  const made = units.add(maker);
  unit.members.push({ name: CONSTRUCTOR, target: made });
  for (const base of bases) callFrom(walk, maker, extend(base, CONSTRUCTOR));

  for (const member of declarationsOf(body)) {
    if (member.type === "method_declaration") visitCode(walk, member).result = walk.guards.of(soleResult(member));
    else if (isRunByNew(member)) {
      visitCode(walk, member).name = undefined;
      callFrom(walk, maker, units.at(member));
    } else {
      if (member.type === "enum_constant") record.reference(made, "call", { at: member.range[0] });
      walk.visit(member);
    }
  }
  const scope = file.scopes.of(body);
  for (const [name, type] of scope.types) unit.members.push({ name, target: units.at(type.get("body") ?? type) });
  for (const [name, overloads] of scope.methods) unit.members.push(...membersOf(walk, declaration, name, overloads));

  const end = { at: body.range[1] - 1 };
  if (isAnnotated(declaration, COMMAND)) recordCommands(walk, maker, body);
  else if (isComponent(declaration)) {
    record.reference(made, "call", end);
    for (const method of [...scope.methods.values()].flat().filter(runsAtStartup))
      record.reference(units.at(method), "call", end);
    record.reference(units.at(body), "mention", end);
  } else if (body.field === null && body.parent) {
    // An anonymous class is made for others to call.
    record.reference(units.at(body), "open", end);
  } else if (declaration.type === "enum_constant") record.reference(units.at(body), "mention", end);
}

function isRunByNew(member: Node): boolean {
  return member.type === "field_declaration"
    ? !hasModifier(member, "static")
    : /^block$|constructor_declaration$/.test(member.type);
}

function visitCode(walk: Walk<Values>, node: Node): Unit {
  const unit = walk.units.of(node);
  walk.record.inUnit(unit, () => walk.visitAll(node.children));
  return unit;
}

function callFrom(walk: Walk<Values>, caller: Unit, callee: Reference | undefined): void {
  walk.record.inUnit(caller, () => use(walk, callee, "call", { at: caller.start }));
}

/** Overloads are not told apart: their name stands for a unit that calls them all. */
function membersOf(walk: Walk<Values>, owner: Node, name: string, overloads: readonly Node[]): Member[] {
  const { units } = walk;
  if (isForHttp(owner)) return [];
  if (isAnnotated(owner, COMMAND) && java.COMMAND_METHOD.test(name)) return [];
  const [first] = overloads as [Node];
  let target = units.at(first);
  if (overloads.length > 1) {
    const all = createUnit("function", first.range[0], first.range[0]);
    target = units.add(all);
    for (const method of overloads) callFrom(walk, all, units.at(method));
  }
  const isDriven = basesOf(owner).some((base) => walk.file.isForeign(base));
  const driven = overloads.flatMap((method): Member[] => {
    const names = annotationsOf(method).map(nameOf);
    const marker = names.find((annotation) => !java.INERT_ANNOTATION.test(annotation));
    if (isAnnotated(method, COMMAND) || isForHttp(method) || (isComponent(owner) && runsAtStartup(method))) return [];
    if (!marker)
      return isDriven && (names.includes("Override") || java.CALLBACK_METHOD.test(name))
        ? [{ target: units.at(method) }]
        : [];
    const role = java.METHOD_ROLES.find(([pattern]) => names.some((annotation) => pattern.test(annotation)))?.[1];
    return [{ name, target: units.at(method), role: role ?? "request" }];
  });
  const [registered] = driven;
  return overloads.length === 1 && registered?.role
    ? driven
    : [{ name, target }, ...driven.map((member) => ({ ...member, name: undefined }))];
}

/** picocli runs one of these for a command line: the command's own method, or a subcommand. */
function recordCommands(walk: Walk<Values>, maker: Unit, body: Node): void {
  const { file, record, units } = walk;
  const classesIn = (node: Node): Node[] =>
    node.type === "class_literal" ? node.children : node.children.flatMap(classesIn);
  const methods = body
    .ofType("method_declaration")
    .filter((method) => java.COMMAND_METHOD.test(nameOf(method)) || isAnnotated(method, COMMAND));
  const subcommands = annotationsOf(body.parent ?? body).flatMap(classesIn);
  const targets = [
    ...methods.map((method) => units.at(method)),
    ...subcommands.map((type) => extend(file.classOf(type), CONSTRUCTOR)),
  ];
  record.inUnit(maker, () =>
    record.inRole("command", () => targets.forEach((target) => use(walk, target, "call", { at: maker.start }))),
  );
}

function isComponent(declaration: Node): boolean {
  return isAnnotated(declaration, java.COMPONENT_ANNOTATION) && !isForHttp(declaration);
}

function runsAtStartup(method: Node): boolean {
  const isRunner = java.STARTUP_METHOD.test(nameOf(method)) && isAnnotated(method, /^Override$/);
  return (isRunner || isAnnotated(method, java.STARTUP_ANNOTATION)) && !isForHttp(method);
}

function isForHttp(declaration: Node): boolean {
  return annotationsOf(declaration).some((annotation) => {
    const name = nameOf(annotation);
    const words = Array.from(annotation.text.matchAll(/"([^"]*)"/g), ([, word = ""]) => word);
    if (name === "Profile") return words.length > 0 && words.every((word) => OTHER_PROFILE.test(word));
    if (name !== "ConditionalOnProperty") return java.WEB_ONLY_ANNOTATION.test(name);
    const isStdioOff = words.includes("false") && words.some((word) => /(?:^|\.)stdio(?:\.enabled)?$/.test(word));
    return isStdioOff || words.some((word) => HTTP_VALUE.test(word));
  });
}
