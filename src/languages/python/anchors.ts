import { HTTP_VALUE, STDIO_VALUE } from "../../catalog/modes.js";
import * as python from "../../catalog/python.js";
import type { Mark } from "../../reach/summary.js";
import { snakeCase } from "../../syntax/conditions.js";
import { type Node, unwrap } from "../tree-sitter/nodes.js";
import { anchor } from "../tree-sitter/walk.js";
import { PROTECTING_SDK, SERVER_IN } from "./specifiers.js";
import { argumentOf, argumentsOf, calleeOf, lastName, positionalsOf, stringOf } from "./syntax.js";
import type { Values } from "./values.js";

const TRANSPORT = { keyword: "transport", position: 0 };

/** The marks of a call that starts serving, on any transport. */
export function startMarksOf(values: Values, call: Node): Mark[] {
  const callee = calleeOf(call);
  const name = lastName(callee) ?? "";
  const api = values.apiOf(callee) ?? "";
  const http: Mark[] = [
    { kind: "http", at: call.range[0] },
    { kind: "listen", at: call.range[0] },
  ];
  if (python.HTTP_START.test(name)) return http;
  if (python.SERVER_OBJECT.test(`${api}()`)) return [anchor("framework-value", call)];
  if (python.STDIO_SERVER.test(api) || name === python.STDIO_METHOD || isGivenStart(call)) return stdioMarks(call, api);

  const receiver = python.RUN_METHOD.test(name) ? callee.get("object") : undefined;
  // The low-level server's `run` takes the streams of a transport that is already open.
  if (!receiver || positionalsOf(call).length > 1) return [];
  const transport = argumentOf(call, TRANSPORT);
  const word = transport && (stringOf(values.settled(transport)) ?? constantName(transport));
  const isNamed = argumentOf(call, { keyword: TRANSPORT.keyword }) !== undefined;
  const server = serverOf(values, unwrap(receiver), isNamed);
  if (word !== undefined && HTTP_VALUE.test(word)) return server || isNamed ? http : [];
  if (STDIO_VALUE.test(word ?? "")) return stdioMarks(call, api);
  if (!server || (!transport && argumentOf(call, { keyword: "port" }))) return [];
  return stdioMarks(call, api).map((mark) => ({ ...server, ...mark }));
}

/** Whether the call starts to serve stdio. */
export function isStart(values: Values, call: Node): boolean {
  return startMarksOf(values, call).some((mark) => mark.kind === "anchor" && mark.form === "transport");
}

/** `anyio.run(mcp.run_stdio_async)` starts serving with no call of its own. */
function isGivenStart(call: Node): boolean {
  return positionalsOf(call).some((argument) => lastName(argument) === python.STDIO_METHOD);
}

/** Whether the transport is given its streams, and so does not take `sys.stdout`. */
export function isGivenStreams(values: Values, call: Node): boolean {
  return python.STDIO_SERVER.test(values.apiOf(calleeOf(call)) ?? "") && argumentsOf(call).length > 0;
}

function stdioMarks(call: Node, api: string): Mark[] {
  const at = call.range[1] + 1;
  const marks: Mark[] = [anchor("transport", call), { kind: "redirect", at, channels: [python.CHANNELS.claimed] }];
  if (python.STDIO_SERVER.test(api) && argumentsOf(call).length > 0) return marks;
  const requires = /^mcp\..*MCPServer\(/.test(api) ? undefined : PROTECTING_SDK;
  return [...marks, { kind: "redirect", at, channels: [python.CHANNELS.serving], requires }];
}

/** Whether the receiver of `run` is an MCP server, and what must hold in the project for that. */
function serverOf(values: Values, receiver: Node, takesTransport: boolean): Pick<Mark, "requires"> | undefined {
  if (python.SERVER_OBJECT.test(values.apiOf(receiver) ?? "")) return {};
  const value = values.settled(receiver);
  const maker = value.type === "call" ? calleeOf(value) : undefined;
  // Another class has a `run` of its own, which is followed like any method.
  if (maker && /^_?[A-Z]/.test(lastName(maker) ?? "")) return isServerSubclass(values, maker) ? {} : undefined;

  const name = snakeCase(lastName(receiver) ?? lastName(maker));
  if (takesTransport || values.servers.has(name) || /(?:^|_)mcp(?:_server|_app|_instance)?$/.test(name)) return {};
  if (!/(?:^|_)(?:server|app)$/.test(name)) return undefined;
  const origin = values.referenceOf(receiver);
  if (origin && "module" in origin) return { requires: SERVER_IN + [origin.module, ...origin.path].join("/") };
  return ["FastMCP", "MCPServer"].some((maker) => values.scopes.top.names.has(maker)) ? {} : undefined;
}

function isServerSubclass(values: Values, name: Node): boolean {
  const definition = values.definitionOf(name);
  if (definition?.kind !== "declaration") return python.SERVER_SUBCLASS.test(name.text);
  const bases = definition.node.get("superclasses")?.children ?? [];
  return bases.some((base) => python.SERVER_CLASS.test(values.apiOf(base.get("value") ?? base) ?? ""));
}

/** `SSE` of `Transport.SSE` or `Transport.SSE.value`. */
function constantName(node: Node): string | undefined {
  return node.type === "attribute" ? /\.([A-Z_]+)(?:\.value)?$/.exec(node.text)?.[1] : undefined;
}
