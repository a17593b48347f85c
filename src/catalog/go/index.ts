/** What the analysis knows of Go's standard library and modules. Lowering changes the case of names, so patterns ignore it. */
import type { Assignment, Behaviour, Catalog } from "../behaviour.js";
import { argument, keyword, STDOUT as IS_STDOUT } from "../leak.js";
import * as go from "./runtime.js";
import { COLOR, DESCRIPTOR, NOISY, STDOUT, WRITE_METHOD } from "./writers.js";

/** Records without regard to case. */
function caseless(records: readonly Behaviour[]): Behaviour[] {
  const loose = (pattern: RegExp | undefined): RegExp | undefined => pattern && new RegExp(pattern, "i");
  return records.map((record) => ({ ...record, api: loose(record.api), name: loose(record.name) }));
}

const SERVES = { serves: { form: "transport" }, role: "request" } as const;
const IO_TRANSPORT = /^modelcontextprotocol\/go-sdk\/mcp\.IOTransport$/;

const SDK: readonly Behaviour[] = [
  // The stream that these are given carries the protocol.
  { api: /\.NewStdioServer\(\)\.Listen$|\.(?:IOTransport|NewStdioServerTransportWithIO)$/, role: "never" },
  { name: /^Listen$/, on: /stdio/, role: "never" },
  // Forks and smaller SDKs keep the usual names.
  { api: go.SERVES_STDIO, ...SERVES },
  { api: IO_TRANSPORT, when: [keyword("writer", undefined, IS_STDOUT)], ...SERVES },
  { api: IO_TRANSPORT, requires: go.NAMES_STDIN, ...SERVES },
  {
    api: /^(?![^.]*client)[^.]*mcp[^.]*\.New(?:(?:SSE|StreamableHTTP)(?:Server|Handler)\w*|(?:HTTP|Gin)Transport)$/,
    servesHttp: true,
    role: "route",
  },
  { api: new RegExp(`^(?:${go.SDK_MODULE.source})`), role: "request" },
  { name: /^(?:Add|Register)(?:Session)?(?:Tool|Prompt|Resource(?:Template)?)s?$/, role: "request" },
];

const COMMAND = String.raw`(?:${go.COMMAND_PACKAGE.source.slice(1, -1)})\.(?:Command|(?:New)?App)`;
const onCommand = (method: string): RegExp => new RegExp(String.raw`^${COMMAND}\(\)\.(?:${method})$`);

const COMMAND_LINE: readonly Behaviour[] = [
  { api: new RegExp(`^${COMMAND}$`), command: "new", role: "never" },
  // Lowering makes a call of each field that is set on a command.
  { api: onCommand("<action>|Set(?:Help|Usage|FlagError)Func"), command: "same", role: "command" },
  { api: onCommand("<hook>"), command: "same", role: "hook" },
  { api: onCommand("<children>|AddCommand"), command: "adopt", role: "never" },
  { name: /^<(?:action|hook|children)>$|^RegisterFlagCompletionFunc$/, role: "never" },
  { api: onCommand("Execute(?:Context)?C?|(?:ParseAnd)?Run(?:Context)?"), dispatches: true },
  { api: /^charmbracelet\/fang\.Execute$|^alecthomas\/kong\.Parse\(\)\.Run$/, dispatches: true, role: "never" },
  { api: /^docker\/cli\/cli-plugins\/plugin\.Run$/, dispatches: true, role: "now" },
  { api: /^spf13\/cobra\.On(?:Initialize|Finalize)$/, role: "hook" },
  { api: new RegExp(`^${go.COMMAND}$`), role: "command" },
  { api: /^(?:spf13\/p)?flag\.Args$/, builtin: "argv" },
  { api: /^cli-runtime\/.*\.IOStreams$/, builtin: "new-record" },
  { name: /^OutOrStdout$/, gives: "os.stdout" },
  { name: /^InOrStdin$/, gives: "os.stdin" },
  { name: /^SetOut$/, role: "never" },
];

const LISTENS = /^(?:ListenAndServe(?:TLS)?)$/;

const WEB: readonly Behaviour[] = [
  { name: LISTENS, servesHttp: true, requires: go.SPEAKS_MCP },
  { name: LISTENS, listens: true, role: "route" },
  { api: /^net\/http\.(?:Server\(\)\.)?Serve$|^(?:gin-gonic\/gin|labstack\/echo)\b.*\.(?:Run|Start)$/, listens: true },
  { api: /^net\/http\.(?:Handle\w*|Server|NewServeMux\(\)\.\w+)$/, role: "route" },
  { api: /^(?:gin-gonic\/gin|labstack\/echo|go-chi\/chi|gorilla\/mux|gofiber\/fiber)\b/, role: "route" },
  { name: /^HandleFunc$/, role: "route" },
];

const READS = /^(?:bufio\.New(?:Scanner|Reader(?:Size)?)|encoding\/json\.NewDecoder)$/;

