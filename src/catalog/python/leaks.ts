/** Installed packages that print, each as a record. Versions are PEP 440 specifiers. */
import type { Assignment, Behaviour } from "../behaviour.js";
import {
  argument,
  type Cure,
  GIVEN,
  keyword,
  type Leak,
  members,
  MISSING,
  STDOUT,
  type Switch,
  type Test,
  UNKNOWN,
} from "../leak.js";
import { exactly } from "../patterns.js";
import { CONSOLE_PRINT, CURRENT_STDOUT, DESCRIPTOR, GLOBAL_CONSOLE_PRINT } from "./redirects.js";

export interface PythonLeak extends Leak {
  /** For a method, the tests on its own arguments. `when` and `unless` then read the call that made its receiver. */
  calledWith?: readonly Test[];
  /** It is silent in a project that asks for this package too. */
  unlessWith?: string;
  /** It keeps the `sys.stdout` that it finds when it is imported. */
  capturesOnImport?: boolean;
}

/** The names that a cure may use, each with the module that it is imported from, if it is not one. */
export const CURE_IMPORTS: Readonly<Record<string, string | undefined>> = { sys: undefined, Console: "rich.console" };

/** Reads a key of a dictionary, or a keyword of the call that makes an object of the same package. */
function within(outer: Test, key: string): Test {
  return { ...outer, path: [key] };
}

function isOn(name: string, position?: number): Test {
  return keyword(name, position, true, UNKNOWN);
}

function variable(name: string): Switch[] {
  return [{ apis: [`os.environ.${name}`] }, { apis: ["os.environ.setdefault"], when: [argument(0, name)] }];
}

function display(
  name: string,
  apis: string[],
  unless: Test[],
  cure = "Pass console=Console(stderr=True).",
): PythonLeak {
  return {
    name,
    package: "rich",
    apis,
    when: [keyword("console", undefined, MISSING)],
    unless,
    stoppedBy: GLOBAL_CONSOLE_PRINT,
    // On a terminal, a live display also takes over `sys.stdout`.
    cures: [{ action: cure, set: "Console(stderr=True)", effect: "similar" }],
  };
}

const TAKES_REQUEST = "but rather do not ask: a prompt takes a request for its answer.";

export const RICH_DISPLAYS: readonly PythonLeak[] = [
  display("rich's progress bar", members("rich.progress", "Progress track open wrap_file"), [isOn("disable")]),
  display(
    "rich's live display",
    ["rich.live.Live"],
    [isOn("transient"), isOn("screen"), keyword("renderable", 0, MISSING)],
  ),
  display(
    "A rich prompt",
    members("rich.prompt", "Prompt.ask Confirm.ask IntPrompt.ask FloatPrompt.ask"),
    [],
    `Pass console=Console(stderr=True), ${TAKES_REQUEST}`,
  ),
];

function click(name: string, position?: number): PythonLeak {
  return {
    name: `click's ${name}`,
    package: "click",
    apis: [`click.${name}`],
    when: [keyword("err", position, MISSING, false)],
    stoppedBy: CURRENT_STDOUT,
    cures: [{ action: `Pass err=True, ${TAKES_REQUEST}`, set: "True", effect: "similar" }],
  };
}

const YT_DLP = { package: "yt-dlp", stoppedBy: CURRENT_STDOUT };
const ytOption = (key: string, ...matches: Test["matches"]): Test => within(keyword("params", 0, ...matches), key);
const TO_STDERR: Cure = { action: 'Give it the option "logtostderr": True.', set: "True", effect: "similar" };
const NOT_TO_STDERR = [ytOption("logtostderr", MISSING, false), ytOption("logger", MISSING)];

const MUPDF = {
  package: "pymupdf",
  stoppedBy: DESCRIPTOR,
  switches: [
    { apis: ["pymupdf.set_messages", "fitz.set_messages"] },
    {
      apis: ["pymupdf", "fitz"].map((name) => `${name}.TOOLS.mupdf_display_errors`),
      when: [keyword("on", 0, false, 0)],
    },
    ...variable("PYMUPDF_MESSAGE"),
  ],
  capturesOnImport: true,
};
const SET_MESSAGES = "Call pymupdf.set_messages(stream=sys.stderr) first.";

/** pymupdf4llm recommends this module only if it is missing. */
export const LAYOUT = { package: "pymupdf-layout", specifier: "pymupdf/layout", channel: "pymupdf.layout" };

