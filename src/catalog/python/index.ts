/** What the analysis knows of Python's runtime and libraries. An API is its dotted path, with `()` for a call. */
import type { Catalog } from "../behaviour.js";
import { BUILTINS, CALLBACKS, DRIVEN, EXITS } from "./builtins.js";
import { CLICK_SYNONYMS, COMMAND_LINES } from "./command-lines.js";
import { LAYOUT, LEAK_CALLS, SWITCH_ASSIGNMENTS } from "./leaks.js";
import { BUILTIN_NAMES } from "./library.js";
import { OUTPUTS } from "./outputs.js";
import { ASSIGNMENTS, REDIRECTS } from "./redirects.js";
import { SERVER_SYNONYMS, SERVERS, START_HINT } from "./servers.js";

/** The forms of a stream that write to the same descriptor. */
const LAYERS = String.raw`(?:\.(?:buffer|raw|write|detach\(\)|fileno\(\)))*$`;

export const PYTHON: Catalog = {
  behaviours: [
    ...SERVERS,
    ...EXITS,
    ...REDIRECTS,
    ...OUTPUTS,
    ...LEAK_CALLS,
    ...BUILTINS,
    ...COMMAND_LINES,
    ...CALLBACKS,
  ],
  assignments: [...ASSIGNMENTS, ...SWITCH_ASSIGNMENTS],
  driven: DRIVEN,
  components: [],
  globalOf: (name) => (BUILTIN_NAMES.test(name) ? `builtins.${name}` : undefined),
  // `../a` is `..a` again, and a member of `.` is `.a`.
  moduleOf: (specifier) => specifier.replace(/^\.(?=\/|$)|\.(?=\.(?:\/|$))|(?<=\.)\/(?=\.)/g, "").replaceAll("/", "."),
  environment: "os.environ",
  synonyms: new Map([...SERVER_SYNONYMS, ...CLICK_SYNONYMS]),
  redirectingModules: new Map([[LAYOUT.specifier, [LAYOUT.channel]]]),
  startHint: START_HINT,
  paths: {
    environment: /^os\.environ$/,
    argv: /^sys\.argv$/,
    stdout: new RegExp(String.raw`^sys\.(?:stdout|__stdout__)${LAYERS}|^builtins\.print$`),
    stderr: new RegExp(String.raw`^sys\.(?:stderr|__stderr__)${LAYERS}`),
    stdin: /^sys\.(?:stdin|__stdin__)(?:\.buffer)?(?:\.read\w*)?$/,
    // stderr is often the user's terminal while stdin and stdout are pipes.
    terminal: /^sys\._*std(?:in|out)_*\.isatty$/,
    json: /^(?:or|u)?json(?:\.dumps|…)\(\)$/,
  },
};
