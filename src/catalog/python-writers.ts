/** Python functions that write to stdout unless told otherwise. */

/** Where a call takes its stream. */
export interface Parameter {
  keyword: string;
  position?: number;
}

export interface Printer extends Parameter {
  /** A flag that picks stderr, where the library has one. */
  flag?: string;
}

const ECHO: Printer = { keyword: "file", position: 1, flag: "err" };

export const PRINTERS: Readonly<Record<string, Printer>> = {
  "builtins.print": { keyword: "file" },
  "pprint.pprint": { keyword: "stream", position: 1 },
  "pprint.pp": { keyword: "stream", position: 1 },
  "rich.print": { keyword: "file" },
  "click.echo": ECHO,
  "click.secho": ECHO,
  "typer.echo": ECHO,
  "typer.secho": ECHO,
  "tqdm.tqdm.write": { keyword: "file", position: 1 },
  "tqdm.auto.tqdm.write": { keyword: "file", position: 1 },
};

/** These take no stream. `input` writes its prompt. */
export const FIXED_PRINTER = /^(?:builtins\.input|rich\.(?:print_json|inspect|pretty\.pprint))$/;

/** Objects that print, with the methods that do it. */
export const PRINTER_CLASSES: Readonly<Record<string, Printer & { methods: RegExp }>> = {
  "rich.console.Console": {
    keyword: "file",
    flag: "stderr",
    methods: /^(?:print|log|out|rule|line|print_json|print_exception)$/,
  },
  "pprint.PrettyPrinter": { keyword: "stream", position: 3, methods: /^pprint$/ },
};
export const CONSOLE_NAME = /(?:^|_)console$/i;

/** These write only where they are told to. */
export const DUMPERS: Readonly<Record<string, Parameter>> = {
  "json.dump": { keyword: "fp", position: 1 },
  "yaml.dump": { keyword: "stream", position: 1 },
  "yaml.safe_dump": { keyword: "stream", position: 1 },
  "traceback.print_exc": { keyword: "file", position: 1 },
  "traceback.print_exception": { keyword: "file" },
  "traceback.print_stack": { keyword: "file", position: 2 },
  "traceback.print_tb": { keyword: "file", position: 2 },
  "tqdm.tqdm": { keyword: "file" },
};

export const SPAWNER =
  /^(?:subprocess\.(?:run|call|check_call|Popen)|asyncio\.(?:subprocess\.)?create_subprocess_(?:exec|shell))$/;
/** Programs that may be the real server, started by a launcher. */
export const RUNTIME = /^(?:\S*[\\/])?(?:python[\d.]*|uvx?|pipx|poetry|node|npx|java|docker|(?:fast)?mcp)\b/;

/** Loggers' sinks, whose default is stderr. */
export const SINKS: readonly (readonly [RegExp, Parameter])[] = [
  [/\.(?:StreamHandler|setStream)$/, { keyword: "stream", position: 0 }],
  [/^(?:logging\.basicConfig|coloredlogs\.install)$/, { keyword: "stream" }],
  [/^loguru\.logger\.add$|(?:^|\.)logger\.add$/, { keyword: "sink", position: 0 }],
];
/** Keys of `dictConfig` and of loguru's `configure`. */
export const SINK_KEY = /^(?:stream|sink)$/;
export const STDOUT_URL = "ext://sys.stdout";

export const RICH_HANDLER = "rich.logging.RichHandler";
export const STRUCTLOG_CONFIGURE = /^structlog\.configure(?:_once)?$/;
export const STRUCTLOG_LOGGER = /^structlog\.(?:stdlib\.)?get_?[lL]ogger$/;
export const STRUCTLOG_FACTORY = /^structlog\.(?:Print|Write|Bytes)Logger(?:Factory)?$/;
