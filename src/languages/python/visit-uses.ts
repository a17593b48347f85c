import { HTTP_VALUE, TRANSPORT_NAME } from "../../catalog/modes.js";
import * as python from "../../catalog/python.js";
import { CONSTRUCTOR, type Role } from "../../reach/summary.js";
import type { CallSite, Fate } from "../javascript/recorder.js";
import { extend } from "../javascript/units.js";
import type { Node } from "../tree-sitter/nodes.js";
import type { Visitors, Walk } from "../tree-sitter/walk.js";
import { startMarksOf } from "./anchors.js";
import { exitOf } from "./exits.js";
import { redirectByCall } from "./redirects.js";
import { argumentOf, argumentsOf, calleeOf, lastName, positionalsOf, stringOf } from "./syntax.js";
import type { Values } from "./values.js";
import { visitDynamicImport } from "./visit-imports.js";

const lookInside: Visitors<Values>[string] = (walk, node, fate) => walk.visitAll(node.children, fate);

/** Records what expressions name and call. */
export const USE_VISITORS: Visitors<Values> = {
  identifier: (walk, node, fate) => visitName(walk, node, fate, { at: node.range[0] }),
  attribute: (walk, node, fate) => visitName(walk, node, fate, { at: node.range[0] }),
  call: visitCall,
  parenthesized_expression: lookInside,
  await: (walk, node) => walk.visitAll(node.children),
  keyword_argument: (walk, node, fate) => walk.visit(node.get("value"), fate),
  comparison_operator: (walk, node) => walk.visitAll(node.children, "mention"),
  type: () => undefined,
};

function visitName(walk: Walk<Values>, node: Node, fate: Fate, site: CallSite): void {
  const { file, record } = walk;
  const target = file.referenceOf(node);
  const name = lastName(node) ?? "";
  walk.visit(node.get("object"), target ? "stored" : "mention");
  // A call may be of a function or of a class, and only the engine sees which. A function is its own constructor.
  const use = (reference: typeof target): void =>
    record.reference(fate === "call" ? extend(reference, CONSTRUCTOR) : reference, fate, site);

  if (target) use(name === "__init__" ? { ...target, path: target.path.slice(0, -1) } : target);
  else if (node.type === "attribute") record.name(name, fate, site);
  else if (!file.scopes.definitionsOf(node)) for (const module of file.starImports) use({ module, path: [name] });
}

function visitCall(walk: Walk<Values>, call: Node, fate: Fate): void {
  const { file, record } = walk;
  const callee = calleeOf(call);
  const api = file.apiOf(callee) ?? "";
  const site = { at: call.range[1] - 1, isAwaited: call.parent?.type === "await", choosesHttp: choosesHttp(call) };
  if (lastName(callee) === undefined) walk.visit(callee, "call");
  // `group.command()` adds to a group without running it.
  else if (!python.GROUP_METHOD.test(callee.get("attribute")?.text ?? "")) visitName(walk, callee, "call", site);
  if (fate === "argument") record.reference(file.referenceOf(call), fate, site);

  const methods = api === "builtins.getattr" ? methodsMatching(file, positionalsOf(call)[1]) : [];
  for (const method of methods) record.name(method, "pass", site);
  const fateOfEach = methods.length > 0 ? "mention" : fateOfArguments(call, api);
  record.inRole(roleOf(call, api), () => walk.visitAll(argumentsOf(call), fateOfEach));
  if (api === "importlib.import_module" || api === "builtins.__import__") visitDynamicImport(walk, call);
  for (const mark of startMarksOf(file, call)) record.mark(mark);
  if (python.HTTP_LISTENER.test(api)) record.mark({ kind: "listen", at: site.at });
  record.mark(redirectByCall(file, call) ?? exitOf(file, call));
}

function roleOf(call: Node, api: string): Role | undefined {
  const callee = calleeOf(call);
  // The callback of an eager option, such as `--version`, runs instead of the command.
  if (argumentOf(call, { keyword: "is_eager" })) return "command";
  if (api === python.SHUTDOWN_REGISTRAR) return "shutdown";
  // `mcp.tool()(search)` is a decorator applied by hand.
  const name = lastName(callee.type === "call" ? calleeOf(callee) : callee) ?? "";
  return python.REGISTRARS.find(([pattern]) => pattern.test(name))?.[1];
}

/** The methods of this file that `f"handle_{name}"` can name. */
function methodsMatching(values: Values, name: Node | undefined): string[] {
  const [first] = name ? values.settled(name).ofType("string_content", "interpolation") : [];
  return first?.type === "string_content" ? values.functionNames.filter((other) => other.startsWith(first.text)) : [];
}

function fateOfArguments(call: Node, api: string): Fate {
  if (python.IMMEDIATE_CALLER.test(api)) return "call";
  const isComputed = api === "builtins.getattr" && stringOf(positionalsOf(call)[1]) === undefined;
  if (isComputed || api === "inspect.getmembers") return "open";
  return /^builtins\.(?:isinstance|issubclass|hasattr|getattr|print|len|str)$/.test(api) ? "mention" : "argument";
}

/** `start("http")` or `start(transport="sse")`. */
function choosesHttp(call: Node): boolean {
  return argumentsOf(call).some((argument) => {
    const keyword = argument.type === "keyword_argument" ? argument.get("name")?.text : undefined;
    const word = stringOf(keyword ? argument.get("value") : argument) ?? "";
    return HTTP_VALUE.test(word) && (!keyword || TRANSPORT_NAME.test(keyword));
  });
}
