/** Python's MCP libraries: where they start serving, and what they run for a request. */
import type { Behaviour, Circumstance, Start } from "../behaviour.js";
import { argument, GIVEN, keyword, MISSING } from "../leak.js";
import { STDIO_VALUE } from "../names.js";
import { CHANNELS } from "./redirects.js";

/** The circumstances that a source's text shows. */
export const SIGNS = {
  /** Names that only `mcp` 2 has. */
  usesSecondSdk:
    /^[ \t]*from mcp\.server(?:\.mcpserver\b|[\w.]* import [\w\s,(]{0,200}\b(?:MCPServer|ServerRequestContext)\b)|\bon_(?:call_tool|list_tools)=/m,
  namesServerClass: /\bimport\b[\w\s,(]{0,200}\b(?:FastMCP|MCPServer)\b/,
  namesTransport: /\.run(?:_async)?\(\s*transport\s*=/,
};
export type Sign = keyof typeof SIGNS;

/** The versions that point descriptor 1 at stderr while they serve. `fastmcp` does so through `mcp`. */
export const PROTECTING = { mcp: ">=2.0.0rc1", fastmcp: ">=4.0.0b1" };
/** The circumstances that the library is one of those, and that nothing says it is not. */
export const [PROTECTED, MAYBE_PROTECTED] = ["protects stdout", "may protect stdout"];

/** The programs whose `run` serves a module, and the call that stands for that. */
export const RUNNER_COMMAND = /(?:^|[\\/])(?:fast)?mcp(?:\.exe|@[\w.]+)?$/;
export const RUNNER_CALL = "<runner>";

/** The pattern that matches the modules in the folders that a file gives to a `FileSystemProvider`. */
export const PROVIDED_MODULES = "<provided modules>";
/** The group is its first argument, and perhaps more. */
export const PROVIDER_CALL =
  /\bFileSystemProvider\(\s*(?:root\s*=\s*)?((?:[^()]|\((?:[^()]|\([^()]{0,200}\)){0,200}\)){0,200})\)/g;

/** Text that shows a module to serve HTTP. */
export const HTTP_START = /(?:sse|http)_(?:app|async)\b|\.run(?:_async)?\(\s*(?:transport\s*=\s*)?["'](?!stdio)/;

/** The libraries export their servers from several modules. */
export const SERVER_SYNONYMS: readonly [string, string][] = Object.entries({
  "mcp.FastMCP": ["mcp.server", "mcp.server.fastmcp", "mcp.server.fastmcp.server"],
  "mcp.MCPServer": ["mcp.server", "mcp.server.mcpserver", "mcp.server.mcpserver.server"],
  "mcp.Server": ["mcp.server", "mcp.server.lowlevel", "mcp.server.lowlevel.server"],
  "fastmcp.FastMCP": ["fastmcp.server", "fastmcp.server.server"],
}).flatMap(([path, modules]) =>
  modules.map((module): [string, string] => [module + path.slice(path.indexOf(".")), path]),
);

const SERVER = String.raw`^(?:fast)?mcp\.(?:FastMCP|MCPServer)`;
export const RUN = /^run(?:_async)?$/;
export const STDIO_SERVER = /^mcp\.(?:\w+\.)*stdio_server$/;
const SERVER_NAME = /(?:^|_)mcp(?:_server|_app|_instance)?$/;
/** The name or the path of what may be a server. */
export const RUNNER = /(?:mcp\w*|create_proxy)(?:\(\))?$|(?:server|app)$/i;

/** No keyword has this name, so only `**options` that are out of sight can hold it. */
const HIDDEN_OPTIONS = keyword("**", undefined, GIVEN);
/** The low-level server's `run` takes the streams of a transport that is already open. */
const STREAMS = argument(1, GIVEN);

function stdio(requires: Circumstance): Start {
  const covers = [{ channels: [CHANNELS.claimed] }, { channels: [CHANNELS.serving], requires }];
  return { form: "transport", transport: [keyword("transport", 0)], blocks: true, covers };
}

const LOW_LEVEL: Start = {
  form: "transport",
  blocks: true,
  covers: [
    { channels: [CHANNELS.claimed] },
    { channels: [CHANNELS.serving], requires: PROTECTED, when: keyword("stdout", 1, MISSING) },
    { channels: [CHANNELS.ownStream], when: keyword("stdout", 1, GIVEN) },
  ],
};

/** A `run` on something out of sight, in a file that shows what it may be. */
function likelyRun(on: RegExp, requires: Sign): Behaviour {
  const unless = [argument(0, GIVEN), keyword("port", undefined, GIVEN)];
  return { name: RUN, on, isUnknownOnly: true, unless, requires, serves: { ...stdio(PROTECTED), form: "likely" } };
}

export const SERVERS: readonly Behaviour[] = [
  { api: /^mcp\.MCPServer\(\)\.run(?:_stdio_async)?$/, serves: stdio(MAYBE_PROTECTED) },
  // It passes further keywords on to the transport, and stdio's raises for these.
  { api: /^fastmcp\.FastMCP\(\)\.run(?:_async)?$/, serves: { ...stdio(PROTECTED), httpKeywords: ["host", "port"] } },
  { api: new RegExp(String.raw`${SERVER}\(\)\.run(?:_async)?$`), serves: stdio(PROTECTED) },
  { api: STDIO_SERVER, serves: LOW_LEVEL },
  { name: /^run_stdio_async$/, serves: { ...stdio(PROTECTED), transport: [] } },
  { name: RUN, when: [keyword("transport", undefined, GIVEN)], unless: [HIDDEN_OPTIONS], serves: stdio(PROTECTED) },
  { name: RUN, when: [argument(0, STDIO_VALUE)], unless: [STREAMS], serves: stdio(PROTECTED) },
  { name: RUN, on: SERVER_NAME, isUnknownOnly: true, unless: [STREAMS], serves: stdio(PROTECTED) },
  likelyRun(/(?:^|_)(?:server|app)$/, "namesServerClass"),
  likelyRun(/./, "namesTransport"),
  { api: new RegExp(`^${RUNNER_CALL}$`), serves: { ...stdio(PROTECTED), form: "likely" } },

  { api: new RegExp(`${SERVER}$`), serves: { form: "default" } },
  {
    api: /^fastmcp\.(?:FastMCP\.(?:from|as)_\w+|(?:\w+\.)*(?:create_proxy|FastMCPProxy))$/,
    serves: { form: "default" },
    gives: "fastmcp.FastMCP()",
  },
  {
    name: /^(?:run_(?:sse|http|streamable_http)_async|(?:sse|http|streamable_http)_app|SseServerTransport|StreamableHTTP(?:SessionManager|ServerTransport))$/,
    servesHttp: true,
    listens: true,
  },

  {
    api: /^(?:fast)?mcp\.(?:FastMCP|MCPServer|Server)$|^(?:fast)?mcp\b.*\.from_(?:function|tool)$/,
    role: "request",
    opens: true,
  },
  {
    name: /^(?:(?:add_)?(?:tool|resource|prompt|template|request_handler)|call_tool|list_(?:tools|prompts|resources|resource_templates)|(?:read|(?:un)?subscribe)_resource|get_prompt|completion|set_logging_level|progress_notification)$/,
    role: "request",
    opens: true,
  },
  { api: new RegExp(String.raw`${SERVER}\(\)\.add_(?:middleware|provider|transform)$`), role: "request", opens: true },
  // `fastmcp` enters the lifespan before it opens the transport, where `mcp` enters it after.
  {
    api: /^fastmcp\.(?:FastMCP(?:\.(?:from|as)_\w+)?|(?:\w+\.)*create_proxy)$/,
    lifespan: keyword("lifespan", undefined),
  },
  { api: /^fastmcp\.server\.lifespan\.(?:lifespan|ContextManagerLifespan)$/, role: "lifespan" },
  { api: /^fastmcp\.(?:\w+\.)*FileSystemProvider$/, loads: PROVIDED_MODULES },
  // A library's decorator is taken to wrap its function, unless its name says that it makes a handler of it.
  { name: /^(?:mcp|register|as)_(?:\w+_)?(?:tool|resource|prompt)$/, role: "request", opens: true },
];

/** Text that makes or starts a server. */
export const START = /\b(?:FastMCP|MCPServer|create_proxy|stdio_server|mcp\.run)\(/;

/** The calls that look as if they start serving, as `receiver.name`. */
export const START_HINT =
  /\.(?:FastMCP(?:Proxy)?|MCPServer|create_proxy|stdio_server|run_stdio_async)$|^fast_mcp\.(?:from|as)_|^(?!(?:asyncio|anyio|trio|subprocess|uvicorn|typer)\.).*\.run(?:_async)?$/;
