/** The loggers of .NET that write to stdout unless they are told otherwise. */

/** What a program may do to the console logger of its host, anywhere. Each is a channel, as a redirect has. */
export const SWITCHES = {
  cleared: "the default logging providers",
  replaced: "the logger factory",
  threshold: "the console logger's threshold",
  onStderr: "the console logger",
  spectre: "AnsiConsole",
} as const;

/** What lowering calls where a threshold is set, where that one covers all that is logged, and where a program logs. */
export const [SETS_THRESHOLD, COVERS_ALL, LOGGER] = ["<threshold>", "<stderr>", "<logger>"];

/** These add the console logger by themselves. Only the first kind has a `Logging` property. */
export const APPLICATION_BUILDER =
  /^(?:Host\.CreateApplicationBuilder|HostApplicationBuilder|WebApplication\.Create(?:Slim)?Builder)$/;
export const DEFAULT_BUILDER = /^(?:Host|WebHost)\.CreateDefaultBuilder$/;
export const ADDS_CONSOLE = /^Add(?:Simple|Json|Systemd)?Console$/;
export const BUILDS = /^(?:Build|RunConsoleAsync)$/;
/** The text of a filter that lets nothing through to the console. */
export const SILENCING_FILTER =
  /^AddFilter(?:<[\w.]*ConsoleLoggerProvider>)?\((?:[\w\s,()]*=>\s*(?:false|\{\s*return false;\s*\})|(?:null|""),\s*LogLevel\.None)\)$/;
export const SETS_SWITCH = /^(?:ClearProviders|SetMinimumLevel)$/;
export const LOG_CALL = /^(?:Log(?:Trace|Debug|Information|Warning)|Information)$/;

export const THRESHOLD = "LogToStandardErrorThreshold";
export const LOGGING = "Microsoft.Extensions.Logging";
/** A `using` of that namespace makes these names ambiguous, if another library has them too. */
export const LOGGING_TYPE = /^(?:I?Logger(?:Factory|Provider|Message|Extensions)?|LogLevel|EventId|ILoggingBuilder)$/;

/** The levels of Microsoft's logger, and of Serilog, from the lowest. Both show `Information` and above by default. */
export const LEVELS = ["Trace", "Verbose", "Debug", "Information", "Warning", "Error", "Critical", "Fatal", "None"];
export const DEFAULT_LEVEL = "Information";

export const SERILOG = {
  /** On these, a method named `Console` is a sink. */
  sinks: /^(?:Write|Audit)To$/,
  option: "standardErrorFromLevel",
  lowest: "Serilog.Events.LogEventLevel.Verbose",
};

/** Keys are spelt with a dot before each name. */
export const SETTINGS = {
  file: "appsettings.json",
  besideProgram: /\bBaseDirectory\b|\bProcessPath\b|Assembly(?:\(\))?!?\.Location\b/,
  threshold: /^\.Logging\.Console\.LogToStandardErrorThreshold$/i,
  sink: /^\.Serilog\.(?:Write|Audit)To(?:$|[^]*(?:\.Name|\.configure)$|[.:][^.]+$)/i,
  sinkOption: /\.standardErrorFromLevel$/i,
};

export const NLOG = {
  mention: /NLog|LogManager/,
  /** Calls that read `NLog.config`. */
  start: /^(?:(?:Add|Use)NLog(?:Web)?|GetCurrentClassLogger|LoadConfiguration\w*)$/,
  target: /^(?:NLog\.)?(?:Colou?red)?Console$/i,
  option: /^(?:stderr|error|errorStream)$/i,
  /** A reference to a version before 5, which has other names for that option. */
  withoutStderr: /Include="NLog[\w.]*"\s+Version="[1-4]\./,
};

/** Calls that make a writer on stdout, unless `unless` matches the function that makes it. */
export const WRITERS: readonly { name: string; call: RegExp; unless?: RegExp; action: string }[] = [
  {
    name: "NLog",
    call: /^(?:Colored)?ConsoleTarget$/,
    unless: /\b(?:StdErr|Error(?:Stream)?)\s*=(?!\s*false)/,
    action: "Set StdErr = true.",
  },
  {
    name: "NLog",
    call: /^WriteTo(?:Colored)?Console$/,
    unless: /\bstderr\s*:(?!\s*false)/,
    action: "Pass stderr: true.",
  },
  {
    name: "log4net",
    call: /^(?:(?:Managed)?Colored)?ConsoleAppender$/,
    unless: /\bTarget\s*=/,
    action: 'Set Target = "Console.Error".',
  },
  {
    name: "ConsoleTraceListener",
    call: /^ConsoleTraceListener$/,
    unless: /ConsoleTraceListener\s*\((?!\s*(?:\)|false))/,
    action: "Pass useErrorStream: true.",
  },
  {
    name: "OpenTelemetry's console exporter",
    call: /^AddConsoleExporter$/,
    unless: /\bTargets\s*=/,
    action: "Use another exporter while serving.",
  },
];

/** The static methods of Spectre's `AnsiConsole` that draw. */
export const SPECTRE_METHOD = /^(?:Write\w*|Markup\w*|Status|Progress|Live|Clear|Prompt\w*|Ask\w*|Confirm\w*)$/;
