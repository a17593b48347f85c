/** What the analysis knows of Rust's standard library and crates. */
import type { Behaviour, Catalog, Start } from "../behaviour.js";
import { DESCRIPTOR, DESCRIPTOR_CONSTANTS, DESCRIPTORS } from "./descriptors.js";
import { COLLECT_MAP, MACRO, PRELUDE, SPEAKS_MCP, STDIO_PAIR, STREAMS, TOOL_ATTRIBUTE, TOOLS } from "./runtime.js";

/** A server does not outlive the function that runs it, so a redirect that ends with that function covers the handlers. */
const TRANSPORT: Start = { form: "transport", blocks: true };

const SDK: readonly Behaviour[] = [
  { api: new RegExp(String.raw`^rmcp\.transport\.(?:io\.)?stdio$|^${STDIO_PAIR}$`), serves: TRANSPORT },
  // rust-mcp-sdk has one type for both ends, and makes a client's with another function.
  { api: /\.(?:Server)?Stdio(?:Server)?Transport\.(?:new|default)$/, serves: TRANSPORT, role: "never" },
  { api: /\.(?:StreamableHttpService|SseServer|hyper_server)\.\w+$/, servesHttp: true, role: "route" },
  { api: new RegExp(`^${TOOLS}$`), role: "request" },
  { api: /^rmcp\..*\.(?:with_tool|with_route|new_dyn)$|^rmcp\..*(?:Tool|Prompt)Route\.new$/, role: "request" },
];

const LISTENS = /^(?:axum|warp)\.serve$|^actix_web\.HttpServer\.new$|^axum(?:_server|\.Server)\.bind/;

const WEB: readonly Behaviour[] = [
  { api: LISTENS, servesHttp: true, requires: SPEAKS_MCP },
  { api: LISTENS, listens: true },
  { api: /^(?:axum|actix_web|warp)\b/, role: "route" },
];

const STANDARD: readonly Behaviour[] = [
  {
    api: new RegExp(String.raw`^${STREAMS}\.stdout\.write(?:_all|_fmt)?$`),
    writes: { stoppedBy: DESCRIPTOR, isRaw: true },
  },
  { api: new RegExp(String.raw`^${STREAMS}\.stdin\.\w+$`), bringsRequest: true },
  { api: new RegExp(`^${MACRO}`), role: "never" },
  { api: /^std\.process\.exit$/, exits: "by-code" },
  { api: /^std\.process\.abort$/, exits: "failing" },
  { api: /^std\.env\.var(?:_os)?$/, builtin: "environment" },
  {
    api: /(?:^|\.)(?:(?:Arc|Rc|Box|Pin|Buf(?:Reader|Writer)|LineWriter)\.(?:new|pin|clone|from)|String\.from)$/,
    builtin: "same",
  },
  { api: /\.Lazy(?:Lock|Cell)?\.new$/, builtin: "call-first" },
  { api: /(?:^|\.)(?:Vec|VecDeque)\.(?:new|with_capacity)$/, builtin: "new-list" },
  { api: /\.(?:Hash|BTree|Index|Dash)Map\.(?:new|with_capacity)$/, builtin: "new-dictionary" },
  { api: new RegExp(`^${COLLECT_MAP}$`), builtin: "new-dictionary" },
  { api: /^drop$|^serde\w*\./, role: "never" },
  { api: /^ctrlc\.set_handler$/, role: "shutdown" },
  { api: /^std\.panic\.set_hook$/, role: "event" },
  { name: /^(?:spawn|spawn_blocking|spawn_local|scope)$/, role: "callback" },
  { name: /^(?:block_in_place|catch_unwind|call_once|with|retain|sort_by\w*)$/, role: "now" },
  { name: /^(?:block_on|timeout)$/, role: "now" },
];

export const RUST: Catalog = {
  behaviours: [...SDK, ...WEB, ...DESCRIPTORS, ...STANDARD],
  assignments: [],
  // A method of a trait's has the trait's name among its annotations.
  driven: [
    { annotation: TOOL_ATTRIBUTE, role: "request" },
    { annotation: /^(?:ServerHandler(?:Core)?|ToolHandler|McpServer|Router)$/, role: "request" },
    { annotation: /^Drop$/, role: "event" },
  ],
  components: [{ annotation: /^mcp_tool$/ }],
  globalOf: (name) => (PRELUDE.test(name) ? name : undefined),
  moduleOf: (specifier) => specifier.replaceAll("::", "."),
  environment: "<environment>",
  synonyms: DESCRIPTOR_CONSTANTS,
  startHint: new RegExp(String.raw`\.(?:stdio|${STDIO_PAIR})$|stdio\w*_transport\.(?:new|default)$`),
  paths: {
    environment: /^<environment>$/,
    argv: /^std\.env\.args\(\)$/,
    stdout: new RegExp(String.raw`^${STREAMS}\.stdout(?:\.\w+)?$`),
    stderr: new RegExp(String.raw`^${STREAMS}\.stderr(?:\.\w+)?$`),
    stdin: new RegExp(String.raw`^${STREAMS}\.stdin(?:\.\w+)?$`),
    terminal: new RegExp(String.raw`^${STREAMS}\.\w+\.is_terminal$`),
    json: /^serde_json\.to_(?:string|vec)\(\)$/,
  },
};
