import type { TSESTree } from "@typescript-eslint/utils";
import { isBuiltin } from "node:module";
import { FRAMEWORK_METHODS } from "../../catalog/callbacks.js";
import { CONSTRUCTOR, createUnit, type Member, type Reference, type Unit } from "../../reach/summary.js";
import { type FunctionNode, keyOf, type Node, soleResult } from "../../syntax/nodes.js";
import { packageOf } from "../../syntax/origins.js";
import type { CallSite, Fate } from "./recorder.js";
import { extend } from "./units.js";
import { siteOf, type Visitors, type Walk } from "./walk.js";

type Class = TSESTree.ClassDeclaration | TSESTree.ClassExpression;

/** Records functions, classes, objects and lists as units. */
export const DEFINITION_VISITORS: Visitors = {
  FunctionDeclaration: (walk, node) => visitFunction(walk, node, "stored"),
  FunctionExpression: visitFunction,
  ArrowFunctionExpression: visitFunction,
  ClassDeclaration: (walk, node) => visitClass(walk, node, "stored"),
  ClassExpression: visitClass,

  ObjectExpression(walk, node, fate) {
    const members: Member[] = [];
    const spreads: Reference[] = [];
    for (const property of node.properties) {
      if (property.type === "Property" && (property.computed || property.key.type === "Literal"))
        walk.visit(property.key, "mention");
      const target = store(walk, property.type === "Property" ? property.value : property.argument);
      if (target && property.type === "Property") members.push({ name: keyOf(property), target });
      else if (target) spreads.push(target);
    }
    defineHolder(walk, node, members, spreads, fate);
  },

  ArrayExpression(walk, node, fate) {
    const targets = node.elements.map(
      (element) => element && store(walk, element.type === "SpreadElement" ? element.argument : element),
    );
    defineHolder(
      walk,
      node,
      targets.flatMap((target) => (target ? [{ target }] : [])),
      [],
      fate,
    );
  },
};

/** Visits a value that is kept under a name, and returns what the name then stands for. */
export function store(walk: Walk, value: Node): Reference | undefined {
  if (value.type === "ObjectExpression" || value.type === "ArrayExpression") {
    walk.visit(value, "stored");
    // Most literals hold data alone, and become no unit.
    return walk.units.has(value) ? walk.units.at(value) : undefined;
  }
  const target = walk.units.referenceOfStored(value);
  walk.visit(value, target ? "stored" : "pass");
  return target;
}

function defineHolder(walk: Walk, node: Node, members: Member[], spreads: Reference[], fate: Fate): void {
  if (members.length + spreads.length === 0) return;
  const unit = walk.units.of(node);
  unit.members.push(...members);
  for (const target of spreads) unit.uses.push({ kind: "reference", target, how: "mention", at: unit.start });
  walk.record.reference(walk.units.at(node), fate === "call" ? "pass" : fate, siteOf(node));
}

function visitFunction(walk: Walk, node: FunctionNode, fate: Fate, site?: CallSite): void {
  const unit = walk.units.of(node);
  const result = soleResult(node);
  unit.isAsync = node.async;
  unit.result = result && walk.conditions.of(result);
  walk.record.inUnit(unit, () => {
    for (const parameter of node.params) if (parameter.type !== "Identifier") walk.visit(parameter);
    walk.visit(node.body);
  });
  walk.record.reference(walk.units.at(node), fate, site ?? siteOf(node));
}

function visitClass(walk: Walk, node: Class, fate: Fate): void {
  const unit = walk.units.of(node);
  const base = node.superClass ? store(walk, node.superClass) : undefined;
  const constructor = constructorOf(walk, node, unit);
  const call = (target: Reference | undefined): void =>
    walk.record.inUnit(constructor, () => walk.record.reference(target, "call", { at: constructor.start }));

  if (base) unit.uses.push({ kind: "reference", target: base, how: "mention", at: unit.start });
  call(extend(base, CONSTRUCTOR));
  for (const decorator of node.decorators) walk.visit(decorator.expression);
  unit.isManaged =
    node.decorators.length > 0 ||
    [node.superClass, ...(node.implements ?? []).map(({ expression }) => expression)].some(
      (parent) => parent && isFromPackage(walk, parent),
    );

  for (const element of node.body.body) {
    if (element.type === "StaticBlock") walk.visit(element);
    else if ("value" in element && element.value && element.value.type !== "TSEmptyBodyFunctionExpression") {
      const { value, decorators } = element;
      const name = keyOf(element);
      const define = (): void => {
        const target = store(walk, value);
        const isRegistered = decorators.length > 0 || (unit.isManaged && FRAMEWORK_METHODS.has(name ?? ""));
        if (target && name !== CONSTRUCTOR)
          unit.members.push({ name, target, role: isRegistered ? "request" : undefined });
      };
      if (element.type === "MethodDefinition" || element.static || value.type === "Literal") define();
      else {
        // An instance field is set by the constructor, but lies outside its text.
        const initialiser = createUnit("function", ...element.range);
        call(walk.units.add(initialiser));
        walk.record.inUnit(initialiser, define);
      }
    }
  }
  walk.record.reference(walk.units.at(node), fate, siteOf(node));
}

function constructorOf(walk: Walk, node: Class, owner: Unit): Unit {
  const declared = node.body.body.findLast(
    (element) => element.type === "MethodDefinition" && element.kind === "constructor",
  );
  const body = declared?.type === "MethodDefinition" ? declared.value : undefined;
  const unit = body ? walk.units.of(body) : createUnit("function", owner.start, owner.start);
  unit.name = `new ${owner.name ?? "class"}`;
  owner.members.push({ name: CONSTRUCTOR, target: body ? walk.units.at(body) : walk.units.add(unit) });
  return unit;
}

/** Of Node's own classes only streams call their subclasses' methods. */
function isFromPackage(walk: Walk, parent: Node): boolean {
  const from = packageOf(walk.values.originOf(parent)?.module);
  return from !== undefined && (from === "stream" || !isBuiltin(from));
}