/** Packages that are not loggers, but print. */
export const NOISY_PACKAGES: readonly PythonLeak[] = [
  ...RICH_DISPLAYS,
  click("prompt", 8),
  click("confirm", 5),
  {
    // Even with `err=True` it writes its last space to stdout.
    name: "typer's prompt",
    package: "typer",
    apis: members("typer", "prompt confirm"),
    stoppedBy: CURRENT_STDOUT,
    cures: [{ action: "Do not ask while serving: a prompt takes a request for its answer.", effect: "silent" }],
  },
  {
    name: "click's progress bar",
    package: "click",
    apis: ["click.progressbar", "typer.progressbar"],
    when: [keyword("file", undefined, MISSING, STDOUT)],
    unless: [isOn("hidden")],
    stoppedBy: CURRENT_STDOUT,
    cures: [{ action: "Pass file=sys.stderr.", set: "sys.stderr", effect: "same" }],
  },
  {
    name: "click's pager",
    package: "click",
    apis: ["click.echo_via_pager"],
    stoppedBy: CURRENT_STDOUT,
    cures: [{ action: "Use click.echo with err=True.", effect: "same" }],
  },
  {
    ...YT_DLP,
    name: "yt-dlp",
    apis: ["yt_dlp.YoutubeDL"],
    when: [...NOT_TO_STDERR, ytOption("quiet", MISSING, false)],
    cures: [TO_STDERR],
  },
  {
    ...YT_DLP,
    name: "yt-dlp's progress, which quiet leaves on,",
    apis: members("yt_dlp.YoutubeDL()", "download extract_info"),
    calledWith: [keyword("download", 1, MISSING, true)],
    when: [...NOT_TO_STDERR, ytOption("quiet", true), ytOption("noprogress", MISSING, false)],
    unless: [ytOption("simulate", true, UNKNOWN), ytOption("skip_download", true, UNKNOWN)],
    cures: [TO_STDERR],
  },
  {
    name: "Google's sign-in flow",
    package: "google-auth-oauthlib",
    apis: members("google_auth_oauthlib.flow.InstalledAppFlow", "from_client_secrets_file from_client_config").map(
      (flow) => `${flow}().run_local_server`,
    ),
    unless: [keyword("authorization_prompt_message", 3, GIVEN), keyword("authorization_prompt_message", 3, null)],
    stoppedBy: CURRENT_STDOUT,
    cures: [
      {
        action: 'Pass authorization_prompt_message="".',
        key: "authorization_prompt_message",
        set: '""',
        effect: "silent",
      },
    ],
  },
  {
    ...MUPDF,
    name: "PyMuPDF, given a damaged file,",
    apis: ["pymupdf", "fitz"].flatMap((name) => members(name, "open Document")),
    when: [keyword("filename", 0, GIVEN)],
    cures: [{ action: SET_MESSAGES, before: ".set_messages(stream=sys.stderr)", effect: "similar" }],
  },
  {
    ...MUPDF,
    name: "PyMuPDF, given damaged bytes,",
    apis: ["pymupdf", "fitz"].flatMap((name) => members(name, "open Document")),
    when: [keyword("stream", 1, GIVEN)],
    unless: [keyword("filename", 0, GIVEN)],
    cures: [{ action: SET_MESSAGES, before: ".set_messages(stream=sys.stderr)", effect: "similar" }],
  },
  {
    name: "Loading pymupdf4llm",
    package: "pymupdf4llm",
    versions: ">=0.1.7,<1.27",
    apis: ["pymupdf4llm"],
    trigger: "import",
    unlessWith: LAYOUT.package,
    stoppedBy: [...CURRENT_STDOUT, LAYOUT.channel],
    switches: [
      { apis: ["pymupdf.no_recommend_layout", "fitz.no_recommend_layout"] },
      ...variable("PYMUPDF_SUGGEST_LAYOUT_ANALYZER"),
    ],
    cures: [{ action: "Call pymupdf.no_recommend_layout() first.", effect: "silent" }],
  },
  {
    name: "crawl4ai's log",
    package: "crawl4ai",
    versions: "<0.8.7",
    apis: ["crawl4ai.AsyncWebCrawler", "crawl4ai.async_webcrawler.AsyncWebCrawler"],
    when: [within(keyword("config", 1, MISSING, true), "verbose"), keyword("logger", undefined, MISSING)],
    stoppedBy: CURRENT_STDOUT,
    cures: [{ action: "Upgrade it to 0.8.7, which logs to stderr.", effect: "same" }],
  },
  {
    name: "crawl4ai's log, which each run turns on again,",
    package: "crawl4ai",
    versions: "<0.8.7",
    apis: members("crawl4ai.AsyncWebCrawler()", "arun arun_many"),
    calledWith: [within(keyword("config", 1, MISSING, true), "verbose")],
    // With any other maker, that is reported, or the log is the project's own.
    when: [within(keyword("config", 1, false), "verbose"), keyword("logger", undefined, MISSING)],
    stoppedBy: CURRENT_STDOUT,
    cures: [{ action: "Upgrade it to 0.8.7, which logs to stderr.", effect: "same" }],
  },
  {
    name: "ReadabiliPy, which runs npm install the first time,",
    package: "readabilipy",
    versions: "==0.3.0",
    apis: ["readabilipy", "readabilipy.simple_json"].map((module) => `${module}.simple_json_from_html_string`),
    when: [keyword("use_readability", 3, true)],
    stoppedBy: DESCRIPTOR,
    switches: variable("npm_config_loglevel"),
    cures: [{ action: 'Set os.environ["npm_config_loglevel"] to "silent" first.', effect: "silent" }],
  },
  {
    name: "LiteLLM, when a call fails,",
    package: "litellm",
    apis: members("litellm", "completion acompletion embedding aembedding"),
    stoppedBy: CURRENT_STDOUT,
    switches: [{ apis: ["litellm.suppress_debug_info"], unless: [argument(0, false)] }],
    cures: [
      {
        action: "Set litellm.suppress_debug_info = True first.",
        before: ".suppress_debug_info = True",
        effect: "silent",
      },
    ],
  },
];

