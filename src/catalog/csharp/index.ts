/** What the analysis knows of .NET and its libraries. Lowering starts each member with a small letter, so case is ignored. */
import type { Behaviour, Catalog, Driven } from "../behaviour.js";
import { argument, GIVEN, keyword } from "../leak.js";
import { COVERS_ALL, SETS_THRESHOLD, SWITCHES } from "./loggers.js";
import * as runtime from "./runtime.js";

const STDIN = /^Console\.in$/;
const exactly = (path: string): RegExp => new RegExp(`^${path}$`);

const SDK: readonly Behaviour[] = [
  { name: /^(?:With)?StdioServerTransport$/i, serves: { form: "transport" }, role: "never" },
  { name: /^(?:With)?StreamServerTransport$/i, when: [argument(0, STDIN)], serves: { form: "transport" } },
  { name: /^(?:With)?StreamServerTransport$/i, role: "never" },
  { name: /^(?:WithHttpTransport|MapMcp)$/i, servesHttp: true, role: "route" },
  { name: /^With(?:Tools|Prompts|Resources)FromAssembly$/i, when: [argument(0, GIVEN)], loads: runtime.ALL_TOOLS },
  { name: /^With(?:Tools|Prompts|Resources)FromAssembly$/i, loads: runtime.OWN_TOOLS },
  { name: /^With(?:Tools|Prompts|Resources|\w+Handler)$|^Add\w+Filter$/i, role: "request", opens: true },
  { api: exactly(runtime.ALL_TOOLS), loads: runtime.ALL_TOOLS },
  { api: /^McpServer(?:Tool|Prompt|Resource|Factory)?\.Create$/i, role: "request", opens: true },
  // MCPSharp discards `Console.Out` by itself.
  {
    api: /^MCPServer\.startAsync$/,
    serves: { form: "transport", covers: [{ channels: [runtime.CONSOLE_OUT] }] },
    loads: runtime.ALL_TOOLS,
  },
];

const HOSTING: readonly Behaviour[] = [
  { api: exactly(runtime.MAKE), role: "now", opens: true },
  { api: exactly(runtime.SUBCLASSES), builtin: "subclasses", loads: runtime.IMPLEMENTATIONS },
  {
    name: /^(?:Try)?Add(?:Keyed)?(?:Singleton|Scoped|Transient)$|^(?:AddHostedService|AddHttpClient|AddDbContext\w*|UseStartup|CreateInstance)$/i,
    role: "now",
    opens: true,
  },
  {
    name: /^(?:(?:Post)?Configure\w*|Add(?:McpServer|Logging|\w*Console|Serilog|OpenTelemetry)|With(?:Tracing|Metrics|Logging)|UseSerilog)$/i,
    role: "now",
  },
  { name: /^(?:Async|Conditional|Logger)$/i, on: /^write_to$/, role: "now" },
  { api: /^LoggerFactory\.Create$/i, role: "now" },
  { api: /^WebApplication\.Create/i, listens: true },
  { name: /^ConfigureWebHost\w*$/i, listens: true },
  { name: /^Map(?:Get|Post|Put|Delete|Patch|Methods|Hub|Fallback)$|^UseMiddleware$/i, role: "route" },
  { name: /^Register$/i, on: /^application_started$/, role: "callback" },
  { name: /^Register$/i, on: /^application_stop/, role: "shutdown" },
];

const LOGGING: readonly Behaviour[] = [
  { name: /^ClearProviders$/i, redirects: { channels: [SWITCHES.cleared] } },
  { name: /^SetMinimumLevel$/i, when: [argument(0, /^LogLevel\.none$/)], redirects: { channels: [SWITCHES.replaced] } },
  // On `builder.Logging`, it only adds one more provider.
  ...[{ name: /^UseSerilog$/i }, { name: /^AddSerilog$/i, on: /services?$|collection$/ }].map((call) => ({
    ...call,
    unless: [keyword("writeToProviders", undefined, true)],
    redirects: { channels: [SWITCHES.replaced] },
  })),
  { api: exactly(SETS_THRESHOLD), redirects: { channels: [SWITCHES.threshold] } },
  { api: exactly(COVERS_ALL), redirects: { channels: [SWITCHES.threshold, SWITCHES.onStderr] } },
];

const COMMANDS: readonly Behaviour[] = [
  {
    api: /^CommandApp\(\)\.Run(?:Async)?$|^CommandLineApplication\b.*\.Execute(?:Async)?$/i,
    dispatches: true,
    role: "command",
    opens: true,
  },
  { name: /^AddBranch$/i, role: "now" },
  { name: /^(?:SetAction|SetHandler|OnExecute(?:Async)?|WithParsed(?:Async)?|MapResult)$/i, role: "command" },
  {
    name: /^WithNotParsed(?:Async)?$|^Add(?:Async)?Delegate$|^(?:Add|SetDefault)Command$|^CommandApp$/i,
    role: "command",
    opens: true,
  },
  { api: /^CommandHandler\.Create$|^(?:Console|Cocona)App\b.*\.(?:Add|Run(?:Async)?)$/i, role: "command", opens: true },
  { name: /^(?:Invoke|Run)(?:Async)?$/i, on: /(?:command|cmd|root|parse|parser|parse_result|cli)$/, dispatches: true },
];

