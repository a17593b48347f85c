import { setTimeout as sleep } from "node:timers/promises";
import type { Connection, Message } from "./connection.js";
import jsonRpc from "./json-rpc.cjs";
import { ProbeError } from "./probe-error.js";
import type { Exchange } from "./report.js";
import { excerpt } from "./strays.js";

export interface ToolCall {
  name: string;
  arguments: object;
}

const CLIENT_INFO = { name: "mcp-stdio-probe", version: "1.0.0" };

/** The last revision that opens with `initialize`. A server that is older answers with its own. */
const INITIALIZE = { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: CLIENT_INFO };

/** From revision 2026-07-28 there is no `initialize`, and every request carries this instead. */
const ENVELOPE = {
  _meta: {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientCapabilities": {},
    "io.modelcontextprotocol/clientInfo": CLIENT_INFO,
  },
};

const LISTS_BY_CAPABILITY = {
  tools: ["tools/list"],
  resources: ["resources/list", "resources/templates/list"],
  prompts: ["prompts/list"],
};

const MAX_PAGES = 20;
const PING_MS = 1000;
/** Output that comes just after a reply, as a buffered logger's does, belongs to that request. */
const SETTLE_MS = 50;

/** What the probe says to a server, from the handshake to the last call. */
export class Conversation {
  readonly exchanges: Exchange[] = [];
  readonly #tools = new Set<unknown>();
  #envelope = {};

  constructor(
    private readonly connection: Connection,
    private readonly timeoutSeconds: number,
  ) {}

  async hold(calls: ToolCall[]): Promise<void> {
    const capabilities = field(await this.#shakeHands(), "capabilities");
    for (const [capability, methods] of Object.entries(LISTS_BY_CAPABILITY)) {
      if (field(capabilities, capability)) for (const method of methods) await this.#list(method);
    }
    for (const call of calls) await this.#call(call);
  }

  async #shakeHands(): Promise<unknown> {
    const { result, error } = await this.#ask("initialize", INITIALIZE);
    if (!error) {
      this.connection.notify("notifications/initialized");
      // The answer shows that the server has handled the notification. Hand-written servers may give none.
      await this.connection.request("ping", {}, PING_MS);
      return result;
    }
    this.#envelope = ENVELOPE;
    const discovery = await this.#ask("server/discover", {}).catch(() => undefined);
    if (discovery && !discovery.error) return discovery.result;
    throw new ProbeError(`The server refused the handshake: ${excerpt(error.message)}`);
  }

  async #list(method: string): Promise<void> {
    this.connection.begin("request", method);
    let reply: Message = {};
    for (let page = 0; page < MAX_PAGES; page++) {
      const cursor = field(reply.result, "nextCursor");
      if (page > 0 && !cursor) break;
      reply = await this.#ask(method, { cursor });
      for (const tool of items(reply.result, "tools")) this.#tools.add(field(tool, "name"));
    }
    this.exchanges.push({ request: method, error: errorOf(reply) });
  }

  async #call(call: ToolCall): Promise<void> {
    const request = `tools/call ${call.name}`;
    this.connection.begin("request", request);
    const error = errorOf(await this.#ask("tools/call", call));
    this.exchanges.push({ request, error });
    // A mistyped name must not pass for a clean tool.
    if (error === null || this.#tools.has(call.name)) return;
    const names = excerpt([...this.#tools].filter((name) => typeof name === "string").join(", "));
    throw new ProbeError(`The server has no tool named ${call.name}. It lists ${names || "none"}.`);
  }

  async #ask(method: string, params: object): Promise<Message> {
    const reply = await this.connection.request(method, { ...params, ...this.#envelope }, this.timeoutSeconds * 1000);
    if (!reply) throw new ProbeError(`The server did not answer ${method} within ${this.timeoutSeconds} s.`);
    await sleep(SETTLE_MS);
    return reply;
  }
}

function errorOf({ result, error }: Message): string | null {
  if (error) return excerpt(error.message);
  if (field(result, "isError") !== true) return null;
  const text = field(items(result, "content")[0], "text");
  return typeof text === "string" ? excerpt(text) : "The tool failed.";
}

// A reply can have any shape.
function field(value: unknown, name: string): unknown {
  return jsonRpc.isObject(value) ? value[name] : undefined;
}

function items(value: unknown, name: string): unknown[] {
  const list = field(value, name);
  return Array.isArray(list) ? list : [];
}
