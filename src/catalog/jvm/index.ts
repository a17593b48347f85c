/** What the analysis knows of the JVM's runtime and libraries. Their types go by their simple names. */
import type { Behaviour, Catalog } from "../behaviour.js";
import { COMPONENT_KINDS, DRIVEN, FRAMEWORK_CALLS, isForHttp } from "./frameworks.js";
import { COLLECTIONS, PROCESS, STREAMS, THREADS } from "./jdk.js";
import { KOTLIN_CALLS, KOTLIN_DRIVEN } from "./kotlin.js";
import { COMMAND_LINE, HTTP_TRANSPORT, STDIO_TRANSPORT } from "./runtime.js";

const SDK: readonly Behaviour[] = [
  // The streams that a transport is given are the protocol's.
  { name: STDIO_TRANSPORT, serves: { form: "transport" }, role: "never" },
  { api: HTTP_TRANSPORT, servesHttp: true },
  {
    name: /^(?:tools?|toolCall|toolObjects|callHandler|add(?:Tool|Resource|Prompt)|resources|prompts|\w+(?:Specification|Registration))$/,
    role: "request",
    opens: true,
  },
  { api: /^FunctionToolCallback\.builder$/, role: "request", opens: true },
];

export const JVM: Catalog = {
  behaviours: [...KOTLIN_CALLS, ...SDK, ...FRAMEWORK_CALLS, ...STREAMS, ...PROCESS, ...THREADS, ...COLLECTIONS],
  assignments: [],
  driven: [...KOTLIN_DRIVEN, ...DRIVEN],
  components: COMPONENT_KINDS,
  globalOf: () => undefined,
  moduleOf: (specifier) => specifier.replace(/^.*[.|]/, ""),
  environment: "System.env",
  synonyms: new Map(),
  rulesOut: isForHttp,
  startHint:
    /\.(?:\w*Stdio\w*ServerTransport(?:Provider)?|SpringApplication(?:Builder)?|startStdioMcpServer)$|^spring_application\.run$|stdio\w*server_transport\w*\.</,
  paths: {
    environment: /^System\.env$/,
    argv: new RegExp(`^${COMMAND_LINE}$`),
    stdout: /^(?:System|FileDescriptor)\.out(?:\.\w+)?$/,
    stderr: /^(?:System|FileDescriptor)\.err(?:\.\w+)?$/,
    stdin: /^System\.in(?:\.\w+)?$/,
    terminal: /^System\.console$/,
    json: /\.(?:writeValueAs(?:String|Bytes)|toJson|toJSONString)\(\)$/,
  },
};
