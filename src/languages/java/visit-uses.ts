import { HTTP_TRANSPORT, REGISTRARS, SPRING_START, STDIO_TRANSPORT, SYSTEM_OUT } from "../../catalog/java.js";
import { HTTP_VALUE } from "../../catalog/modes.js";
import { STDIO_IN_CODE } from "../../catalog/spring.js";
import { CONSTRUCTOR, type Mark, type Reference, SELF } from "../../reach/summary.js";
import type { CallSite, Fate } from "../javascript/recorder.js";
import { extend } from "../javascript/units.js";
import { MAX_DEPTH, type Node } from "../tree-sitter/nodes.js";
import { anchor, type Visitors, type Walk } from "../tree-sitter/walk.js";
import { COMPONENTS, SPRING_STDIO } from "./specifiers.js";
import { stdoutOf } from "./streams.js";
import { argumentsOf, basesOf, nameOf, stringOf } from "./syntax.js";
import type { Values } from "./values.js";

/** Records what expressions name and call. */
export const USE_VISITORS: Visitors<Values> = {
  method_invocation(walk, call) {
    const site = siteOf(call);
    const callees = walk.file.calleesOf(call);
    walk.visit(call.get("object"));
    for (const callee of callees) use(walk, callee, "call", site);
    if (callees.length === 0) walk.record.name(nameOf(call), "call", site);
    visitArguments(walk, call);
    if (nameOf(call) === "run" && startsSpring(walk.file, call)) recordSpringStart(walk, call);
    walk.record.mark(markOf(walk.file, call));
  },

  object_creation_expression(walk, call) {
    const name = nameOf(call);
    use(walk, extend(walk.file.classOf(call.get("type")), CONSTRUCTOR), "call", siteOf(call));
    visitArguments(walk, call);
    walk.visitAll(call.ofType("class_body"));
    if (STDIO_TRANSPORT.test(name)) walk.record.mark(anchor("transport", call));
  },

  explicit_constructor_invocation(walk, call) {
    const { node: body } = walk.file.scopes.of(call).owner;
    const base = basesOf(body.parent ?? body)[0];
    if (call.get("constructor")?.type === "super" && STDIO_TRANSPORT.test(nameOf(base)))
      walk.record.mark(anchor("transport", call));
    visitArguments(walk, call);
  },

  method_reference(walk, { children: [object, method], range: [at] }) {
    const receiver = object && walk.file.receiverOf(object);
    walk.visit(object);
    // `Step::apply` may mean the method of any subclass.
    const path = !method ? [CONSTRUCTOR] : object && walk.file.classOf(object) ? [SELF, method.text] : [method.text];
    if (receiver) use(walk, extend(receiver, ...path), "pass", { at });
    else if (method) walk.record.name(method.text, "pass", { at });
  },

  lambda_expression(walk, node) {
    walk.record.inUnit(walk.units.of(node), () => walk.visit(node.get("body")));
    walk.record.reference(walk.units.at(node), "pass", { at: node.range[0] });
  },

  field_access(walk, node) {
    const owner = walk.file.classOf(node.get("object"));
    if (owner) use(walk, owner, "mention", { at: node.range[0] });
    else walk.visit(node.get("object"));
  },

  class_literal: (walk, { children: [type], range: [at] }) => use(walk, walk.file.classOf(type), "mention", { at }),
  modifiers: () => undefined,
  import_declaration: () => undefined,
};

/** Using a class runs its static initialisers, whatever it is registered as. */
export function use({ record }: Walk<Values>, target: Reference | undefined, fate: Fate, site: CallSite): void {
  if (target && "module" in target)
    record.unit.uses.push({ kind: "load", module: target.module, how: "call", at: site.at });
  record.reference(target, fate, site);
}

function siteOf(call: Node): CallSite {
  const choosesHttp = argumentsOf(call).some((argument) => HTTP_VALUE.test(stringOf(argument) ?? ""));
  return { at: (call.get("arguments") ?? call).range[1] - 1, choosesHttp };
}

function visitArguments(walk: Walk<Values>, call: Node): void {
  const name = nameOf(call);
  // `addShutdownHook(new Thread(...))` is still for the shutdown.
  const isInner = name === "Thread" && nameOf(call.parent?.parent) === "addShutdownHook";
  const role = isInner ? undefined : REGISTRARS.find(([pattern]) => pattern.test(name))?.[1];
  walk.record.inRole(role, () => walk.visitAll(argumentsOf(call)));
}

function startsSpring(values: Values, call: Node): boolean {
  let receiver = call.get("object");
  for (let depth = 0; receiver?.type === "method_invocation" && depth < MAX_DEPTH; depth++)
    receiver = receiver.get("object");
  const variable = receiver && values.scopes.variableOf(receiver);
  return [receiver, variable?.type, variable?.values[0]].some((node) => SPRING_START.test(nameOf(node)));
}

function recordSpringStart({ file, record }: Walk<Values>, call: Node): void {
  record.unit.uses.push({
    kind: "load-matching",
    pattern: COMPONENTS,
    isBare: true,
    how: "call",
    at: call.range[1] - 1,
  });
  record.mark({
    ...anchor("transport", call),
    requires: STDIO_IN_CODE.test(file.tree.text) ? undefined : SPRING_STDIO,
  });
}

function markOf(values: Values, call: Node): Mark | undefined {
  const [name, object] = [nameOf(call), nameOf(call.get("object"))];
  const [argument] = argumentsOf(call);
  const at = call.range[1];
  if (HTTP_TRANSPORT.test(object)) return { kind: "http", at: at - 1 };
  if (object === "HttpServer" && name === "create") return { kind: "listen", at: at - 1 };
  if (!argument || (object !== "System" && values.imports.named(name)?.module !== "java.lang.System")) return undefined;
  if (name === "exit") return { kind: "exit", at, isClean: !/^-?[1-9]\d*$/.test(argument.text) };
  if (name !== "setOut") return undefined;
  const stdout = stdoutOf(values, argument);
  // A wrapper around stdout only changes the encoding.
  return stdout?.isWrapped ? undefined : { kind: stdout ? "restore" : "redirect", at, channels: [SYSTEM_OUT] };
}
