/** What the libraries that Kotlin uses do with the functions that they are given. Those go by their simple names. */
import type { Behaviour, Driven } from "../behaviour.js";
import { CIRCUMSTANCES } from "./frameworks.js";

/** What is given the `run` of the command that reads the command line. clikt calls that before any subcommand's. */
export const ROOT_COMMAND = "<root command>";

const SDK: readonly Behaviour[] = [
  {
    name: /^(?:add(?:Tools|Prompts|Resources|ResourceTemplates?)|Registered(?:Tool|Prompt|Resource\w*)|set(?:Request|Notification)Handler)$/,
    role: "request",
    opens: true,
  },
  // Koog makes the transport itself.
  { api: /^startStdioMcpServer$/, serves: { form: "transport" }, role: "request", opens: true },
  { name: /^onClose$/, role: "shutdown" },
  { name: /^on(?:Connect|Initialized|Error|Message)$/, role: "event" },
];

const KTOR: readonly Behaviour[] = [
  { name: /^embeddedServer$/, listens: true, role: "route" },
  {
    name: /^mcp(?:(?:Stateless)?StreamableHttp|WebSocket)?$|^(?:Sse|SSE|StreamableHttp)ServerTransport$/,
    servesHttp: true,
  },
  { name: /^(?:routing|route|sse|webSocket)$/, role: "callback" },
];

const COMMAND_LINES: readonly Behaviour[] = [
  { api: new RegExp(`^${ROOT_COMMAND}$`), role: "hook", dispatches: true },
  // These run only for an option that is given.
  { name: /^(?:eagerOption|versionOption)$/, role: "command" },
  // picocli calls it for whichever command fails.
  { name: /^setExecutionExceptionHandler$/, role: "event" },
  { name: /^setParameterExceptionHandler$/, role: "command" },
];

const STANDARD: readonly Behaviour[] = [
  { name: /^exitProcess$/, exits: "by-code" },
  { api: /^Result\.success$/, builtin: "same" },
  { name: /^(?:requireNotNull|checkNotNull)$/, builtin: "same" },
  {
    name: /^(?:launch|async|thread|future|produce|flow|channelFlow|callbackFlow|collect(?:Latest)?|mono)$/,
    role: "callback",
  },
  { name: /^(?:timer|fixedRateTimer|invokeOnCompletion|invokeOnCancellation)$/, role: "event" },
  {
    name: /^(?:runBlocking|withContext|require|check|generateSequence|sequence|suspend(?:Cancellable)?Coroutine|getOrPut|fold|recover|mapCatching|joinToString|sumOf|count|groupBy|partition|associate(?:With)?|mapValues|mapKeys|ifEmpty|ifBlank|buildJson(?:Object|Array)|(?:put|add)Json(?:Object|Array))$/,
    role: "now",
  },
  // Koin makes what its modules describe.
  { name: /^(?:module|startKoin|koinApplication|single(?:Of)?|factory(?:Of)?)$/, role: "callback" },
  // kotlin-logging takes a message as a lambda.
  { api: /^KotlinLogging\.logger\(\)\.\w+$/, role: "now" },
];

export const KOTLIN_CALLS: readonly Behaviour[] = [...SDK, ...KTOR, ...COMMAND_LINES, ...STANDARD].map((record) => ({
  ...record,
  requires: CIRCUMSTANCES.kotlin,
}));

export const KOTLIN_DRIVEN: readonly Driven[] = [
  { base: /CliktCommand$/, name: /^run$/, role: "command" },
  // kotlinx-cli
  { base: /^Subcommand$/, name: /^execute$/, role: "command" },
];
