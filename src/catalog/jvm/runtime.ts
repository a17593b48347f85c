/** The JVM's MCP libraries and its ways of writing. Types go by their simple names. */

/** The SDK's class, and subclasses named after it. */
export const STDIO_TRANSPORT = /^\w*Stdio\w*ServerTransport(?:Provider)?$/;
export const HTTP_TRANSPORT = /^(?:HttpServlet|WebMvc|WebFlux)\w*Transport(?:Provider)?(?:\.builder)?$/;
/** Java's text of a call that starts serving. */
export const START = /\bnew\s+\w*Stdio\w*ServerTransport|SpringApplication\.run/;
export const MCP_IMPORT =
  /\bimport\s+(?:static\s+)?(?:io\.modelcontextprotocol|io\.quarkiverse\.mcp|org\.mcpjava|org\.springaicommunity\.mcp|org\.springframework\.ai\.(?:mcp|tool))\./;
/** A class that reads stdin and speaks JSON-RPC through one of these is a client with a prompt. */
export const CLIENT =
  /ProcessBuilder|\.exec\(|Http\w*(?:Client|Connection)|Rest(?:Template|Client)|WebClient|Socket|McpClient/;

/** A class that, by its name, writes the protocol's own messages. */
export const OWN_TRANSPORT = /Transport(?:Provider)?$/;

/** Classes and methods that, by their names, write only the protocol's messages to a stream that they are given. */
export const PROTOCOL_TAKER = /Transport|Stdio|Rpc/;
export const STREAM_TYPE = /^(?:(?:Output|Print)Stream|(?:Print|Buffered)?Writer)$/;

/** What `System.setOut` covers. */
export const SYSTEM_OUT = "System.out";
export const WRITE_METHOD = /^(?:print(?:ln|f)?|format|write(?:Bytes)?|append)$/;
/** Those of them that return the stream. */
export const CHAINING_METHOD = /^(?:printf|format|append)$/;
/** The methods of Java 25's `java.lang.IO` that write to `System.out`. */
export const IO_METHOD = /^print(?:ln)?$/;
/** Classes that write to the stream that they are made with. */
export const STREAM_WRAPPER =
  /^(?:Print(?:Stream|Writer)|OutputStreamWriter|Buffered(?:Writer|OutputStream)|(?:Data|File)OutputStream)$/;
/** Methods that surely write to the stream that they are given. */
export const WRITES_TO_ARGUMENT = /^(?:printStackTrace|transferTo|writeTo)$/;
/** Programs that may be the real server, started by a launcher. */
export const RUNTIME = /^"(?:\S*\/)?(?:java|node|npx|python[\d.]*|uvx?|docker)\b|^[^"]/;

/** The process's own streams, by their qualified names. */
export const STANDARD_STREAM = /^(?:System\.(?:out|err|in)|(?:java\.io\.)?FileDescriptor\.out)$/;
/** The path of what `main` is given. */
export const COMMAND_LINE = "<command line>";

/** Types that no class of a project can have. */
export const PLAIN_TYPE = /^(?:var|String|Object|Boolean|Integer|Long|Double|Void|Throwable|Exception|[A-Z])$/;
export const NUMBER_TYPE =
  /^(?:byte|short|int|long|float|double|char|Byte|Short|Integer|Long|Float|Double|Character|Number)$/;
/** Types that strings, numbers and objects may share, and type variables. */
export const OPEN_TYPE = /^(?:var|Object|CharSequence|Comparable|Serializable|Enum|Record|[A-Z][A-Z\d_]*)$/;
/** Given a class last, these return an object of it. */
export const TYPED_RESULT =
  /^(?:get(?:Bean|Instance)|(?:read|convert|treeTo)Value|fromJson|loadAs|parseObject|getForObject|body)$/;
/** The one method of the interfaces that libraries take in the place of a function. */
export const FUNCTIONAL_METHOD = /^(?:run|call|apply|accept)$/;

export const TEST_FILE = /(?:^|\/)src\/(?:it|\w*[tT]est\w*)\/|[.-]tests?\/src\//;
/** Below this, folders are packages: `com/example/demo` is no folder of examples. */
export const SOURCE_ROOT = /(?:^|(?<=\/))(?:src\/(?:main|\w+Main)\/|(?:com|org|io|net)\/)/;
/** The source sets of a multiplatform build that are no part of a program for the desktop's JVM. */
export const OTHER_PLATFORM = /\/src\/(?!common|\w*(?:[jJ]vm|[dD]esktop))\w+Main\//;
