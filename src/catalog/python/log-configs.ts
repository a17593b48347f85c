/** The files that Python's `logging` can be set up from. */

/** The functions that load one, each with the names that it can have. `takesData` is given what the program has parsed. */
export const LOG_CONFIG_LOADERS: Readonly<Record<string, { file: RegExp; takesData?: boolean }>> = {
  "logging.config.fileConfig": { file: /\.(?:ini|conf|cfg)$/i },
  "logging.config.dictConfig": { file: /\.(?:ya?ml|json|toml)$/i, takesData: true },
};
export const LOADER_HINT = /\b(?:file|dict)Config\b/;
export const READS_DATA_FILE = /\b(?:(?:safe|full)_)?loads?\(/;

/** These are linted themselves. Other plugins claim the other formats, which are reported where they are loaded. */
export const LINTED_LOG_CONFIGS = "**/*[lL][oO][gG]*.{ini,conf,cfg}";

/** A string that names a config of logging. */
export const NAMES_LOG_CONFIG = /log[\w.-]{0,40}\.(?:ini|conf|cfg|ya?ml|json|toml)["']/i;
/** Files that can choose one for a server, through a setting or the environment. */
export const CHOOSING_FILE = /\.(?:py|sh)$|^\.env$|Dockerfile|Containerfile|mcp.*\.jsonc?$/i;

export const STDOUT_STREAM = /\bsys\.(?:stdout|__stdout__)\b/;
export const RICH_HANDLER_CLASS = /\bRichHandler\b/;
/** The loggers of HTTP servers, which are idle on stdio. */
export const HTTP_LOGGER = /^(?:uvicorn|gunicorn|hypercorn|werkzeug|aiohttp\.access)\b/;