/** Calls that give a logger a handler on stdout without naming the stream. */
export const LOGGERS: readonly PythonLeak[] = [
  {
    name: "The log handler of structlog's recreate_defaults",
    package: "structlog",
    apis: ["structlog.stdlib.recreate_defaults"],
    unless: [keyword("log_level", undefined, null)],
    stoppedBy: CURRENT_STDOUT,
    cures: [
      { action: "Pass log_level=None, and call logging.basicConfig.", key: "log_level", set: "None", effect: "silent" },
    ],
  },
  {
    name: "SQLAlchemy's echo",
    package: "sqlalchemy",
    apis: ["sqlalchemy.create_engine", "sqlalchemy.engine.create_engine", "sqlalchemy.ext.asyncio.create_async_engine"],
    when: [keyword("echo", undefined, true, "debug")],
    stoppedBy: CURRENT_STDOUT,
    cures: [
      {
        action: 'Pass echo=False, and set the level of the logger "sqlalchemy.engine".',
        set: "False",
        effect: "silent",
      },
    ],
  },
];

export const LEAKS: readonly PythonLeak[] = [...NOISY_PACKAGES, ...LOGGERS];

const SWITCHES = [...new Set(LEAKS.flatMap(({ switches = [] }) => switches))];

/** The analysis follows a switch as it does a redirect, by a name. */
export function channelOf(toggle: Switch): string {
  return `switch ${SWITCHES.indexOf(toggle)}`;
}

export const SWITCH_ASSIGNMENTS: readonly Assignment[] = SWITCHES.map((toggle) => ({
  ...toggle,
  api: exactly(...toggle.apis),
  channels: () => [channelOf(toggle)],
  isSwitch: true,
}));

export const LEAK_CALLS: readonly Behaviour[] = [
  ...SWITCHES.map((toggle) => ({
    ...toggle,
    api: exactly(...toggle.apis),
    redirects: { channels: [channelOf(toggle)] },
  })),
  // Only values show where a console from elsewhere prints.
  ...RICH_DISPLAYS.map(({ apis, unless }) => ({
    api: exactly(...apis),
    when: [keyword("console", undefined, /^rich\.(?:Stdout|Global)Console\(\)$/)],
    unless,
    writes: { stoppedBy: CONSOLE_PRINT },
  })),
];

/** Text that any file which uses one of the records holds. */
export function hintOf(leaks: readonly PythonLeak[]): RegExp {
  const modules = new Set(leaks.flatMap(({ apis }) => apis.map((api) => api.split(".")[0])));
  return new RegExp(String.raw`(?:${[...modules].join("|")})\b`);
}
