/** The calls that write to stdout for some values of their arguments, as records for the analysis. */
import type { Behaviour } from "../behaviour.js";
import { GIVEN, keyword, type Match, MISSING, STDOUT, type Test, UNKNOWN } from "../leak.js";
import { exactly } from "../patterns.js";
import {
  CONSOLE_PRINT,
  CURRENT_STDOUT,
  DESCRIPTOR,
  GLOBAL_CONSOLE,
  GLOBAL_CONSOLE_PRINT,
  STDOUT_CONSOLE,
} from "./redirects.js";
import {
  CAPTURE,
  DUMPERS,
  type Parameter,
  PRINTERS,
  QUIET,
  RICH_CONSOLE,
  SINKS,
  SPAWNERS,
  STRUCTLOG_LOGGER,
} from "./writers.js";

const given = ({ keyword: name, position }: Parameter, ...matches: Match[]): Test =>
  keyword(name, position, ...matches);

/** The call writes to the stream that it is given. */
function writingTo(api: RegExp, stream: Parameter): Behaviour {
  const to = given(stream, STDOUT);
  return { api, when: [to], writes: { stoppedBy: DESCRIPTOR, to } };
}

/** The call surely has no stream, and its flag for another place is surely off. */
function byDefault(stream: Parameter, flag: Parameter | undefined): Pick<Behaviour, "when" | "unless"> {
  return {
    when: flag ? [given(flag, MISSING, false)] : [],
    unless: [given(stream, GIVEN), ...(flag ? [given(flag, true, UNKNOWN)] : [])],
  };
}

export const OUTPUTS: readonly Behaviour[] = [
  { api: /^sys\.(?:stdout|__stdout__)(?:\.buffer)?\.write(?:lines)?$/, writes: { stoppedBy: DESCRIPTOR, isRaw: true } },
  ...Object.entries(PRINTERS).flatMap(([path, printer]): Behaviour[] => [
    writingTo(exactly(path), printer),
    {
      api: exactly(path),
      ...byDefault(printer, printer.flag),
      writes: { stoppedBy: printer.stoppedBy ?? CURRENT_STDOUT },
    },
  ]),
  ...Object.entries(DUMPERS).map(([path, stream]) => writingTo(exactly(path), stream)),
  ...SINKS.map(([api, stream]) => writingTo(api, stream)),
  ...SPAWNERS.flatMap(({ api, position }): Behaviour[] => [
    writingTo(api, { keyword: "stdout", position }),
    { api, ...byDefault({ keyword: "stdout", position }, CAPTURE), writes: { stoppedBy: DESCRIPTOR } },
  ]),

  { api: STRUCTLOG_LOGGER, gives: "structlog.Logger", isTraced: true },
  { api: /^structlog\.Logger\.(?:bind|new|unbind|try_unbind)$/, builtin: "receiver" },
  { api: /^structlog\.Logger\.(?!is_?[eE]nabled|get)/, writes: { stoppedBy: CURRENT_STDOUT } },

  { api: /^rich\.console\.Console$/, when: [given(QUIET, true)], gives: "rich.console.Console()" },
  { api: /^rich\.console\.Console$/, ...byDefault(RICH_CONSOLE, RICH_CONSOLE.flag), gives: STDOUT_CONSOLE },
  { api: /^rich\.console\.Console$/, when: [given(RICH_CONSOLE, STDOUT)], gives: STDOUT_CONSOLE },
  { api: /^rich\.get_console$/, gives: GLOBAL_CONSOLE },
  {
    api: new RegExp(String.raw`^rich\.StdoutConsole\(\)\.${RICH_CONSOLE.methods.source.slice(1)}`),
    writes: { stoppedBy: CONSOLE_PRINT },
  },
  {
    api: new RegExp(String.raw`^rich\.GlobalConsole\(\)\.${RICH_CONSOLE.methods.source.slice(1)}`),
    writes: { stoppedBy: GLOBAL_CONSOLE_PRINT },
  },
];
