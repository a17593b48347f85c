/** The loggers that write to stdout, and the ways of starting a child. Paths are spelt with dots. */

export const STDERR = "std::io::stderr";

/** A builder that writes to stdout unless one of its methods says otherwise. */
export interface LoggerBuilder {
  name: string;
  api: RegExp;
  unless: RegExp;
  /** The call to append. */
  cure: string;
  /** The tests compile and run the cure. */
  isProven: boolean;
}

export const BUILDERS: readonly LoggerBuilder[] = [
  {
    name: "tracing_subscriber",
    api: /^tracing_subscriber\.(?:fmt(?:\.fmt|\.layer)?|fmt\.(?:Layer|SubscriberBuilder)\.(?:new|default)|(?:fmt\.|Fmt)Subscriber\.builder)$/,
    unless: /^(?:with_writer|with_test_writer|map_writer)$/,
    cure: `.with_writer(${STDERR})`,
    isProven: true,
  },
  {
    name: "log4rs",
    api: /^log4rs\..*ConsoleAppender\.builder$/,
    unless: /^target$/,
    cure: ".target(log4rs::append::console::Target::Stderr)",
    isProven: false,
  },
];

/** A value that aims a logger at stdout. Its sibling `Stderr` has the same type. */
export const STDOUT_TARGET =
  /^(?:(env_logger|log4rs)\b.*\.Target\.Stdout|(simplelog)\.TerminalMode\.(?:Stdout|Mixed))$/;

/** The calls that make a logger write to the stream that they are given. */
export const TAKES_WRITER = /(?:^|\.)(?:with_writer|chain|non_blocking|BoxMakeWriter\.new|WriteLogger\.(?:new|init))$/;

/** A logger with no builder, and what to do about it. */
export interface FixedLogger {
  name: string;
  api: RegExp;
  action: string;
  /** The Cargo feature that moves it to stderr. */
  feature?: string;
}

export const FIXED_LOGGERS: readonly FixedLogger[] = [
  {
    name: "tracing_subscriber",
    api: /^tracing_subscriber\.(?:fmt\.|Fmt)Subscriber\.(?:new|default)$/,
    action: `Use builder().with_writer(${STDERR}).finish().`,
  },
  {
    name: "simple_logger",
    api: /^simple_logger\.(?:init\w*|SimpleLogger\.(?:new|default))$/,
    action: 'Turn on its "stderr" feature in Cargo.toml.',
    feature: "stderr",
  },
  {
    name: "simplelog",
    api: /^simplelog\.SimpleLogger\.(?:new|init)$/,
    action: "Use TermLogger with TerminalMode::Stderr.",
  },
];

/** It obeys RUST_LOG: through `EnvFilter` if that feature is on, and else through `Targets`. */
export const TRACING_INIT = {
  api: /^tracing_subscriber\.fmt\.(?:try_)?init$/,
  crate: "tracing-subscriber",
  feature: "env-filter",
  withFeature: `.with_env_filter(tracing_subscriber::EnvFilter::from_default_env()).with_writer(${STDERR})`,
  withoutFeature: (method: string): string =>
    "{ use tracing_subscriber::{filter::{LevelFilter, Targets}, prelude::*}; " +
    'let targets = std::env::var("RUST_LOG").ok().and_then(|text| text.parse::<Targets>().ok()); ' +
    `tracing_subscriber::registry().with(tracing_subscriber::fmt::layer().with_writer(${STDERR}))` +
    `.with(targets.unwrap_or_else(|| Targets::new().with_default(LevelFilter::INFO))).${method}() }`,
};

export const NEW_COMMAND = /^(?:std|tokio)\.process\.Command\.new$/;
/** These let the child inherit stdout, where `output` captures it. */
export const STARTS_CHILD = /^(?:status|spawn)$/;
export const INHERIT = "std.process.Stdio.inherit";
/** The first version of Rust in which a child can be given `stderr()`. */
export const STDERR_AS_STDIO_SINCE = "1.74.0";
/** Programs that may be the real server, started by a launcher. */
export const RUNTIME = /^"(?:\S*\/)?(?:java|node|npx|python[\d.]*|uvx?|docker|cargo)"|^[^"]/;
/** wasmtime's ways of giving a guest our stdout. */
export const GUEST_INHERITS = /^inherit_(?:stdout|stdio)$/;
