/** Spring, Quarkus, picocli and Lombok: which objects they make, and which methods they call. */
import type { Annotation } from "../../ir/ir.js";
import type { Behaviour, Component, Driven } from "../behaviour.js";
import { HTTP_VALUE } from "../names.js";
import { SYSTEM_OUT } from "./runtime.js";
import { OTHER_PROFILE } from "./spring.js";

/** What a file's language and its module's build and settings decide. */
export const CIRCUMSTANCES = {
  kotlin: "The file is Kotlin",
  springStdio: "Spring serves stdio",
  springHttp: "Spring serves HTTP",
  quarkusStdio: "Quarkus serves stdio",
  quarkusQuiet: "Quarkus discards System.out",
} as const;

/** The pattern that matches the classes that a Spring application scans. */
export const COMPONENTS = "<components>";

/** What a file with tools calls first. It stands for what a framework does before it loads them. */
export const FRAMEWORK_START = "<framework>";

const STEREOTYPES = "Component|Service|Repository|(?:Auto)?Configuration(?:Properties)?|(?:Rest)?Controller";
export const COMPONENT_HINT = new RegExp(String.raw`@(?:\w+\.)*(?:${STEREOTYPES}|SpringBootApplication)\b`);
const COMPONENT = new RegExp(`^(?:${STEREOTYPES}|ApplicationScoped|Singleton)$`);
export const TOOL = /^(?:Mcp)?(?:Tool|Prompt|ResourceTemplate)$|^McpResource$/;
const SPRING_RUN = /^SpringApplication(?:Builder)?\b.*\.run$/;

/** Annotations that say nothing about who calls a method or sets a field. Any other means that a framework does. */
const INERT =
  "Override|Deprecated|SuppressWarnings|SafeVarargs|Nullable|No[nt]Null|VisibleForTesting|SneakyThrows|Transactional|Async|Cacheable|Getter";
export const INERT_ANNOTATION = new RegExp(`^(?:${INERT})$`);

/** On a class: the framework also makes the classes that the annotation names. */
export const LISTING_ANNOTATION = /^(?:Command|Import|EnableConfigurationProperties)$/;
/** On a class: code out of sight sets its fields. */
export const FILLING_ANNOTATION = /^(?:ConfigurationProperties|Entity|Data|Setter|(?:Super)?Builder|Json\w+)$/;
/** On a field or its setter: it holds a word of the command line. */
export const OPTION_ANNOTATION = /^(?:Option|Parameters?)$/;

/** What Lombok writes for a class. */
export const LOMBOK = {
  getters: /^(?:Getter|Data|Value)$/,
  allArguments: /^(?:AllArgsConstructor|Value)$/,
  requiredArguments: /^(?:RequiredArgsConstructor|Data)$/,
};

export const FRAMEWORK_CALLS: readonly Behaviour[] = [
  { api: SPRING_RUN, loads: COMPONENTS, serves: { form: "transport", requires: CIRCUMSTANCES.springStdio } },
  { api: SPRING_RUN, servesHttp: true, requires: CIRCUMSTANCES.springHttp },
  // The application's own class is made when it is handed over, not when it is loaded.
  { api: /^SpringApplication(?:Builder)?(?:\b.*\.(?:run|sources))?$/, role: "now", opens: true },

  {
    api: new RegExp(`^${FRAMEWORK_START}$`),
    requires: CIRCUMSTANCES.quarkusQuiet,
    redirects: { channels: [SYSTEM_OUT] },
  },

  { api: /^CommandLine\b.*\.(?:execute|parseWithHandlers?|run|call)$/, dispatches: true },
  { api: /^CommandLine(?:\.run|\.call)?$/, role: "command", opens: true },
  { name: /^addSubcommand$/, role: "command", opens: true },
];

export const COMPONENT_KINDS: readonly Component[] = [
  { annotation: COMPONENT },
  // Quarkus has no `main`, and Spring's may be out of sight: then a class with tools is where serving starts.
  { methodAnnotation: TOOL, requires: CIRCUMSTANCES.quarkusStdio, serves: { form: "transport" } },
  // Outside Quarkus this name is Jakarta's.
  { methodAnnotation: /^Resource$/, requires: CIRCUMSTANCES.quarkusStdio, serves: { form: "transport" } },
  { methodAnnotation: TOOL, requires: CIRCUMSTANCES.springStdio, serves: { form: "likely" } },
];

/** A library calls the overrides of its types, but not of these, unless it is handed the object. */
const ACTIVE_BASE =
  /^(?!(?:Runnable|Callable|(?:Bi)?(?:Consumer|Function)|(?:Auto)?Closeable|Serializable|Cloneable|Comparable|\w*(?:Exception|Error))$)/;

export const DRIVEN: readonly Driven[] = [
  { annotation: TOOL, role: "request" },
  { annotation: /^Command$/, role: "command" },
  { annotation: OPTION_ANNOTATION, role: "command" },
  { classAnnotation: /^Command$/, name: /^(?:run|call)$/, role: "command" },
  {
    base: /^CommandLine\.|^I(?:Version|DefaultValue)Provider$|^I\w+(?:Handler|Renderer)$/,
    annotation: /^Override$/,
    role: "command",
  },

  { annotation: /^(?:Bean|PostConstruct|Autowired|Inject|Produces)$/, role: "now" },
  { annotation: /^(?:EventListener|Startup)$/, role: "callback" },
  { base: /^(?:CommandLineRunner|ApplicationRunner|QuarkusApplication|Thread)$/, name: /^run$/, role: "callback" },
  {
    base: /^(?:InitializingBean|ApplicationListener)$/,
    name: /^(?:afterPropertiesSet|onApplicationEvent)$/,
    role: "callback",
  },
  { annotation: /^PreDestroy$/, role: "shutdown" },
  {
    base: /^(?:DisposableBean|(?:Auto)?Closeable)$/,
    classAnnotation: COMPONENT,
    name: /^(?:close|destroy)$/,
    role: "shutdown",
  },
  { annotation: /Mapping$|^(?:GET|POST|PUT|DELETE|ExceptionHandler)$/, role: "route" },
  { base: /^Http(?:Handler|Servlet)$/, name: /^(?:handle|service|do[A-Z]\w+)$/, role: "route" },
  { annotation: /^Scheduled$|Listener$/, role: "event" },
  { base: /^TimerTask$/, name: /^run$/, role: "event" },
  { base: /^(?:Mcp\w*|\w*Stdio\w*Transport\w*|ToolCallback\w*)$/, annotation: /^Override$/, role: "event" },

  { annotation: new RegExp(`^(?!(?:${INERT})$)`), role: "event", isGuess: true },
  { base: ACTIVE_BASE, annotation: /^Override$/, role: "event", isGuess: true },
  { base: ACTIVE_BASE, name: /^(?:handle|destroy)$/, role: "event", isGuess: true },
];

/** Whether a component or a bean exists only where the application serves HTTP. */
export function isForHttp({ name, words }: Annotation): boolean {
  if (name === "Profile") return words.length > 0 && words.every((word) => OTHER_PROFILE.test(word));
  if (name !== "ConditionalOnProperty") return name === "ConditionalOnWebApplication";
  const isStdioOff = words.includes("false") && words.some((word) => /(?:^|\.)stdio(?:\.enabled)?$/.test(word));
  return isStdioOff || words.some((word) => HTTP_VALUE.test(word));
}
