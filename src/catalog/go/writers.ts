/** What writes to stdout, or to a writer that it is given. */

export const [STDIN, STDOUT, STDERR] = ["os.Stdin", "os.Stdout", "os.Stderr"];
/** What a `dup2` onto descriptor 1 covers: every way of writing. An assignment to a variable covers what reads it. */
export const DESCRIPTOR = "descriptor 1";

export const PRINT = /^fmt\.Print(?:f|ln)?$/;
/** These write to their first argument. */
export const PRINT_TO = /^(?:fmt\.Fprint(?:f|ln)?|io\.(?:WriteString|Copy(?:N|Buffer)?))$/;
export const WRITE_METHOD = /^(?:Write(?:String|Byte|Rune)?|Encode|ReadFrom)$/;
/** Calls that surely have one result, so that another argument may stand beside them. */
export const ONE_RESULT = /^(?:string|len|fmt\.(?:Sprint|Errorf)\w*|strings\.(?!Cut)\w+|\w*[eE]rr\.Error)$/;

/** Loggers write to the stream that one of these is given, as its first argument or in a field. */
export const LOGGER =
  /^(?:log\.(?:New|SetOutput)|(?:log|x\/exp)\/slog\.New(?:Text|JSON)Handler|lmittmann\/tint\.NewHandler|sirupsen\/logrus\.(?:SetOutput|Logger)|rs\/zerolog(?:\/log)?\.(?:New|Output|ConsoleWriter)|zap\/zapcore\.(?:AddSync|Lock|NewCore)|klog(?:\/textlogger)?\.(?:Set)?Output|charmbracelet\/log\.(?:New|NewWithOptions|SetOutput)|hashicorp\/go-hclog\.LoggerOptions|go-kit\/(?:kit\/)?log\.New\w+)$/;
export const TAKES_WRITER_SECOND = /^zap\/zapcore\.NewCore$/;
export const LOGGER_FIELD = /^Out(?:put)?$/;
/** The method that aims a logger of any of those packages. */
export const LOGGER_METHOD = "SetOutput";
/** A set of flags has that method too, for its usage text. */
export const NO_LOGGER = /flag|^fs\.|cmd|command/i;
/** Its result has such a field. */
export const NEW_LOGGER = "sirupsen/logrus.New";
/** It writes to each of its arguments. */
export const TEE = /^(?:io\.MultiWriter|rs\/zerolog\.MultiLevelWriter)$/;
/** The fields of zap's config that list where it writes. */
export const ZAP_PATHS = /^(?:Error)?OutputPaths$/;
export const ZAP_PACKAGE = /^zap$/;

export const NEW_CHILD = /^os\/exec\.(?:Command(?:Context)?|Cmd)$/;
export const FEEDS_CHILD = /\bStdin(?:\b|Pipe)/;
export const CHILD_OUTPUT = /^Std(?:out|err)$/;

/** A library that writes to stdout unless it is told otherwise. */
export interface Noisy {
  name: string;
  api: RegExp;
  /** In the function that makes the call, this text chooses another stream. */
  unless?: RegExp;
  /** The library's own variable for its stream. It copied `os.Stdout` when the program started. */
  variable?: string;
  /** It prints at the call, and sets nothing up. */
  isPrint?: boolean;
  /** It writes only once an HTTP server listens. */
  needsListener?: boolean;
  /** It writes only once it is started, which any mode may do if it is a package's variable. */
  needsStart?: boolean;
  action: string;
}

export const COLOR: Noisy = {
  name: "color",
  api: /^fatih\/color\.(?:Hi)?(?:Black|Red|Green|Yellow|Blue|Magenta|Cyan|White)$/,
  variable: "fatih/color.Output",
  isPrint: true,
  action: "Set color.Output = color.Error before serving.",
};

export const NOISY: readonly Noisy[] = [
  COLOR,
  {
    name: "spew",
    api: /^davecgh\/go-spew\/spew\.(?:Dump|Print(?:f|ln)?)$/,
    isPrint: true,
    action: "Use Fdump or Fprint with os.Stderr.",
  },
  { name: "zap's example logger", api: /^zap\.NewExample$/, action: "Use zap.NewDevelopment or zap.NewProduction." },
  {
    name: "zerolog's console writer",
    api: /^rs\/zerolog\.NewConsoleWriter$/,
    unless: /\.Out = /,
    action: "Set its Out to os.Stderr.",
  },
  {
    name: "gin",
    api: /^gin-gonic\/gin\.(?:Default|Logger)$/,
    variable: "gin-gonic/gin.DefaultWriter",
    needsListener: true,
    action: "Set gin.DefaultWriter = os.Stderr first.",
  },
  {
    name: "gorm's default logger",
    api: /^gorm\.Open$/,
    unless: /\bLogger\b|^(?![^]*gorm\.Config\{)/,
    action: "Give it a Logger that logger.New makes for os.Stderr.",
  },
  {
    name: "dl",
    api: /^michaelquigley\/df\/dl\.Init$/,
    unless: /\bSetOutput\(|\bOutput\b/,
    action: "Add SetOutput(os.Stderr) to its options.",
  },
  {
    name: "progressbar",
    api: /^schollz\/progressbar\.New(?:Options)?(?:64)?$/,
    needsStart: true,
    unless: /OptionSetWriter/,
    action: "Use NewOptions with OptionSetWriter(os.Stderr).",
  },
];
