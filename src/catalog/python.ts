/** Python's MCP libraries and the ways of registering a function. An API is its dotted path, with `()` for a call. */
import type { Role } from "../reach/summary.js";

/** These mean the libraries even in a project that has a folder named `mcp`. */
export const LIBRARY =
  /^(?:mcp\/(?:server\/(?:fastmcp|mcpserver|stdio|lowlevel|models|sse)|client|shared|types)|fastmcp)(?:\/|$)/;

export const SERVER_CLASS = /^(?:mcp|fastmcp)\.(?:\w+\.)*(?:FastMCP|MCPServer)$/;
/** An object of such a class, or one that a class method made. */
export const SERVER_OBJECT = /^(?:mcp|fastmcp)\.(?:\w+\.)*(?:FastMCP|MCPServer)(?:\.(?:from|as)_\w+)?\(\)$/;
export const STDIO_SERVER = /^mcp\.(?:\w+\.)*stdio_server$/;

/** Methods that take a transport, whose default is stdio. */
export const RUN_METHOD = /^run(?:_async)?$/;
export const STDIO_METHOD = "run_stdio_async";
export const HTTP_START =
  /^(?:run_(?:sse|http|streamable_http)_async|(?:sse|http|streamable_http)_app|SseServerTransport|StreamableHTTP(?:SessionManager|ServerTransport))$/;
export const HTTP_LISTENER = /^(?:uvicorn\.(?:run|Server)|flask\.Flask\(\)\.run|aiohttp\.web\.run_app)$/;

/** `mcp` 2, and `fastmcp` 4 through it, point descriptor 1 at stderr while they serve. */
export const PROTECTING_IMPORT = /^[ \t]*from mcp\.server(?:\.mcpserver[\w.]*)? import [\w\s,(]{0,200}\bMCPServer\b/m;
export const PROTECTING_REQUIREMENT =
  /(?:^|["'])(?:mcp(?:\[[\w, -]*\])? *(?:[>~=]=|= *"[>=^~]*) *[2-9]|fastmcp(?:\[[\w, -]*\])? *(?:[>~=]=|= *"[>=^~]*) *[4-9])/m;

/** A subclass that another module makes of the server class, by its name. */
export const SERVER_SUBCLASS = /FastMCP/;

/** A context manager of the project's own that, by its name, keeps its block off stdout. */
export const QUIET_CONTEXT =
  /(?:suppress|redirect|silen[ct]|captur|quiet|mute|hid[de]|no_|protect|guard)\w*(?:std_?out|output|print)|stdout_(?:to|as|redirect|suppress|captur|guard)/;

/** What a redirect can cover. */
export const CHANNELS = {
  print: "print",
  stream: "sys.stdout",
  descriptor: "descriptor 1",
  /** `mcp` 2 moves descriptor 1 for as long as it serves. */
  serving: "serving",
  /** The transport has taken its stream, so replacing `sys.stdout` no longer moves the replies. */
  claimed: "claimed",
  structlog: "structlog",
  /** A module's variable of this name is not a rich console on stdout. */
  console: (name: string) => `console ${name}`,
};

/** By the name of the decorator, or of the function that takes the callback. */
export const REGISTRARS: readonly (readonly [RegExp, Role])[] = [
  [
    /^(?:(?:add_)?(?:tool|resource|prompt|middleware)|call_tool|list_\w+s|read_resource|get_prompt|completion|set_logging_level)$/,
    "request",
  ],
  [/^(?:command|group|add_command|add_typer|set_defaults|default)$/, "command"],
  [/^(?:custom_route|route|add_(?:api_)?route|Route|websocket)$/, "route"],
  [/^(?:callback|Thread|Timer|call_soon|call_later|start_soon)$/, "callback"],
  [/^(?:signal|add_signal_handler)$/, "shutdown"],
];
/** A function with this decorator is called by its name, but a method is collected by its group. */
export const COMMAND = /^click\.(?:command|group)$/;
export const GROUP_METHOD = /^(?:(?:add_)?command|group)$/;
/** As decorators only: the names are common. */
export const ROUTE_DECORATOR = /^(?:get|post|put|patch|delete)$/;
/** Whatever these decorate is for HTTP. */
export const WEB_APP = /^(?:fastapi|starlette|flask|quart)\.[\w.]+\(\)\./;
export const SHUTDOWN_REGISTRAR = "atexit.register";
export const IMMEDIATE_CALLER = /^(?:anyio|trio|typer)\.run$|^asyncio\.to_thread$/;

/** A decorator of the project's own that probably keeps the function for later. Others are taken to wrap it. */
export const REGISTERING_NAME = /regist|tool|hook|listen|subscribe|validator|^on_/i;
/** Decorators that run nothing by themselves, though they are reached through a module or an object. */
export const WRAPPING_DECORATOR =
  /^(?:click|functools|contextlib|typing|abc|dataclasses|tenacity|backoff)\.|\.[sg]etter$/;

export const EXIT =
  /^(?:sys\.exit|os\._exit|builtins\.(?:exit|quit|SystemExit)|typer\.Exit|argparse\.ArgumentParser\(\)\.exit)$/;
export const FAILURE = "argparse.ArgumentParser().error";

/** Packages whose classes never call a subclass's methods. */
export const PASSIVE_BASE = /^(?:builtins|abc|typing|enum|pydantic\w*)\./;

export const TEST_FILE = /(?:^|\/)(?:conftest|test_[^/]*|[^/]*_tests?)\.py$/i;
export const SCRIPT_FILE = /(?:^|\/)(?:setup|noxfile|fabfile|manage)\.py$/i;
