/** Rust's MCP libraries, its files, and the words of its standard library that lowering reads. Paths are spelt with dots. */

export const MANIFEST = "Cargo.toml";

/** Cargo builds these apart from a package's programs, or they are other people's code. */
export const TEST_FILE = /(?:^|\/)(?:tests|benches|examples|vendor|target)\/|(?:^|[/_])tests?\.rs$/;
export const SCRIPT_FILE = /(?:^|\/)(?:build\.rs$|xtask\/)/;

export const SDK_CRATE = /\b(?:rmcp|rust_mcp_(?:sdk|transport)|mcp_(?:sdk_rs|rust_sdk|core|attr)|pmcp|async_mcp)\b/;
/** The catalog stands for it even where the project has a copy. */
export const CATALOGUED_CRATE = "rmcp";
/** A file that reads stdin and speaks JSON-RPC through one of these is a client with a prompt. */
export const CLIENT = /\bStdio::piped\b|\bTokioChildProcess\b/;

/** A web server in such a file is another transport, not other work. */
export const SPEAKS_MCP = "the file speaks MCP";

export const STREAM = /^(?:std|tokio|async_std)\.io\.(stdin|stdout|stderr)$/;
/** What the analysis calls a parsed command line. */
export const ARGUMENTS = "<arguments>";
/** Calls that lowering adds. The first holds the three streams, and the last is given functions that are tools. */
export const [STREAMS, MACRO, STDIO_PAIR, TOOLS] = ["<io>", "<macro>", "<stdio>", "<tools>"];

/** One more, which makes a map of pairs. */
export const COLLECT_MAP = "<map>";

export const PRINT_MACRO = /^print(?:ln)?$/;
export const WRITE_MACRO = /^write(?:ln)?$/;
export const PANIC_MACRO = /^(?:panic|unreachable|unimplemented|todo)$/;
/** anyhow's, which returns an error. */
export const BAIL_MACRO = "bail";
/** These take code as data. */
export const QUOTING_MACRO = /^(?:stringify|(?:parse_)?quote(?:_spanned)?)$/;
export const LOG_MACRO = /^(?:trace|debug|info|warn|error)$/;

export const TOOL_ATTRIBUTE = /^(?:tool|prompt|resource)$/;
/** Derived code makes objects of such a type, out of text. */
export const PARSED_DERIVE = /^(?:Parser|Args|StructOpt|FromArgs|Deserialize)$/;
/** The functions that a derive gives a type for making one. */
export const DERIVED_MAKERS: Readonly<Record<string, readonly string[]>> = {
  Default: ["default"],
  Parser: ["parse", "parse_from", "try_parse", "try_parse_from"],
  StructOpt: ["from_args"],
};

export const PARSES_COMMAND_LINE = /^(?:\w+::)*[A-Z]\w*::(?:parse|from_args)\(\)$/;

/** A variable that is kept only for what its `Drop` undoes. */
export const GUARD_NAME = /^_\w|guard|redirect|silence|suppress|capture/;

export const PRELUDE = /^(?:Box|Vec|String|Option|Result|Default|From|Into|drop)$/;
/** These never name a module that a glob brings. */
export const COMMON_CRATE = /^(?:std|core|alloc|tokio|serde_json|anyhow|tracing|rmcp|libc|nix|rustix)$/;

/** Types that stand for the value in them. A pattern of one takes that value out. */
export const WRAPPER =
  /^(?:Arc|Rc|Box|Pin|Option|Result|Mutex|RwLock|RefCell|Lazy(?:Lock|Cell)?|Cow|Parameters|Json|State|Extension|Some|Ok)$/;
/** Types that no project defines, and type parameters. */
export const PLAIN_TYPE = /^(?:String|Vec|\w*(?:Map|Set)|Path(?:Buf)?|Value|Duration|Atomic\w+|[A-Z]|[a-z]\w*)$/;

/** Methods that give their receiver, or what it wraps. */
export const SAME_METHOD =
  /^(?:unwrap(?:_or_default)?|expect|clone|cloned|copied|into|ok|ok_or|context|(?:as|into)_(?:raw_)?fd|as_(?:ref|mut|deref(?:_mut)?)|to_owned|to_(?:ascii_)?lowercase|trim|into_iter|iter_mut|collect|rev|peekable|borrow(?:_mut)?|into_inner|instrument)$/;
/** The same, unless the project has a method of that name. */
export const MAYBE_SAME_METHOD = /^(?:lock|read|write|take|iter|as_str|to_string|as_slice|upgrade)$/;
/** Where its result is used, this is the method of a path, and no method of the project's that prints. */
export const PATH_DISPLAY = "display";
export const ITERATOR_METHOD = /^(?:(?:into_|par_)?iter(?:_mut)?|(?:into_)?values(?:_mut)?|drain)$/;

/** Methods of options, results and iterators that may call a closure, by what they give. */
export const COMBINATORS = {
  result: /^(?:map|and_then|filter_map|flat_map|find_map|then|map_or(?:_else)?|is_(?:some|ok)_and|any|all|for_each)$/,
  receiver: /^(?:filter|find|inspect|inspect_err|map_err|ok_or_else|with_context)$/,
  either: /^(?:unwrap_or(?:_else)?|or|or_else|get_or_(?:try_)?init|get_or_insert(?:_with)?|or_insert_with)$/,
};
/** Of those, the ones whose closure is given an error or nothing. */
export const ON_ABSENCE = /_err$|_else$|context$|_init$|_with$/;