const STANDARD: readonly Behaviour[] = [
  {
    api: new RegExp(String.raw`^os\.Stdout\.${WRITE_METHOD.source.slice(1)}`),
    writes: { stoppedBy: [DESCRIPTOR], isRaw: true },
  },
  { api: /^fmt\.Print(?:f|ln)?$/, writes: { stoppedBy: [STDOUT, DESCRIPTOR] } },
  { api: /^fatih\/color(?:\.New\(\)|…\(\))\.Print(?:f|ln)?$/, writes: { stoppedBy: [COLOR.variable as string] } },
  {
    api: /^(?:syscall|x\/sys\/unix)\.Dup[23]$/,
    when: [argument(1, 1, /^os\.stdout\.fd\(\)$|\.stdout$/)],
    redirects: { channels: [DESCRIPTOR] },
  },
  { api: READS, when: [argument(0, /^os\.stdin$/)], bringsRequest: true, role: "now" },
  // What is written to these goes to the stream that they are made with.
  {
    api: /^(?:bufio\.NewWriter(?:Size)?|encoding\/(?:json|csv)\.New(?:Encoder|Writer)|text\/tabwriter\.NewWriter)$/,
    builtin: "same",
  },
  {
    api: /^strings\.(?:ToLower|TrimSpace)$|^sync\.Once(?:Func|Values?)$|^(?:slices|maps)\.(?:Clone|Collect|Compact|Delete|Sorted)$/,
    builtin: "same",
  },
  // Lowering takes the function out again for `Call`.
  { api: /^reflect\.ValueOf$/, builtin: "list-of" },
  { api: /^maps\.Values$/, builtin: "values" },
  { api: /(?:isatty|\/term)\.Is\w*Terminal$/, builtin: "nothing" },
  { api: /^os\.Exit$/, exits: "by-code" },
  { name: /^(?:Fatal|Panic)(?:f|ln|w)?$/, exits: "failing" },
  { api: /^os\.(?:Getenv|LookupEnv)$/, builtin: "environment" },
  { api: /^(?:fmt|errors|encoding\/\w+|yaml|reflect|io(?:\/ioutil)?(?=\.ReadAll))\b/, role: "never" },
  { api: /^(?:sort|slices|strings|path\/filepath|io\/fs|samber\/lo)\./, role: "now" },
  // A script may call whatever its engine is given.
  { api: /^(?:dop251\/goja|robertkrimen\/otto|yuin\/gopher-lua)\b/, role: "event", opens: true },
  { name: /^Do$/, on: /once/, role: "now" },
  { name: /^(?:Go|AfterFunc)$/, role: "callback" },
];

const LOWERED: readonly Behaviour[] = [
  { api: new RegExp(`^(?:${go.GO}|${go.DEFER})$`), role: "callback" },
  { api: new RegExp(`^${go.APPEND}$`), builtin: "new-list" },
  { api: new RegExp(`^${go.COPY}$|^maps\\.Copy$`), builtin: "assign" },
  { api: new RegExp(`^${go.LOAD}$`), builtin: "load-matching" },
  { api: new RegExp(`^${go.PLAIN}$`), builtin: "same" },
  { api: new RegExp(`\\.${go.ZERO}$`), builtin: "nothing" },
];

const ASSIGNMENTS = [STDOUT, ...NOISY.flatMap(({ variable }) => variable ?? [])].map((variable): Assignment => ({
  api: new RegExp(`^${variable}$`, "i"),
  channels: () => [variable],
}));

export const GO: Catalog = {
  behaviours: caseless([...LOWERED, ...SDK, ...COMMAND_LINE, ...WEB, ...STANDARD]),
  assignments: ASSIGNMENTS,
  // A method has the types of its parameters as its annotations.
  driven: [
    { name: /^serveHTTP$/, role: "route" },
    { name: /^handle$/, annotation: /^slog\.Record$/, role: "event" },
    { name: /^fire$/, annotation: /^logrus\.Entry$/, role: "event" },
  ],
  components: [],
  globalOf: () => undefined,
  // A name that the project's own package lacks is unknown.
  moduleOf: (specifier) => go.pathOfPackage(specifier.replace(/^\.|#.*/g, "")) || ".",
  environment: "<environment>",
  synonyms: new Map([["fatih/color.error", "os.stderr"]]),
  startHint:
    /\.(?:(?:serve|run|start|as)Stdio|newStdio(?:Server|Transport)\w*|stdioTransport|ioTransport|newTransport)$/,
  paths: {
    environment: /^<environment>$/,
    argv: /^os\.args$/,
    stdout: /^os\.stdout(?:\.\w+)?$|^fmt\.print(?:f|ln)?$/,
    stderr: /^os\.stderr(?:\.\w+)?$/,
    stdin: /^os\.stdin(?:\.\w+)?$/,
    terminal: /^os\.modeCharDevice$/,
    json: /^encoding\/json\.marshal\(\)$/,
  },
};
