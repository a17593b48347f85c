/** What a path, relative to the root and with `/`, says about a file. */

export const TEST_PATH =
  /(?:^|\/)(?:tests?|__tests?__|__mocks__|__fixtures__|specs?|e2e|fixtures?|test[-_]?(?:utils|helpers|data)|(?:integration|unit|e2e)[-_]test(?:s|ing)?)\/|[._-](?:test|spec|bench)\.\w+$|\.(?:test|spec)\.\w+\.\w+$|(?:^|\/)test(?:[-_][^/]*)?\.\w+$/i;

export const SCRIPT_PATH =
  /(?:^|\/)(?:scripts?|examples?|demos?|samples?|bench(?:marks?)?|evals?|docs?|\.\w+)\/|(?:^|\/)(?:[\w.-]+\.config|gulpfile|\.\w+rc)\.\w+$/i;

/** Folders that usually hold compiled output, and the one that then holds the source. */
export const BUILD_FOLDER = /^(?:dist|build|lib|out|bin)$/;
export const BUILD_FORMAT_FOLDER = /^(?:esm|cjs|mjs|src)$/;
export const SOURCE_FOLDER = "src";

export const SCRIPT_EXTENSIONS = /\.(?:[cm]?[jt]s|[jt]sx)$/i;
