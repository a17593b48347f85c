import type { TSESTree } from "@typescript-eslint/utils";
import { CLI_PACKAGES, COMMAND_DISPATCHERS, HTTP_LISTENERS, SHUTDOWN_PROPERTY } from "../../catalog/callbacks.js";
import { HTTP_LOGGER_APIS } from "../../catalog/leaks.js";
import { CONSTRUCTOR, createUnit, INSTANCE, type Mark } from "../../reach/summary.js";
import {
  type Call,
  calleeName,
  isFunction,
  keyOf,
  type Node,
  ownerOfThis,
  receiverOf,
  settled,
  unwrap,
} from "../../syntax/nodes.js";
import { packageOf } from "../../syntax/origins.js";
import { choosesHttp, type Treatment, treatmentOf } from "./arguments.js";
import type { CallSite, Fate } from "./recorder.js";
import { extend } from "./units.js";
import { store } from "./visit-definitions.js";
import { isExportsObject, visitCommonJsExport, visitLoad } from "./visit-modules.js";
import { siteOf, type Visitors, type Walk } from "./walk.js";

/** Records what expressions name, call and assign. */
export const USE_VISITORS: Visitors = {
  Identifier(walk, node, fate, site) {
    if (!walk.values.isRead(node)) return;
    walk.anchors.noteValue(walk.record.unit, node);
    walk.record.reference(walk.units.referenceOf(node), fate, site ?? siteOf(node));
  },

  ThisExpression(walk, node, fate) {
    walk.guards?.terms.fields.note(node);
    walk.record.reference(walk.units.referenceOf(node), fate, siteOf(node));
  },

  Literal: (walk, node) => walk.anchors.noteLiteral(node),

  MemberExpression(walk, node, fate, site = siteOf(node)) {
    const key = keyOf(node);
    walk.anchors.noteValue(walk.record.unit, node);
    if (key === undefined) {
      walk.visit(node.object, "open");
      walk.visit(node.property, "mention");
      return;
    }
    const target = isExportsObject(node.object) ? walk.summary.exports.get(key) : walk.units.referenceOf(node);
    walk.visit(node.object, target ? "stored" : "mention");
    if (target) return walk.record.reference(target, fate, site);
    const origin = walk.values.originOf(node.object);
    if (!origin || origin.module !== undefined || /^globalThis|\(\)/.test(origin.api)) {
      walk.record.name(key, fate, site, packageOf(origin?.module) !== undefined);
    }
  },

  ObjectPattern(walk, node) {
    for (const property of node.properties) {
      const key = property.type === "Property" ? keyOf(property) : undefined;
      if (key !== undefined && !(property.value && walk.units.referenceOf(property.value)))
        walk.record.name(key, "pass", siteOf(property));
      walk.visit(property.value);
    }
  },

  VariableDeclarator(walk, { id, init }) {
    if (init && id.type === "Identifier" && walk.values.bindingOf(id)) store(walk, init);
    else walk.visit(init, id.type === "ObjectPattern" ? "mention" : "pass");
    if (id.type !== "Identifier") walk.visit(id);
  },

  AssignmentExpression(walk, node) {
    if (visitCommonJsExport(walk, node)) return;
    const target = unwrap(node.left);
    walk.record.mark(walk.redirects.ofAssignment(node));
    if (target.type !== "MemberExpression") {
      walk.visit(target);
      walk.visit(node.right);
      return;
    }
    walk.visit(target.object, "mention");
    if (target.computed) walk.visit(target.property, "mention");
    walk.record.inRole(keyOf(target) === SHUTDOWN_PROPERTY ? "shutdown" : undefined, () => walk.visit(node.right));
    noteField(walk, target, node.right);
  },

  AwaitExpression(walk, node, fate) {
    walk.visit(node.argument, fate);
    if (walk.record.unit.kind === "module") walk.record.mark({ kind: "await", at: node.range[1] });
  },

  CallExpression: visitCall,
  NewExpression: visitCall,

  TaggedTemplateExpression(walk, node) {
    walk.visit(node.tag, "call");
    walk.visit(node.quasi);
  },
};

