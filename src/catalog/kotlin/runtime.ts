/** Kotlin's own ways of writing, and of naming what Java has. */

/** Text that names the Kotlin SDK in a build. Its imports look like those of Java's. */
export const SDK_MENTION = /\bio\.modelcontextprotocol:kotlin-sdk\b/;

/** The text of a call that starts serving. */
export const START =
  /(?<!class |fun )\b\w*Stdio\w*ServerTransport\w*\s*\(|\bstartStdioMcpServer\(|SpringApplication\.run|\brunApplication</;

export const PRINT = /^print(?:ln)?$/;
export const READ_LINE = /^(?:readLine|readln(?:OrNull)?)$/;
export const STDIN = /\bSystem\.`in`|(?<![\w.]|fun )(?:readLine|readln(?:OrNull)?)\b/;
/** What has a `println` of its own, by the name of its type or of a variable that holds it. */
export const PRINTER = /writer|stream\b|terminal|console\b|\b(?:std)?(?:err|out)\b/i;

/** Methods that give a writer or a reader around their receiver. */
export const WRAPPING_METHOD =
  /^(?:as(?:Sink|Source|Input|Output)|buffer(?:ed(?:Reader|Writer)?)?|sink|source|reader|writer|printWriter)$/;

/** The source sets of a multiplatform build in which there is no `System`. */
export const WITHOUT_JVM = /\/src\/(?!\w*(?:[jJ]vm|[aA]ndroid|[dD]esktop))\w+Main\//;

/** Java's names for Kotlin's types. */
export const JAVA_TYPES = { Any: "Object", Int: "Integer", Char: "Character" };

/** In the text of a declaration: a collection, and the type of its elements. */
export const COLLECTION_TYPE = /^[^=]*?:\s*(List|Set|Collection|Map)<(?:\w+, *)?([\w.]+)/;

/** Annotations for the compiler, which say nothing about who calls a function or sets a property. */
export const COMPILER_ANNOTATION =
  /^(?:Jvm\w+|Suppress\w*|OptIn|Throws|Synchronized|Volatile|Transient|PublishedApi|Composable|Language|TestOnly|(?:Experimental|Internal|Delicate)\w+|\w+(?:Api|Preview|Dsl))$/;
/** On a class: a library sets its properties from a file or a request. */
export const SERIALIZABLE = /^Serializable$/;
/** Given a type argument, these return an object of that type. */
export const TYPED_RESULT = /^(?:get|inject|instance|getBean|decodeFrom\w+|readValue|fromJson|body|loadConfig\w*)$/;

/** Text that shows a file to have a clikt command, the function by which that writes a line, and the delegates that hold a word of the command line. */
export const CLIKT = /\bcom\.github\.ajalt\.clikt\b|: \w*Command\(/;
export const ECHO = "echo";
export const OPTION_DELEGATE = /^(?:\w+\.)?(?:option|argument)\s*\(/;
/** Methods of a clikt command that read the command line, and those that set it up and return it. */
export const DISPATCHING_METHOD = /^(?:main|parse)$/;
export const COMMAND_SETTER = /^(?:subcommands|versionOption|completionOption|context)$/;

/** What clikt throws in the place of running a command, and picocli's properties that say the same. */
export const USAGE_ERROR = /^(?:CliktError|UsageError|Print(?:Help|Completion)?Message)$/;
export const USAGE_PROPERTY = /^is(?:Usage|Version)HelpRequested$/;
/** A name by which the analysis knows that a program was asked for its help. */
export const WANTS_HELP = "wantsHelp";

/** The interfaces of the JDK that stand for a function, each with its one method. */
export const FUNCTIONAL_INTERFACES = {
  Runnable: "run",
  Callable: "call",
  Supplier: "get",
  Predicate: "test",
  Consumer: "accept",
  BiConsumer: "accept",
  Function: "apply",
  BiFunction: "apply",
};

/** Besides the streams of Java, the types by which a transport takes the stream for its replies. */
export const SINK_TYPE = /^(?:(?:Raw|Buffered)?Sink|Appendable)$/;
