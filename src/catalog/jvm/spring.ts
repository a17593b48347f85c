/** Spring's settings, and the files of Java's builds and loggers. */

export const BUILD_FILES = ["pom.xml", "build.gradle", "build.gradle.kts"];
/** The group is the profile. */
export const APPLICATION_FILE = /^application(?:-(.+))?\.(?:properties|ya?ml)$/;
export const LOGGER_FILE = /^(logback|log4j2)(?:-(.+))?\.xml$/;

/** Spring AI's or Quarkus' server, on any transport. */
export const SERVER_DEPENDENCY = /\b(?:spring[-.]ai[-.](?:starter[-.])?|quarkus[-.])mcp[-.]server/;
/** Without a web starter beside it, this one serves stdio whatever the settings say. */
export const PLAIN_STARTER = /\bspring[-.]ai[-.](?:starter[-.]mcp[-.]server|mcp-server-spring-boot-starter)(?![\w.-])/;
export const WEB_STARTER = /\bmcp[-.](?:server|spring)[-.]web(?:mvc|flux)\b/;
export const STARTER = /\bspring[-.]boot[-.]starter[\w.-]*/;
/** What carries the version of Spring Boot. */
export const BOOT = /\bspring[-.]boot[-.](?:starter[-.]parent|dependencies)\b|\bid\W+org\.springframework\.boot\W/;
export const OWN_TRANSPORT =
  /\bnew\s+(?:\w+\.)*\w*Stdio\w*ServerTransport|(?:[=(,]|\breturn)\s*StdioServerTransport\w*\(/;
export const PROFILE_GUARD = /@Profile\(\s*\{?\s*"([^"]*)"/g;
export const APPLICATION = /\bSpringApplication(?:Builder)?\s*[.(]|\brunApplication</;
/** Kotlin's spelling of `SpringApplication.run`. */
export const RUN_APPLICATION = "runApplication";
export const APPLICATION_HINT = /\b(?:Spring|run)Application/;
/** The application names the packages or classes to take, which may be anywhere. */
export const OWN_SCAN = /\bscanBasePackage|@(?:\w+\.)*(?:ComponentScan|Import)\b/;
export const QUARKUS_STDIO = /\bquarkus-mcp-server-stdio\b/;

/** Spring's spellings of a boolean. */
export const TRUE = /^(?:true|yes|on|1)$/i;
export const FALSE = /^(?:false|no|off|0)$/i;

export const STDIO = "spring.ai.mcp.server.stdio";
export const STDIO_IN_CODE = /"(?:--)?spring\.ai\.mcp\.server\.stdio(?:"\s*,\s*"?|=)(?:true|yes|on|1)\b/i;
export const ENABLED = "spring.ai.mcp.server.enabled";
export const ACTIVE_PROFILES = "spring.profiles.active";
export const DEFAULT_PROFILES = "spring.profiles.default";
export const INCLUDED_PROFILES = "spring.profiles.include";
export const ON_PROFILE = "spring.config.activate.on-profile";
export const LOGGING_CONFIG = "logging.config";
export const LOG_FILES = ["logging.file.name", "logging.file.path"];
export const FILE_THRESHOLD = "logging.threshold.file";
export const QUARKUS_SERVES_STDIO = "quarkus.mcp.server.stdio.enabled";
export const QUARKUS_NULLS_STDOUT = "quarkus.mcp.server.stdio.null-system-out";

export interface QuietSetting {
  key: string;
  /** YAML reads a bare `off` as false, which Spring takes for off. */
  quiet: RegExp;
  /** The first version of Spring Boot that knows it. */
  since?: string;
}

/** Something that a Spring application prints, and the setting that stops it. */
export interface Noise extends QuietSetting {
  name: string;
  value: string;
  /** Other settings that stop it. */
  alternatives?: readonly QuietSetting[];
  /** Java code that stops it. */
  inCode?: RegExp;
  /** The library that prints it, if Spring does not. */
  artifact?: RegExp;
  /** It is printed only where a setting asks for it, so someone wants it. */
  isOptIn?: boolean;
}

export const BANNER: Noise = {
  name: "banner",
  key: "spring.main.banner-mode",
  value: "off",
  quiet: /^(?:off|false|log)$/i,
  inCode: /[bB]annerMode\(\s*[\w.]*(?:OFF|LOG)\b|"(?:--)?spring\.main\.banner-mode(?:"\s*,\s*"|=)(?:off|OFF|log)"/,
};

export const CONSOLE_LOG: Noise = {
  name: "console log",
  key: "logging.threshold.console",
  value: "OFF",
  quiet: /^(?:off|false)$/i,
  since: "3.1.0",
  alternatives: [
    { key: "logging.console.enabled", quiet: FALSE, since: "4.0.0" },
    { key: "logging.pattern.console", quiet: /^$/ },
  ],
  inCode:
    /"(?:--)?logging\.(?:(?:threshold\.console|level\.root)(?:"\s*,\s*"|=)(?:off|OFF)|pattern\.console(?:"\s*,\s*"|=))"/,
};

/** These go to `System.out`, past every logger. */
export const LIBRARY_NOISES: readonly Noise[] = [
  ...["spring.jpa.show-sql", "spring.jpa.properties.hibernate.show_sql"].map((key) => ({
    name: "Hibernate statements",
    key,
    value: "false",
    quiet: FALSE,
    isOptIn: true,
  })),
  ...["mybatis", "mybatis-plus"].map((prefix) => ({
    name: "MyBatis log",
    key: `${prefix}.configuration.log-impl`,
    value: "org.apache.ibatis.logging.slf4j.Slf4jImpl",
    quiet: /^(?!.*StdOutImpl$)/,
    isOptIn: true,
  })),
  {
    name: "MyBatis-Plus banner",
    key: "mybatis-plus.global-config.banner",
    value: "false",
    quiet: FALSE,
    inCode: /\bsetBanner\(false\)/,
    artifact: /\bmybatis[-.]plus[-.][\w.-]*starter\b/,
  },
];

/** A line that would turn the banner off, but for its comment sign. */
export const CURE_IN_COMMENT = /#[ \t]*(?:spring\.main\.)?banner-?mode[ \t]*[=:][ \t]*["']?off\b/i;

/** Text that every file with a finding holds. */
export const NOISE_HINT = /stdio|banner-?mode|spring[-.](?:ai[-.](?:starter[-.])?mcp[-.]server|boot[-.]starter)/i;

/** What a logback file takes from Spring to get its console appender. */
export const SPRING_BASE = /boot\/logging\/logback\/base\.xml/;
export const SPRING_APPENDER = /boot\/logging\/logback\/console-appender\.xml/;
export const SPRING_FILE_APPENDER = /boot\/logging\/logback\/file-appender\.xml/;

export const STDIO_PROFILE = /^(?:mcp-)?stdio$|^mcp$/i;
/** Profiles that are not meant for stdio, by their names. */
export const OTHER_PROFILE = /^(?:!\s*stdio|https?|sse|web\w*|streamable[\w-]*|test)$/i;
