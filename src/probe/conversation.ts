import { type Action, KIND_NAMES, KINDS, requestOf, uses } from "./actions.js";
import type { Connection, Message } from "./connection.js";
import { field, items } from "./fields.js";
import type { Greeting } from "./handshake.js";
import { ProbeError } from "./probe-error.js";
import type { Exchange, Offers } from "./report.js";
import { excerpt } from "./strays.js";

const MAX_PAGES = 20;
const MAX_ROUNDS = 10;
const MISSING_CLIENT_CAPABILITY = -32021;

/** What the probe says to a server after the handshake. */
export class Conversation {
  readonly exchanges: Exchange[] = [];
  /** The actions that ended in an error, or did not finish. */
  readonly setbacks: Exchange[] = [];
  readonly #offers: Offers = { tools: [], resources: [], prompts: [] };
  readonly #finished: Action[] = [];

  constructor(
    private readonly connection: Connection,
    private readonly greeting: Greeting,
  ) {}

  get unexercised(): Offers {
    const left = (kind: keyof Offers): string[] =>
      [...new Set(this.#offers[kind])].filter(
        (listed) => !this.#finished.some((action) => action.kind === kind && uses(action, listed)),
      );
    return { tools: left("tools"), resources: left("resources"), prompts: left("prompts") };
  }

  offers(action: Action): boolean {
    return this.#offers[action.kind].some((listed) => uses(action, listed));
  }

  async listAll(): Promise<void> {
    for (const kind of KIND_NAMES.filter((name) => field(this.greeting.capabilities, name))) {
      for (const method of KINDS[kind].lists) await this.#list(kind, method);
    }
  }

  async perform(action: Action): Promise<void> {
    const { noun, key, use } = KINDS[action.kind];
    const request = requestOf(action);
    this.connection.begin("request", request);
    const outcome = await this.#seeThrough(use, { [key]: action.target, arguments: action.arguments });
    const exchange = { request, ...outcome };
    this.exchanges.push(exchange);
    if (outcome.error === null && !outcome.unfinished) return void this.#finished.push(action);
    this.setbacks.push(exchange);

    // A mistyped name must not pass for a clean tool. A server need not list the resources that it has.
    if (outcome.unfinished || action.kind === "resources" || this.offers(action)) return;
    const names = excerpt(this.#offers[action.kind].join(", "));
    throw new ProbeError(`The server has no ${noun} named ${action.target}. It lists ${names || "none"}.`);
  }

  async #list(kind: keyof Offers, method: string): Promise<void> {
    this.connection.begin("request", method);
    let reply: Message = {};
    for (let page = 0; page < MAX_PAGES; page++) {
      // An empty string is a cursor too.
      const cursor = field(reply.result, "nextCursor") ?? undefined;
      if (page > 0 && cursor === undefined) break;
      reply = await this.#ask(method, { cursor });
      for (const item of [...items(reply.result, kind), ...items(reply.result, "resourceTemplates")]) {
        const name = field(item, KINDS[kind].key) ?? field(item, "uriTemplate");
        if (typeof name === "string") this.#offers[kind].push(excerpt(name));
      }
    }
    this.exchanges.push({ request: method, error: errorOf(reply) });
  }

  /** Repeats a request for as long as the server asks for input that the probe can give. */
  async #seeThrough(method: string, params: object): Promise<Omit<Exchange, "request">> {
    let input = {};
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const reply = await this.#ask(method, { ...params, ...input });
      const error = errorOf(reply);
      if (reply.error?.code === MISSING_CLIENT_CAPABILITY) return { error, unfinished: "it needs a person or a model" };
      if (field(reply.result, "resultType") !== "input_required") return { error };

      const asked = Object.entries(field(reply.result, "inputRequests") ?? {});
      const beyond = asked.map(([, request]) => field(request, "method")).filter((name) => name !== "roots/list");
      if (beyond.length > 0)
        return { error, unfinished: `it needs a person or a model, for ${excerpt(beyond.join(", "))}` };
      input = {
        requestState: field(reply.result, "requestState"),
        inputResponses: asked.length > 0 ? Object.fromEntries(asked.map(([key]) => [key, { roots: [] }])) : undefined,
      };
    }
    return { error: null, unfinished: `it still asked for input after ${MAX_ROUNDS} rounds` };
  }

  #ask(method: string, params: object): Promise<Message> {
    return this.connection.ask(method, { ...params, ...this.greeting.envelope });
  }
}

function errorOf({ result, error }: Message): string | null {
  if (error) return excerpt(error.message);
  if (field(result, "isError") !== true) return null;
  const text = field(items(result, "content")[0], "text");
  return typeof text === "string" ? excerpt(text) : "The tool failed.";
}
