import type { Connection, Message } from "./connection.js";
import { field, items } from "./fields.js";
import { ProbeError } from "./probe-error.js";
import { excerpt } from "./strays.js";

/** From this revision there is no `initialize`, and every request carries an envelope instead. */
export const MODERN_REVISION = "2026-07-28";
/** The last revision that opens with `initialize`. A server that is older answers with its own. */
export const LEGACY_REVISION = "2025-11-25";

const CLIENT_INFO = { name: "mcp-stdio-probe", version: "1.0.0" };
const INITIALIZE = { protocolVersion: LEGACY_REVISION, capabilities: {}, clientInfo: CLIENT_INFO };
const ENVELOPE = {
  _meta: {
    "io.modelcontextprotocol/protocolVersion": MODERN_REVISION,
    // Of what a server may ask for, only this needs no person and no model.
    "io.modelcontextprotocol/clientCapabilities": { roots: {} },
    "io.modelcontextprotocol/clientInfo": CLIENT_INFO,
  },
};

const DISCOVERY_MS = 3000;
const PING_MS = 1000;

/** The era that a start asks for. With `either` the server chooses, as it does for a client that speaks both. */
export type Opening = "either" | "modern" | "legacy";

export interface Greeting {
  revision: string;
  capabilities: unknown;
  /** What each request must carry. */
  envelope: object;
}

export class Refused extends ProbeError {}

/** The server is modern, but said so only after it had been sent `initialize`. */
export class LateDiscovery extends ProbeError {}

/** It throws `ProbeError`. */
export async function shakeHands(connection: Connection, opening: Opening): Promise<Greeting> {
  if (opening === "legacy") return initialize(connection);
  if (opening === "modern") return modernGreeting(accepted(await connection.ask("server/discover", ENVELOPE)));

  const discovery = connection.request("server/discover", ENVELOPE);
  const patience = Math.min(DISCOVERY_MS, connection.timeoutSeconds * 1000);
  const early = await connection.patiently(discovery, patience);
  if (isModern(early)) return modernGreeting(early?.result);

  // A legacy server may answer with any error, or not at all; but silence may also be a slow start.
  const late = new LateDiscovery("The server answered server/discover too late.");
  const greeting = await initialize(connection).catch(async (error: unknown) => {
    const reply = error instanceof Refused ? await connection.patiently(discovery, patience) : undefined;
    throw reply && !reply.error ? late : error;
  });
  if (isModern(await connection.patiently(discovery, 0))) throw late;
  return greeting;
}

async function initialize(connection: Connection): Promise<Greeting> {
  const result = accepted(await connection.ask("initialize", INITIALIZE));
  connection.notify("notifications/initialized");
  // The answer shows that the server has handled the notification. Hand-written servers may give none.
  await connection.patiently(connection.request("ping", {}), PING_MS);
  const revision = field(result, "protocolVersion");
  return {
    revision: typeof revision === "string" ? excerpt(revision) : LEGACY_REVISION,
    capabilities: field(result, "capabilities"),
    envelope: {},
  };
}

function isModern(discovery: Message | undefined): boolean {
  return items(discovery?.result, "supportedVersions").includes(MODERN_REVISION);
}

function modernGreeting(result: unknown): Greeting {
  return { revision: MODERN_REVISION, capabilities: field(result, "capabilities"), envelope: ENVELOPE };
}

function accepted({ result, error }: Message): unknown {
  if (error) throw new Refused(`The server refused the handshake: ${excerpt(error.message)}`);
  return result;
}
