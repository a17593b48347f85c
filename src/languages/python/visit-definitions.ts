import * as python from "../../catalog/python.js";
import { CONSTRUCTOR, INSTANCE, type Member, type Reference, type Role } from "../../reach/summary.js";
import type { Fate } from "../javascript/recorder.js";
import type { Node } from "../tree-sitter/nodes.js";
import { anchor, type Visitors, type Walk } from "../tree-sitter/walk.js";
import { redirectOf } from "./redirects.js";
import { calleeOf, lastName, soleResult } from "./syntax.js";
import type { Values } from "./values.js";

/** Records functions, classes and collections as units, and what is assigned. */
export const DEFINITION_VISITORS: Visitors<Values> = {
  function_definition(walk, node) {
    visitFunction(walk, node, soleResult(node));
    register(walk, node);
  },

  lambda(walk, node, fate) {
    visitFunction(walk, node, node.get("body"));
    walk.record.reference(walk.units.at(node), fate, { at: node.range[0] });
  },

  class_definition(walk, node) {
    const unit = walk.units.of(node);
    for (const base of node.get("superclasses")?.children ?? []) {
      const target = store(walk, base);
      const api = walk.file.apiOf(base);
      if (target) unit.uses.push({ kind: "reference", target, how: "mention", at: unit.start });
      if (api && !api.startsWith(".") && !python.PASSIVE_BASE.test(api)) unit.isManaged = true;
      if (python.SERVER_CLASS.test(api ?? "")) walk.record.mark(anchor("framework-value", base));
    }
    walk.visit(node.get("body"));
    unit.members = membersOf(walk.file, node);
    register(walk, node);
  },

  decorator(walk, { children: [expression] }) {
    walk.visit(expression, expression?.type === "call" ? "mention" : "call");
  },

  dictionary: visitCollection,
  list: visitCollection,
  set: visitCollection,
  tuple: visitCollection,

  assignment(walk, node) {
    const [target, value] = [node.get("left"), node.get("right")];
    if (!target || !value) return;
    const isFollowed = target.type === "identifier" && walk.file.definitionOf(target)?.node === node;
    if (isFollowed) store(walk, value);
    else walk.visit(value);
    if (target.type !== "identifier")
      walk.visitAll(target.getAll("object").concat(target.getAll("subscript")), "mention");
    walk.record.mark(redirectOf(walk.file, node));
  },
};

/** Visits a value that is kept under a name, and returns what the name then stands for. */
function store(walk: Walk<Values>, value: Node): Reference | undefined {
  const target = walk.file.referenceOf(value);
  walk.visit(value, target ? "stored" : "pass");
  return target;
}

function visitFunction(walk: Walk<Values>, node: Node, result: Node | undefined): void {
  const unit = walk.units.of(node);
  if (unit.name === "__init__") unit.name = `${walk.file.scopes.of(node).node.get("name")?.text ?? unit.name}()`;
  unit.isAsync = node.tokens.includes("async");
  unit.result = walk.guards.of(result);
  walk.record.inUnit(unit, () => {
    for (const parameter of node.get("parameters")?.children ?? []) walk.visit(parameter.get("value"));
    walk.visitAll([...node.ofType("ERROR"), node.get("body")]);
  });
}

/** Keys are mostly computed where a table is used, so its members have no names. */
function visitCollection(walk: Walk<Values>, node: Node, fate: Fate): void {
  const targets = node.children.flatMap((child) => {
    walk.visit(child.get("key"));
    return store(walk, child.type === "pair" ? (child.get("value") ?? child) : child) ?? [];
  });
  if (targets.length === 0) return;
  walk.units.of(node).members = targets.map((target) => ({ target }));
  walk.record.reference(walk.units.at(node), fate, { at: node.range[0] });
}

/** A definition that a decorator registers, or that its name does not lead to, is handed on where it stands. */
function register(walk: Walk<Values>, definition: Node): void {
  const { file, record, units } = walk;
  if (file.scopes.of(definition).node.type === "class_definition") return;
  const role = registrationOf(file, definition);
  const name = definition.get("name");
  if (!role && name && file.definitionOf(name)?.node === definition) return;
  const at = (definition.parent?.type === "decorated_definition" ? definition.parent : definition).range[0];
  record.inRole(role, () => record.reference(units.at(definition), "pass", { at }));
}

/** Each as it is named, without its arguments. */
function decoratorsOf({ parent }: Node): Node[] {
  const expressions =
    parent?.type === "decorated_definition" ? parent.ofType("decorator").flatMap(({ children }) => children) : [];
  return expressions.map((expression) => (expression.type === "call" ? calleeOf(expression) : expression));
}

function registrationOf(values: Values, definition: Node): Role | undefined {
  const roles = decoratorsOf(definition).map((callee): Role | undefined => {
    const [name, api] = [lastName(callee) ?? "", values.apiOf(callee)];
    if (api === python.SHUTDOWN_REGISTRAR) return "shutdown";
    const isOnObject = callee.type === "attribute";
    if (python.WRAPPING_DECORATOR.test(api?.includes("()") ? "" : (api ?? callee.text))) return undefined;
    if ((isOnObject && python.ROUTE_DECORATOR.test(name)) || python.WEB_APP.test(api ?? "")) return "route";
    const role = python.REGISTRARS.find(([pattern]) => pattern.test(name))?.[1];
    return role ?? (isOnObject || python.REGISTERING_NAME.test(name) ? "event" : undefined);
  });
  return roles.find((role) => role && role !== "event") ?? roles.find(Boolean);
}

function membersOf(values: Values, owner: Node): Member[] {
  return [...values.scopes.inside(owner).names].flatMap(([key, definitions]): Member[] => {
    if (key.startsWith(".")) {
      // `self.store = Store()` tells what `self.store.save()` calls.
      const target = values.referenceOfDefinition(values.followed(definitions));
      return target?.path.at(-1) === INSTANCE ? [{ name: key.slice(1), target }] : [];
    }
    return definitions.flatMap((definition): Member[] => {
      const target = values.referenceOfDefinition(definition);
      if (!target) return [];
      if (key === "__init__") return [{ name: CONSTRUCTOR, target }];
      // Operators, `with` and `for` call special methods without naming them.
      const name = /^__\w+__$/.test(key) ? undefined : key;
      const isCommand = decoratorsOf(definition.node).some((callee) => python.COMMAND.test(values.apiOf(callee) ?? ""));
      return [
        isCommand ? { target, role: "command" } : { name, target, role: registrationOf(values, definition.node) },
      ];
    });
  });
}