function visitCall(walk: Walk, call: Call, fate: Fate, outerSite?: CallSite): void {
  const [first] = call.arguments;
  const receiver = receiverOf(call);
  const api = walk.values.apiOf(call.callee);
  if (api === "require" && first) return visitLoad(walk, call, first, fate);
  if (api === "Object.freeze") return walk.visit(first, fate);
  if (receiver && calleeName(call) === "bind") {
    walk.visit(receiver, fate, outerSite);
    for (const argument of call.arguments) walk.visit(argument);
    return;
  }

  const site = {
    at: call.range[1] - 1,
    isAwaited: call.parent.type === "AwaitExpression",
    choosesHttp: choosesHttp(call),
  };
  const constructed = call.type === "NewExpression" ? walk.units.referenceOf(call.callee) : undefined;
  walk.visit(call.callee, constructed ? "stored" : "call", site);
  walk.record.reference(extend(constructed, CONSTRUCTOR), "call", site);
  if (fate === "argument" || fate === "open") walk.record.reference(extend(constructed, INSTANCE), fate, site);

  walk.guards?.noteCall(walk.record.unit, call, api);
  if (first) {
    const treatment = treatmentOf(walk.values, call);
    walk.record.inRole(treatment.role, () =>
      call.arguments.forEach((argument) => visitArgument(walk, argument, treatment)),
    );
  }
  if (api !== undefined && HTTP_LOGGER_APIS.has(api)) deferUntilListening(walk, call);
  walk.record.mark(
    walk.anchors.ofCall(call, api) ?? walk.redirects.ofCall(call, api) ?? lifecycleMark(walk, call, api),
  );
}

/** A request logger is like a route, so the place that a rule asks about becomes one. */
function deferUntilListening(walk: Walk, call: Call): void {
  const [start] = call.range;
  const route = walk.units.add(createUnit("function", start, start + 1));
  walk.record.inRole("route", () => walk.record.reference(route, "pass", siteOf(call)));
}

function visitArgument(walk: Walk, argument: Node, { runs }: Treatment): void {
  const value = settled(argument);
  if (runs === "elsewhere")
    return walk.visit(argument, isFunction(value) || value.type === "Identifier" ? "stored" : "argument");
  if (runs === "now" || (runs === "inline-now" && isFunction(value))) return walk.visit(argument, "call");
  const isOpen = runs === "open" || (runs === "inline-open" && value.type === "ObjectExpression");
  walk.visit(argument, isOpen ? "open" : "argument");
}

function lifecycleMark(walk: Walk, call: Call, api = ""): Mark | undefined {
  const name = calleeName(call) ?? "";
  const at = call.range[1];
  if (api === "process.exit" || api === "Deno.exit") {
    const [code] = call.arguments;
    return {
      kind: "exit",
      at,
      isClean: !code || walk.values.alternatives(code).some((value) => value.type !== "Literal" || value.value === 0),
    };
  }
  if (HTTP_LISTENERS.has(name) && call.arguments.length > 0) return { kind: "listen", at: at - 1 };
  const isDispatch = COMMAND_DISPATCHERS.has(name) && CLI_PACKAGES.has(packageOf(api)?.split(".")[0] ?? "");
  return isDispatch ? { kind: "dispatch", at: at - 1 } : undefined;
}

/** `this.store = new Store()` tells what `this.store.save()` calls. */
function noteField(walk: Walk, target: TSESTree.MemberExpression, value: Node): void {
  const owner = target.object.type === "ThisExpression" ? ownerOfThis(target) : undefined;
  const name = keyOf(target);
  const instance = value.type === "NewExpression" ? walk.units.referenceOf(value) : undefined;
  if (owner && name !== undefined && instance) walk.units.of(owner).members.push({ name, target: instance });
}
