/** Java's MCP libraries, its frameworks and its ways of writing. Types and annotations go by their simple names. */
import type { Role } from "../reach/summary.js";

/** The SDK's class, and subclasses named after it. */
export const STDIO_TRANSPORT = /^\w*Stdio\w*ServerTransport(?:Provider)?$/;
export const HTTP_TRANSPORT = /^(?:HttpServlet|WebMvc|WebFlux)\w*Transport(?:Provider)?$/;
export const MCP_IMPORT =
  /\bimport\s+(?:static\s+)?(?:io\.modelcontextprotocol|io\.quarkiverse\.mcp|org\.springaicommunity\.mcp|org\.springframework\.ai\.(?:mcp|tool))\./;
/** A class that reads stdin and speaks JSON-RPC through one of these is a client with a prompt. */
export const CLIENT =
  /ProcessBuilder|\.exec\(|Http\w*(?:Client|Connection)|Rest(?:Template|Client)|WebClient|Socket|McpClient/;
export const QUARKUS_PACKAGE = "io.quarkiverse.mcp.server";

/** A class that, by its name, writes the protocol's own messages. */
export const OWN_TRANSPORT = /Transport(?:Provider)?$/;

/** What `System.setOut` covers. */
export const SYSTEM_OUT = "System.out";
export const WRITE_METHOD = /^(?:print(?:ln|f)?|format|write(?:Bytes)?|append)$/;
/** Those of them that return the stream. */
export const CHAINING_METHOD = /^(?:printf|format|append)$/;
/** The methods of Java 25's `java.lang.IO` that write to `System.out`. */
export const IO_METHOD = /^print(?:ln)?$/;
/** Classes that write to the stream that they are made with. */
export const STREAM_WRAPPER =
  /^(?:Print(?:Stream|Writer)|OutputStreamWriter|Buffered(?:Writer|OutputStream)|DataOutputStream)$/;
/** Methods that surely write to the stream that they are given. */
export const WRITES_TO_ARGUMENT = /^(?:printStackTrace|transferTo|writeTo)$/;
/** Programs that may be the real server, started by a launcher. */
export const RUNTIME = /^"(?:\S*\/)?(?:java|node|npx|python[\d.]*|uvx?|docker)\b|^[^"]/;

/** By the name of the method or class that takes the callback. */
export const REGISTRARS: readonly (readonly [RegExp, Role])[] = [
  [
    /^(?:tools?|toolCall|toolObjects|callHandler|add(?:Tool|Resource|Prompt)|resources|prompts|\w+Specification)$/,
    "request",
  ],
  [/^addShutdownHook$/, "shutdown"],
  [/^(?:createContext|addServlet)$/, "route"],
  [/^addSubcommand$/, "command"],
  [/^(?:Thread|runAsync|supplyAsync|submit|execute|forEach|ifPresent)$/, "callback"],
];

/** Annotations that say nothing about who calls a method. Any other means that a framework does. */
export const INERT_ANNOTATION =
  /^(?:Override|Deprecated|SuppressWarnings|SafeVarargs|Nullable|No[nt]Null|VisibleForTesting|SneakyThrows|Transactional|Async|Cacheable)$/;
export const TOOL_ANNOTATION = /^(?:Mcp)?(?:Tool|Prompt|ResourceTemplate)$|^McpResource$/;
export const STARTUP_ANNOTATION = /^(?:Bean|PostConstruct|Autowired|Inject|EventListener|Startup)$/;
export const METHOD_ROLES: readonly (readonly [RegExp, Role])[] = [
  [/^PreDestroy$/, "shutdown"],
  [/Mapping$|^(?:GET|POST|PUT|DELETE|ExceptionHandler)$/, "route"],
];
export const COMPONENT_ANNOTATION =
  /^(?:Component|Service|Repository|(?:Auto)?Configuration|(?:Rest)?Controller|SpringBootApplication|ConfigurationProperties|ApplicationScoped|Singleton)$/;
export const COMPONENT_HINT =
  /@(?:Component|Service|Repository|(?:Auto)?Configuration(?:Properties)?|(?:Rest)?Controller|SpringBootApplication)\b/;
/** Spring calls these of a component's overrides at startup. */
export const STARTUP_METHOD = /^(?:run|afterPropertiesSet|onApplicationEvent)$/;
/** Annotations under which a component exists only in a web application. */
export const WEB_ONLY_ANNOTATION = /^ConditionalOnWebApplication$/;
export const SPRING_START = /^SpringApplication(?:Builder)?$/;

/** picocli's annotation, and the methods that it calls for a command. */
export const COMMAND_ANNOTATION = /^Command$/;
export const COMMAND_METHOD = /^(?:run|call)$/;

/** The methods of common interfaces, which a library calls even if they lack `@Override`. */
export const CALLBACK_METHOD = /^(?:run|call|apply|accept|handle|close|destroy|afterPropertiesSet|onApplicationEvent)$/;
/** Types of `java.lang` whose overrides the runtime calls. */
export const RUNTIME_BASE = /^(?:Runnable|Thread|AutoCloseable|Iterable|Comparable)$/;

export const TEST_FILE = /(?:^|\/)src\/(?:it|\w*[tT]est\w*)\/|[.-]tests?\/src\//;
/** Below this, folders are packages: `com/example/demo` is no folder of examples. */
export const SOURCE_ROOT = /(?:^|(?<=\/))(?:src\/main\/|(?:com|org|io|net)\/)/;
