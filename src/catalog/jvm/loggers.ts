/** What logback and log4j2 print when no file tells them otherwise, and what they print about themselves. */
import { BOOT } from "./spring.js";

/** A logger that writes to stdout unless it finds a config. */
export interface DefaultLogger {
  name: string;
  /** The dependencies that bring it, unless it is `excluded` or a `rival` takes the log calls instead. */
  broughtBy: RegExp;
  excluded: RegExp;
  rival: RegExp;
  /** The files that it may be set up from, and code that sets it up. */
  config: RegExp;
  inCode: RegExp;
  /** Code, or a dependency, that logs through it at a level that it shows. */
  logsIn: RegExp;
  logsThrough?: RegExp;
  action: string;
}

export const LOGBACK: DefaultLogger = {
  name: "logback",
  broughtBy:
    /\blogback[-.]classic\b|\bspring[-.](?:boot|ai)[-.]starter(?![-.](?:test|parent|tomcat|jetty|undertow|log4j2)\b)[\w.-]*/,
  excluded: /spring-boot-starter-logging|logback|^\*$/,
  rival: /\bslf4j[-.](?:simple|nop|jdk14|reload4j|log4j12|tinylog)\b|\blog4j[-.]slf4j|\bstarter[-.]log4j2\b/,
  // Only Spring reads logback-spring.xml.
  config: /^logback(?!-spring\.xml$).*\.(?:xml|groovy)$|^ch\.qos\.logback\.classic\.spi\.Configurator$/,
  inCode: /\bch\.qos\.logback\b|logback\.configurationFile/,
  // The SDK logs through SLF4J, and logback's default level is DEBUG.
  logsIn: /\bimport\s+(?:io\.modelcontextprotocol|org\.slf4j)\.|@Slf4j\b/,
  action: "Add a logback.xml whose ConsoleAppender has <target>System.err</target>.",
};

export const LOG4J: DefaultLogger = {
  name: "log4j2",
  broughtBy: /\blog4j[-.](?:core|slf4j2?[-.]impl)\b|\bspring[-.]boot[-.]starter[-.]log4j2\b/,
  excluded: /log4j-core/,
  rival: /\blog4j[-.]to[-.](?:slf4j|jul)\b/,
  config: /^log4j2(?!-spring\.).*\.(?:xml|properties|ya?ml|jso?n)$/,
  inCode: /\blog4j\.core\.|log4j2?\.configuration(?:File|Factory)/,
  // Its default level is ERROR.
  logsIn: /^(?=[^]*(?:\borg\.apache\.logging\.log4j\.|@Log4j2\b))(?=[^]*\.(?:error|fatal|catching)\()/,
  logsThrough: /\blog4j[-.]slf4j|\bstarter[-.]log4j2\b/,
  action: 'Add a log4j2.xml whose Console has target="SYSTEM_ERR".',
};

export const DEFAULT_LOGGERS: readonly DefaultLogger[] = [LOGBACK, LOG4J];

/** Text that a module with a server holds. Without it, the analysis is not asked. */
export const MAY_SERVE = /stdio|mcp|modelcontextprotocol|\bSystem\.in\b/i;

/** What makes a logger that ends at logback in a Spring application, and the methods that logback shows by default. */
export const LOGGER_FACTORY =
  /\b(?:LoggerFactory\.getLogger|LogManager\.getLogger|LogFactory\.getLog)\(|\bKotlinLogging\.logger\b/;
export const LOGGER_ANNOTATION = /@(?:Slf4j|Log4j2|CommonsLog)\b/;
export const SHOWN_LEVEL = /^(?:debug|info|warn|error|fatal)$/;

export const STATUS_LISTENER = { stdout: "OnConsoleStatusListener", stderr: "OnErrorConsoleStatusListener" };

/** The levels at which log4j2 describes a start with nothing wrong, and the first version to do so on stderr. */
export const LOUD_STATUS = /^(?:all|trace|debug)$/i;
export const STATUS_ON_STDERR = [
  { artifact: /\blog4j[-.](?:api|core|bom)\b/, since: "2.25.0" },
  { artifact: BOOT, since: "4.0.0" },
];

/** Text that every file with a finding holds. */
export const LOGGER_HINT =
  /ConsoleAppender|<console\b|type\s*=\s*["']console|(?:debug|status)\s*=\s*["']|statusListener|logback[-.]classic|log4j[-.]|spring[-.]\w+[-.]starter|(?:Spring|run)Application/i;