const STANDARD: readonly Behaviour[] = [
  // A stream that is kept stays where it led when it was named, so no later redirect stops it.
  { api: /^Console\.(?:(?:raw)?out\.)?Write(?:Line|Byte)?(?:Async)?$/i, writes: { stoppedBy: [] } },
  { api: /^Console\.SetOut$/i, redirects: { channels: [runtime.CONSOLE_OUT], to: argument(0) }, role: "never" },
  {
    api: /^(?:Stream(?:Reader|Writer)|BufferedStream|TextWriter\.Synchronized|PipeReader\.Create)$/i,
    when: [argument(0, /^Console\.(?:out|rawOut|error|in)$/)],
    builtin: "same",
  },
  { api: /^Console\.in\.\w+$/, bringsRequest: true },
  { api: /^Environment\.Exit$/i, exits: "by-code" },
  { api: /^Environment\.FailFast$/i, exits: "failing" },
  { api: /^Environment\.getenv$/, builtin: "environment" },
  { api: /^Environment\.GetCommandLineArgs$/i, builtin: "argv" },

  { api: /^(?:List|HashSet|Collection|(?:Concurrent)?(?:Queue|Stack|Bag))$/, builtin: "new-list" },
  { api: /^(?:Concurrent|Sorted)?Dictionary$/, builtin: "new-dictionary" },
  { api: /^(?:(?:Value)?Task\.FromResult|Action|Func|EventHandler|Options\.Create)$/i, builtin: "same" },
  { api: /^Lazy$/, builtin: "call-first" },
  { api: /^(?:Task\.(?:Run|Factory\.StartNew)|Thread|ThreadPool\.QueueUserWorkItem)$/i, role: "callback" },
  { name: /^ContinueWith$/i, role: "callback" },
  { api: /^(?:Parallel|Array|Regex)\.\w+$/, role: "now" },
  {
    name: /^(?:sorted|ThenBy\w*|GroupBy|To(?:Dictionary|Lookup)|Count|Sum|Min|Max|Aggregate|RemoveAll)$/i,
    role: "now",
  },
  { api: new RegExp(`^(?:Timer|${runtime.SUBSCRIBE})$`), role: "event" },
  // These only look at what they are given.
  { api: /^(?:String|Path|File|Enum|Assembly|JsonSerializer|JsonConvert|\w*Exception)\b/, opens: false },
  { name: /^(?:IsAssignable(?:From|To)|CreateLogger|GetLogger)$/i, role: "never" },
];

const DRIVEN: readonly Driven[] = [
  { annotation: runtime.TOOL_ATTRIBUTE, role: "request" },
  { annotation: /^JsonRpcMethod$/, role: "request" },
  {
    base: /^(?:Delegating)?McpServer(?:Tool|Prompt|Resource)$|^AIFunction$/,
    annotation: /^override$/,
    role: "request",
  },

  {
    base: /^(?:Async)?Command$|^ICommand(?:Handler)?$|CommandLineAction$/,
    name: /^(?:Execute|Invoke)/i,
    role: "command",
  },
  { name: /^OnExecute(?:Async)?$/i, role: "command" },
  { annotation: /^Command$/, role: "command" },
  { classAnnotation: /^CliCommand$/, name: /^Run(?:Async)?$/i, role: "command" },

  { base: /^(?:BackgroundService|IHosted\w*Service)$/, name: /^(?:Execute|Start\w*)Async$/i, role: "callback" },
  { base: /^(?:BackgroundService|IHosted\w*Service)$/, name: /^Stop\w*Async$/i, role: "shutdown" },
  { base: /^I(?:Async)?Disposable$/, name: /^Dispose(?:Async)?$/i, role: "shutdown" },
  { classAnnotation: /^Startup$/, name: /^Configure(?:Services)?$/i, role: "now" },
  { base: /^ILoggerProvider$/, name: /^CreateLogger$/i, role: "now" },
  { base: /^(?:ILogger|ILogEventSink|IProgress|IObserver)$/, name: /^(?:Log|Emit|Report|OnNext)$/i, role: "event" },
  { annotation: /^(?:Http(?:Get|Post|Put|Delete|Patch)|Route)$/, role: "route" },

  // A library calls what overrides the methods of its classes.
  { base: /^(?!I[A-Z]|\w*(?:Exception|Attribute|Command)$)/, annotation: /^override$/, role: "event", isGuess: true },
];

export const CSHARP: Catalog = {
  behaviours: [...SDK, ...HOSTING, ...LOGGING, ...COMMANDS, ...STANDARD],
  assignments: [{ api: /^AnsiConsole\.console$/, channels: () => [SWITCHES.spectre], isSwitch: true }],
  driven: DRIVEN,
  components: [],
  globalOf: (name) => name,
  moduleOf: (specifier) => specifier,
  environment: "<environment>",
  synonyms: new Map(),
  startHint: /\.(?:with)?(?:Stdio|Stream)ServerTransport$|^mcp_server\.startAsync$/,
  paths: {
    environment: /^<environment>$/,
    argv: exactly(runtime.COMMAND_LINE),
    stdout: /^Console\.(?:out|rawOut)(?:\.\w+)?$/,
    stderr: /^Console\.error(?:\.\w+)?$/,
    stdin: /^Console\.in(?:\.\w+)?$/,
    terminal: /^Console\.<terminal>$/,
    json: /^Json(?:Serializer|Convert)\.Serialize\w*\(\)$/i,
  },
};
