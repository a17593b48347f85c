/** Go's MCP libraries, its files, and the words that lowering reads. An API is spelt as `pathOfPackage`, a dot and a name. */

export const MANIFEST = "go.mod";
export const COMMANDS_FOLDER = "cmd";

/** The go tool builds these apart from a module's programs, or they are other people's code. */
export const TEST_FILE = /_test\.go$|(?:^|\/)(?:testdata|tests?|e2e|_?examples?|vendor)\//;
export const SCRIPT_FILE = /(?:^|\/)(?:scripts?|hack|demos?|samples?|magefiles)\/[^]*main\.go$/;
/** A copy of a module lies in a folder that is named after its host. */
export const VENDORED = /[\\/]vendor[\\/][\w-]+\.[\w.-]+[\\/]/;

/** The catalog stands for these even where the project has a copy. */
export const SDK_MODULE = /modelcontextprotocol\/go-sdk|mark3labs\/mcp-go|metoro-io\/mcp-golang/;
/** Text that names an MCP SDK. */
export const SDK_MENTION = new RegExp(
  String.raw`"[\w.-]+/(?:${SDK_MODULE.source}|ThinkInAIXYZ/go-mcp|trpc-mcp-go|strowk/foxy-contexts)\b`,
);
export const SERVES_STDIO =
  /\.(?:Serve|Run|Start|As)Stdio$|^[^.]*\/mcp\.(?:New)?StdioTransport$|^[^.]*mcp[^.]*\.NewStdioServer(?:Transport(?:WithIO)?)?$|foxy-contexts.*stdio\.NewTransport$/;
/** Text that may start serving. */
export const START =
  /\b(?:(?:Serve|Run|Start|As)Stdio|(?:New)?Stdio\w*(?:Transport|Server)\w*|IOTransport|stdio\.NewTransport)\b/;
/** A loop may tell MCP's methods apart by constants, or register a function for each. */
export const ANSWERS_BY_NAME =
  /\bcase [\w.]{0,60}(?:Tools?(?:List|Call)|ListTools|CallTool):|"tools\/(?:list|call)"(?:\] = |, [\w.]{0,60}[hH]andle)/;
/** A file that reads stdin and speaks JSON-RPC through one of these is a client with a prompt. */
export const CLIENT = /\bStd(?:in|out)Pipe\(/;
/** A function that reads a line or a value, and has no loop. */
export const READS_ONCE = /^(?![^]*\bfor\b)[^]*\.(?:ReadString|ReadLine|Scan|Decode)\(/;
export const STDIN_MENTION = /\bos\.Stdin\b|\.InOrStdin\(/;
/** A transport of the project's own, which may know nothing of the messages that it carries. */
export const OWN_TRANSPORT = /\btype \w*[sS]tdio\w*(?:Transport|Server)\w* struct\b/;
/** With this a loop of the project's own passes messages to an SDK. */
export const HANDS_TO_SDK = /\.HandleMessage\(/;

/** What the resolver is asked about a file. */
export const [SPEAKS_MCP, NAMES_STDIN] = ["the file speaks MCP", "the file names stdin"];

/** `github.com/urfave/cli/v2` is `urfave/cli`, and `gopkg.in/yaml.v3` is `yaml`. */
export function pathOfPackage(importPath: string): string {
  return importPath.replace(/^[^/]*\.[^/]*\/|[./]v\d+(?=\/|$)/g, "").replaceAll(".", "_");
}

/** Calls that lowering adds. `PLAIN` stands for a type whose values are those that were converted to it. */
export const [GO, DEFER, APPEND, COPY, LOAD, LOG] = ["<go>", "<defer>", "<append>", "<copy>", "<load>", "<log>"];
export const [PLAIN, ZERO, COMMAND, ARGUMENTS] = ["<plain>", "<zero>", "<command>", "<arguments>"];

export const NUMBER_TYPE = /^(?:u?int(?:8|16|32|64|ptr)?|float(?:32|64)|complex(?:64|128)|byte|rune)$/;
export const PREDECLARED_TYPE = new RegExp(`${NUMBER_TYPE.source}|^(?:bool|string|error|any)$`);
/** The built-in functions that give plain data, or nothing. */
export const PLAIN_FUNCTION = /^(?:len|cap|copy|clear|close|delete|min|max|print(?:ln)?|recover|real|imag|complex)$/;

/** These fill the struct that they are given, by reflection. */
export const DECODER =
  /^(?:\w*(?:Unmarshal|Decode|Bind)\w*|(?:Must)?(?:Parse|Process)\w*|Read(?:Env|Config|JSON)|Scan)$/;
/** What a variable is called that takes an error, and one that takes a truth after a call's first result. */
export const ERROR_NAME = /^err(?:or|\d*)$|[a-z]Err$/;
export const OUTCOME_NAME = /^(?:ok|found|exists?)$/;
/** Methods that log, besides those that every language has. */
export const LOG_METHOD = /^(?:(?:Print|Info|Debug|Warn)(?:f|ln|w|S|Context)|Msgf?)$/;
/** A function that tells of an error, and may well exit. */
export const ERROR_HELPER = /fatal|fail|die|exit|abort|err/i;
/** After these a failed start is over. */
export const FAILURE = /^(?:os\.Exit\((?!0\))|panic\(|[\w.]+\.(?:Fatal|Panic)\w*\()/;

/** The packages whose commands are structs, and the fields of those that hold functions or other commands. */
export const COMMAND_PACKAGE = /^(?:spf13\/cobra|urfave\/cli|peterbourgon\/ff(?:\/ffcli)?)$/;
export const COMMAND_TYPE = /\.(?:Command|App)$/;
export const COMMAND_FIELDS = {
  action: /^(?:RunE?|Action|Exec|ValidArgsFunction|(?:Bash|Shell)Complete|CommandNotFound|OnUsageError)$/,
  hook: /^(?:(?:Persistent)?(?:Pre|Post)RunE?|Before|After)$/,
  children: /^(?:Commands|Subcommands)$/,
};
/** In kong and go-flags, such a tag makes a field a command, and one of these methods runs it. */
export const COMMAND_TAG = /\b(?:cmd|command):"|\bkong:"(?:[^"]*,)?cmd\b/;
export const COMMAND_METHODS = ["Run", "Execute"];

/** A cobra command prints to stderr, until `SetOut` gives it another stream. */
export const COMMAND_OUTPUT = {
  package: /^spf13\/cobra$/,
  receiver: /(?:cmd|command|^c)$/i,
  sets: /^SetOut(?:put)?$/,
  prints: /^Print(?:f|ln)?$/,
};

/** The methods that declare or read a flag by its name, and what they are called on. */
export const FLAG_METHOD = /^(?:Get)?(?:Bool|String)(?:Var)?P?$/;
export const FLAG_SET = /(?:flag(?:s|set)?(?:\(\))?|^fs|^viper)$/i;
/** In this package a command's context has those methods too. */
export const FLAG_CONTEXT_PACKAGE = /^urfave\/cli$/;
