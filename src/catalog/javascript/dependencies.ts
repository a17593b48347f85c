/** Which installed packages are read. */
import { FRAMEWORKS } from "./frameworks.js";
import { LEAKS } from "./leaks.js";
import { SPAWNERS } from "./children.js";

/** These write the protocol's own messages, or only to stderr, whoever imports them. */
export const UNREAD_PACKAGE = new RegExp(
  `^(?:@modelcontextprotocol/.*|debug|${FRAMEWORKS.flatMap(({ packages }) => packages).join("|")})$`,
);

/** They print only for `--help` and its kin, which are other modes. */
const COMMAND_LINES =
  "commander @commander-js/extra-typings cac sade yargs citty cleye @stricli/core cmd-ts gunshi @oclif/core clipanion meow";

/** Where the project imports one of these, the catalog's records say what it does. */
export const KNOWN_PACKAGES: ReadonlySet<string | undefined> = new Set([
  ...LEAKS.map((leak) => leak.package),
  ...SPAWNERS.flatMap(({ apis }) => apis.map((api) => api.split(".")[0])),
  ...COMMAND_LINES.split(" "),
]);

/** Text that any file which writes to stdout holds. */
export const PRINT_WORD = /\bconsole\b(?!\.(?:error|warn)\b)|\bstdout\b|["'`]inherit["'`]/;

/** What the runtime lacks, though packages ask for it to tell where they run. */
export const ABSENT_API = /^process\.(?:browser|type|__nwjs|versions\.(?:electron|nw|bun|deno))$|^(?:Deno|Bun)$/;

const HELPER_NAMES = {
  assign: "__assign _extends __spreadValues __spreadProps _objectSpread",
  async: "__awaiter __async",
  class: "_createClass _create_class",
  export: "__export _export",
  "export-all": "__exportStar _export_star",
  extend: "__extends _inherits _inheritsLoose",
  field: "__publicField _define_property",
  "get-private": "__classPrivateFieldGet __privateGet",
  import:
    "__importDefault __importStar __toESM _interopRequireDefault _interopRequireWildcard _interop_require_default _interop_require_wildcard",
  "private-method": "__privateMethod",
  same: "__toCommonJS __name __rest __objRest _objectWithoutProperties _assertThisInitialized",
  "set-private": "__classPrivateFieldSet __privateSet __privateAdd",
};

export type Helper = keyof typeof HELPER_NAMES;

/** The functions that TypeScript, esbuild, Babel and SWC put in place of newer syntax, by what each stands for. */
export const HELPERS: ReadonlyMap<string, Helper> = new Map(
  Object.entries(HELPER_NAMES).flatMap(([helper, names]) => names.split(" ").map((name) => [name, helper as Helper])),
);
