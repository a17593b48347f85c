/** C#'s MCP libraries, its files, and the words of .NET that lowering reads. Types go by their simple names. */

export const PROJECT_FILE = /\.csproj$/;
/** MSBuild reads these for every project below them. */
export const SHARED_BUILD_FILES = ["Directory.Build.props", "Directory.Build.targets"];
export const TEST_FILE =
  /(?:^|\/)(?:[^/]*(?:Tests|[._-]Test|\.Specs|Benchmarks)(?:\.[^/]*)?|obj|vendor|[Tt]hird_?[Pp]arty)\/|Tests\.cs$/;
/** Where .NET repositories keep the programs that build them. */
export const SCRIPT_FILE = /(?:^|\/)(?:build|eng)\//;

/** Text that names an MCP SDK. */
export const SDK_MENTION =
  /\b(?:using\s+|Include=")(?:ModelContextProtocol|MCPSharp|McpDotNet)\b|\bAddMcpServer\s*\(|\[McpServerTool/;
/** The catalog stands for these projects even where the repository has a copy. */
export const CATALOGUED_PROJECT = /^(?:ModelContextProtocol(?:\.Core|\.AspNetCore)?|MCPSharp)$/;
/** The text of a call that starts serving. */
export const START = /\b(?:With)?(?:Stdio|Stream)ServerTransport\b|\bMCPServer\.StartAsync\b/;
export const READS_STDIN = /\bConsole\s*\.\s*(?:In|ReadLine|OpenStandardInput)\b/;
/** A file that reads stdin and speaks JSON-RPC through one of these is a client with a prompt. */
export const CLIENT = /\bRedirectStandardInput\b|\bMcpClient|ClientTransport\b|\bclass\s+\w*Client|\bHttpClient\b/;
/** Takers of a stream that, by their names, write only the protocol's messages to it. */
export const PROTOCOL_TAKER = /Transport|Stdio|Rpc|MessageHandler|Mcp\w*Server/;

export const TOOL_ATTRIBUTE = /^(?:McpServer(?:Tool|Prompt|Resource)|Mcp(?:Tool|Function|Prompt|Resource))$/;
export const TOOL_HINT = /[[,]\s*(?:\w+\.)*Mcp(?:Server)?(?:Tool|Function|Prompt|Resource)/;
/** The type whose implementations a file looks for by reflection. */
export const SCANNED_TYPE = /typeof\((\w+)\)\s*\.IsAssignableFrom|(?:AssignableTo|IsSubclassOf)(?:\(typeof\(|<)(\w+)/g;
/** The text of a call by which a program looks for its tools itself. */
export const ASKS_FOR_TOOLS = /^(?:GetCustomAttributes?|IsDefined)(?:<|\(typeof\()McpServer/;
export const ASKS_FOR_HEIRS = /^(?:IsAssignableFrom|(?:Is)?AssignableTo|IsSubclassOf)$/;
/** Spectre's application, whose type argument is its default command. */
export const APP_WITH_COMMAND = "CommandApp";
/** On a class: a command-line library makes the classes that it names. */
export const LISTING_ATTRIBUTE = /^Subcommand$/;

/** Patterns for the files with tools: in the project, and in all that share a program with it. */
export const [OWN_TOOLS, ALL_TOOLS] = ["<own tools>", "<all tools>"];
/** The pattern for the files that implement a `SCANNED_TYPE`. */
export const IMPLEMENTATIONS = "<implementations>";
/** Calls that lowering adds: a library makes objects of these classes, and runs this handler of an event. */
export const [MAKE, SUBSCRIBE, SUBCLASSES] = ["<make>", "<subscribe>", "<subclasses>"];
/** The path of what `Main` is given. */
export const COMMAND_LINE = "<command line>";

/** What `Console.SetOut` covers. */
export const CONSOLE_OUT = "Console.Out";
export const WRITE_METHOD = /^Write(?:Line)?(?:Async)?$/;
/** The streams that members of `Console` give. */
export const STREAMS: Readonly<Record<string, string>> = {
  Out: "out",
  OpenStandardOutput: "rawOut",
  In: "in",
  OpenStandardInput: "in",
  OpenStandardError: "error",
};
/** Classes whose prints are log lines, though the words come from their callers. */
export const LOGGING_CLASS = /Log(?:ger|ging)?$/;
/** Programs that may be the real server, started by a launcher. */
export const RUNTIME = /"(?:dotnet|dnx|node|npx|python[\d.]*|uvx?|docker)(?:\.exe)?"/;

/** Namespaces of the libraries that the catalog knows. */
export const LIBRARY_NAMESPACE =
  /^(?:System(?:\.(?:IO|Diagnostics|Threading(?:\.Tasks)?|Text\.Json|CommandLine))?|Microsoft\.(?:Extensions\.(?:Hosting|Logging)|AspNetCore\.Builder)|Spectre\.Console|ModelContextProtocol\.Server|MCPSharp)$/;
/** Types that no project defines, and type parameters. */
export const PLAIN_TYPE =
  /^(?:String|Object|Guid|Uri|DateTime\w*|TimeSpan|CancellationToken|Exception|Task|ValueTask|Action|Func|ILogger|I?(?:ReadOnly)?(?:List|Dictionary|Collection)|IEnumerable|Json(?:Element|Node|Object)|T(?:[A-Z][a-z]\w*)?)$/;
/** Types that stand for the value in them. */
export const WRAPPER_TYPE = /^(?:(?:Value)?Task|Nullable|Lazy|IOptions(?:Snapshot)?)$/;
/** A container gives a constructor all the services of the element's type. */
export const SERVICES_TYPE = "IEnumerable";

/** Methods that give their receiver, or the value that it promises. */
export const SAME_METHOD = /^(?:ConfigureAwait|GetAwaiter|GetResult|AsTask|AsReadOnly|AsEnumerable|Cast|OfType)$/;
/** The same for properties, unless the project has one of that name. */
export const SAME_PROPERTY = /^(?:Value|Values|Result)$/;
/** Given a type, these return an object of it. */
export const TYPED_RESULT = /^(?:Get(?:Required)?(?:Keyed)?Service|CreateInstance|Resolve|Get|Deserialize\w*)$/;
/** These make no object of the types that they are given. */
export const INERT_GENERIC =
  /^(?:CreateLogger|For(?:Context)?|AddFilter|(?:Post)?Configure|AddOptions|(?:Des|S)erialize\w*|Get(?:Value\w*|CustomAttributes?)?|(?:Try)?Parse\w*|Empty|FromResult|\w+FromJsonAsync)$/;

/** The names by which the analysis knows methods of strings and collections. */
export const COMMON_NAMES: Readonly<Record<string, string>> = {
  AddRange: "addAll",
  All: "every",
  Any: "some",
  Append: "concat",
  Dequeue: "poll",
  Enqueue: "push",
  First: "findLast",
  FirstOrDefault: "findLast",
  GetEnvironmentVariable: "getenv",
  GetOrAdd: "computeIfAbsent",
  GetValueOrDefault: "getOrDefault",
  OrderBy: "sorted",
  OrderByDescending: "sorted",
  Select: "map",
  SelectMany: "flatMap",
  SingleOrDefault: "findLast",
  ToLower: "toLowerCase",
  ToLowerInvariant: "toLowerCase",
  ToUpper: "toUpperCase",
  ToUpperInvariant: "toUpperCase",
  TryAdd: "putIfAbsent",
  Where: "filter",
};

/** The methods of System.Text.Json and Json.NET that give JSON. */
export const SERIALIZER = /^(?:Serialize(?:Object)?|ToJsonString)$/;
