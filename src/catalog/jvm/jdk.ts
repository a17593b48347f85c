/** What the classes of the JDK do with the values and functions that they are given. */
import type { Behaviour } from "../behaviour.js";
import { argument } from "../leak.js";
import { STREAM_WRAPPER, SYSTEM_OUT, WRITE_METHOD } from "./runtime.js";

const STDIN_WRAPPER = /^(?:Scanner|InputStreamReader|Buffered(?:Reader|InputStream)|DataInputStream)$/;
const OUTPUT = /^(?:System|FileDescriptor)\.(?:out|err)$/;

export const STREAMS: readonly Behaviour[] = [
  // A stream that is kept stays where it led when it was named, so no later redirect stops it.
  {
    api: new RegExp(String.raw`^(?:System|FileDescriptor)\.out\.${WRITE_METHOD.source.slice(1)}`),
    writes: { stoppedBy: [], isRaw: true },
  },
  { api: /^System\.setOut$/, redirects: { channels: [SYSTEM_OUT], to: argument(0) }, role: "never" },
  { api: /^System\.setErr$/, role: "never" },
  { api: STREAM_WRAPPER, when: [argument(0, OUTPUT)], builtin: "same" },
  { api: STDIN_WRAPPER, when: [argument(0, /^System\.in$/)], builtin: "same" },
  { api: /^System\.in\.\w+$/, bringsRequest: true },
];

export const PROCESS: readonly Behaviour[] = [
  { api: /^System\.exit$|^Runtime\.getRuntime\(\)\.(?:exit|halt)$/, exits: "by-code" },
  { api: /^System\.(?:getenv|getProperty|env\.get(?:OrDefault)?)$|^Boolean\.getBoolean$/, builtin: "environment" },
  { name: /^redirectOutput$/, when: [argument(0, /\.INHERIT$/)], writes: { stoppedBy: [] } },
  { api: /^HttpServer\.create$/, listens: true },
];

export const COLLECTIONS: readonly Behaviour[] = [
  {
    api: /^(?:List|Set|EnumSet|Stream|Optional)\.of(?:Nullable)?$|^Arrays\.asList$|^Collections\.singleton(?:List)?$|^Map\.entry$/,
    builtin: "list-of",
  },
  {
    api: /^(?:(?:Array|Linked|CopyOnWriteArray)List|(?:Linked)?HashSet|CopyOnWriteArraySet|ArrayDeque|Vector|Stack)$/,
    builtin: "new-list",
  },
  { api: /^(?:Linked|Concurrent)?HashMap$/, builtin: "new-dictionary" },
  {
    api: /^(?:List|Set|Map)\.copyOf$|^Collections\.(?:unmodifiable|synchronized)\w+$|^Arrays\.stream$/,
    builtin: "same",
  },
  { api: /^Objects\.requireNonNull$/, builtin: "same" },
  // These only look at what they are given.
  {
    api: /^(?:String|Integer|Long|Double|Math|Objects|Paths?|Files|StringBuilder|System\.err|\w*(?:Exception|Error))\b/,
    opens: false,
  },
  { name: /^(?:getLogger|getLog|isAssignableFrom|isInstance)$/, role: "never" },
];

export const THREADS: readonly Behaviour[] = [
  { name: /^addShutdownHook$/, role: "shutdown", opens: true },
  { name: /^(?:createContext|addServlet)$/, role: "route", opens: true },
  {
    name: /^(?:Thread|FutureTask|startVirtualThread|runAsync|supplyAsync|submit|invokeAll|invokeAny)$/,
    role: "callback",
    opens: true,
  },
  {
    api: /^Thread\.of\w+\(\).*\.(?:start|unstarted)$|^Thread…\(\)\.(?:start|unstarted)$|^Executors\b.*\.execute$/,
    role: "callback",
    opens: true,
  },
  { name: /^execute$/, on: /executor|pool|scheduler|workers?$/, role: "callback", opens: true },
  { name: /^schedule(?:AtFixedRate|WithFixedDelay)?$/, role: "event", opens: true },
  { name: /^(?:then(?:Apply|Accept|Run|Compose)|whenComplete)(?:Async)?$|^exceptionally$/, role: "callback" },
  // Reactor, which the SDK is built on.
  {
    name: /^(?:from(?:Callable|Runnable|Supplier)|defer|doOn[A-Z]\w*|doFinally|onErrorResume|subscribe)$/,
    role: "callback",
  },
  { name: /^(?:computeIfAbsent|ifPresentOrElse|orElseGet|orElseThrow|removeIf)$/, role: "now" },
];
