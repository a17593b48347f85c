import { CHANNELS } from "../../catalog/python.js";
import * as writers from "../../catalog/python-writers.js";
import { safe } from "../../writes/write.js";
import { asPossibleReply, type Located, payloadOf, withoutAutofix } from "../tree-sitter/findings.js";
import { entryOf, type Node } from "../tree-sitter/nodes.js";
import { replace } from "./edits.js";
import { withStderr } from "./stderr.js";
import { type Aim, aimOfCall, aimOfStream, CURRENT_STDOUT, DESCRIPTOR, printerMadeBy } from "./streams.js";
import { argumentOf, argumentsOf, calleeOf, isOff, lastName, literalsOf, mayHide, positionalsOf } from "./syntax.js";
import type { Values } from "./values.js";

const BUILTIN_PRINT = [...CURRENT_STDOUT, CHANNELS.print];
const RICH_CONSOLE = writers.PRINTER_CLASSES["rich.console.Console"];

/** The calls that print. */
export function findWrites(values: Values, calls: readonly Node[], isServerFile: boolean): Located[] {
  const writes = calls.flatMap((call) => writeOf(values, call, isServerFile) ?? handedPrint(values, call) ?? []);
  return /\bsys\.stdin\b(?!\.(?:isatty|reconfigure))/.test(values.tree.text) ? writes.map(asPossibleReply) : writes;
}

function writeOf(values: Values, call: Node, isServerFile: boolean): Located | undefined {
  const callee = calleeOf(call);
  const partial = partialOf(values, callee);
  const api = values.apiOf(partial ? positionalsOf(partial)[0] : callee) ?? "";
  const receiver = callee.get("object");
  const method = lastName(callee) ?? "";
  const [first, second] = positionalsOf(call);
  const write = (aim: Aim | undefined, written = first): Located | undefined =>
    aim && {
      ...aim,
      range: callee.range,
      fact: `${/^[\w.]{1,60}$/.test(callee.text) ? callee.text : method} writes to stdout`,
      payload: payloadOf(literalsOf(written)),
    };

  const printer = entryOf(writers.PRINTERS, api);
  if (printer) {
    if (mayHide(call, printer) && choosesStderr(values, call)) return undefined;
    const aimed = write(aimOfCall(values, call, printer));
    // The arguments that a partial holds come first, and may include the stream.
    const isUnsure = partial && (mayHide(partial, printer) || (printer.position && positionalsOf(partial).length > 1));
    const found = aimed && isUnsure ? { ...aimed, remedies: [] } : aimed;
    const isPatchable = found && api === "builtins.print" && !argumentOf(call, printer);
    return isPatchable ? { ...found, stoppedBy: BUILTIN_PRINT } : found;
  }
  if (first && writers.FIXED_PRINTER.test(api) && !argumentOf(call, { keyword: "console" }))
    return write({ stoppedBy: CURRENT_STDOUT, action: "Write to sys.stderr instead.", remedies: [] });
  if (api === "os.write" && first?.text === "1") {
    const remedy = safe("Write to descriptor 2.", replace(first, "2"));
    return write({ stoppedBy: DESCRIPTOR, action: remedy.description, remedies: [remedy] }, second);
  }
  const dumper = entryOf(writers.DUMPERS, api);
  const stream = dumper ? argumentOf(call, dumper) : streamWrittenBy(receiver, method);
  if (stream) return write(aimOfStream(values, stream));
  if (!receiver) return undefined;

  const made = printerMadeBy(values, receiver);
  if (made?.methods.test(method)) {
    const found = { ...(write({ ...made.aim, at: undefined }) as Located), sharedEdit: made.call.range[0] };
    // Other modules may import a console, and print what is meant for stdout with it.
    const isPrivate = made.call === receiver || values.scopes.of(made.call) !== values.scopes.top;
    return isServerFile || isPrivate ? found : withoutAutofix(found);
  }
  return RICH_CONSOLE?.methods.test(method) ? write(aimOfImportedConsole(values, receiver)) : undefined;
}

/** The call in `print = partial(print, flush=True)`. A partial that sets the stream prints elsewhere. */
function partialOf(values: Values, callee: Node): Node | undefined {
  const value = values.settled(callee);
  if (value.type !== "call" || values.apiOf(calleeOf(value)) !== "functools.partial") return undefined;
  const { keyword = "file", flag } = entryOf(writers.PRINTERS, values.apiOf(positionalsOf(value)[0])) ?? {};
  const isAimed = argumentOf(value, { keyword }) ?? (flag && !isOff(argumentOf(value, { keyword: flag.keyword })));
  return isAimed ? undefined : value;
}

/** A wrapper that puts stderr among the options that it passes on. */
function choosesStderr({ scopes }: Values, call: Node): boolean {
  const scope = scopes.of(call);
  return scope !== scopes.top && scope.node.text.includes("stderr");
}

/** `download(url, on_progress=print)`. */
function handedPrint(values: Values, call: Node): Located | undefined {
  const handed = argumentsOf(call)
    .map((argument) => (argument.type === "keyword_argument" ? argument.get("value") : argument))
    .find((argument) => argument?.text === "print" && values.apiOf(argument) === "builtins.print");
  if (!handed || values.apiOf(calleeOf(call)) === "functools.partial") return undefined;
  const action = "Pass a function that prints to sys.stderr.";
  const remedy = withStderr(values, handed, action, (stderr) => [
    replace(handed, `lambda *args, **options: print(*args, **{**options, "file": ${stderr}})`),
  ]);
  const fact = "print is handed on, and writes to stdout";
  return {
    range: handed.range,
    fact,
    action,
    remedies: [{ ...remedy, isSafe: false }],
    stoppedBy: BUILTIN_PRINT,
    payload: "opaque",
  };
}

function streamWrittenBy(receiver: Node | undefined, method: string): Node | undefined {
  if (method !== "write" && method !== "writelines") return undefined;
  return receiver?.type === "attribute" && lastName(receiver) === "buffer" ? receiver.get("object") : receiver;
}

/** The module that makes the console tells the engine if it is not on stdout. */
function aimOfImportedConsole(values: Values, receiver: Node): Aim | undefined {
  const definition = values.definitionOf(receiver);
  const name = definition?.kind === "import" ? (definition.path[0] ?? "") : "";
  if (!writers.CONSOLE_NAME.test(name)) return undefined;
  const stoppedBy = [...CURRENT_STDOUT, CHANNELS.console(name)];
  return { stoppedBy, action: "Use a Console(stderr=True).", remedies: [] };
}
