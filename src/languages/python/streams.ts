import { CHANNELS } from "../../catalog/python.js";
import { type Printer, PRINTER_CLASSES } from "../../catalog/python-writers.js";
import { type Remedy, safe } from "../../writes/write.js";
import type { Located } from "../tree-sitter/findings.js";
import { contains, entryOf, type Node, unwrap } from "../tree-sitter/nodes.js";
import { addArgument, replace, withStderr } from "./edits.js";
import { argumentOf, calleeOf, isOff, mayHide } from "./syntax.js";
import type { Values } from "./values.js";

const STDOUT = /^sys\.(?:stdout|__stdout__)$/;
const MAX_ALIASES = 3;
const MAX_ASSIGNMENTS = 8;

/** What stops a write to descriptor 1, and one to whatever `sys.stdout` is at the time. */
export const DESCRIPTOR = [CHANNELS.descriptor, CHANNELS.serving];
export const CURRENT_STDOUT = [CHANNELS.stream, ...DESCRIPTOR];

/** How something comes to write to stdout, and the way to aim it at stderr. */
export type Aim = Pick<Located, "at" | "stoppedBy" | "captured" | "remedies" | "action">;

/** The aim of an expression that may be stdout. */
export function aimOfStream(values: Values, stream: Node): Aim | undefined {
  const choices = choicesOf(values, stream, 0);
  const origin = choices.find((choice) => STDOUT.test(values.apiOf(choice) ?? ""));
  if (!origin) return undefined;

  const isInline = contains(stream, origin);
  const replaced = isInline || choices.length > 1 ? origin : stream;
  const remedy = withStderr(values, replaced, "Use sys.stderr.", (stderr) => [replace(replaced, stderr)]);
  // Others may use the variable, the transport among them.
  if (!isInline && replaced === origin) remedy.isSafe = false;

  const isCurrent = values.apiOf(origin) === "sys.stdout";
  const isAlias = !isInline && isCurrent && origin.type === "attribute";
  return {
    // A guard around the place where stdout is chosen counts.
    at: (values.scopes.of(origin) === values.scopes.of(stream) && choices.length > 1 ? origin : stream).range[0],
    stoppedBy: isCurrent && !isAlias ? CURRENT_STDOUT : DESCRIPTOR,
    captured: isAlias ? { at: origin.range[0], stoppedBy: CURRENT_STDOUT } : undefined,
    action: remedy.description,
    remedies: [remedy],
  };
}

/** The aim of a call whose stream defaults to stdout. */
export function aimOfCall(values: Values, call: Node, printer: Printer): Aim | undefined {
  const stream = argumentOf(call, printer);
  if (stream && stream.type !== "none") return aimOfStream(values, stream);
  const flag = printer.flag === undefined ? undefined : argumentOf(call, { keyword: printer.flag });
  if (!isOff(flag)) return undefined;

  const action = `Pass ${printer.flag ? `${printer.flag}=True` : `${printer.keyword}=sys.stderr`}.`;
  const set = (given: Node | undefined, keyword: string, value: string): Remedy["edits"] =>
    given ? [replace(given, value)] : addArgument(values, call, `${keyword}=${value}`);
  const remedy = printer.flag
    ? safe(action, ...set(flag, printer.flag, "True"))
    : withStderr(values, call, action, (stderr) => set(stream, printer.keyword, stderr));
  // A second value for the keyword would raise.
  return { stoppedBy: CURRENT_STDOUT, action, remedies: !stream && mayHide(call, printer) ? [] : [remedy] };
}

/** For an expression that is a rich `Console` or its like on stdout: the call that made it, and that call's aim. */
export function printerMadeBy(values: Values, expression: Node): { call: Node; aim: Aim; methods: RegExp } | undefined {
  const call = values.settled(expression);
  const printer = call.type === "call" ? entryOf(PRINTER_CLASSES, values.apiOf(calleeOf(call))) : undefined;
  const aim = printer && !mayHide(call, printer) ? aimOfCall(values, call, printer) : undefined;
  return printer && aim && { call, aim, methods: printer.methods };
}

/** The expressions that give a value: the arms of a conditional, and what is assigned to a variable. */
function choicesOf(values: Values, expression: Node, aliases: number): Node[] {
  const node = unwrap(expression);
  const { type, children } = node;
  if (type === "conditional_expression" || type === "boolean_operator")
    return [children[0], children.at(-1)].flatMap((arm) => (arm ? choicesOf(values, arm, aliases) : []));
  const definitions = aliases < MAX_ALIASES ? values.scopes.definitionsOf(node) : undefined;
  if (!definitions || definitions.length > MAX_ASSIGNMENTS || definitions[0]?.kind === "import") return [node];
  return definitions.flatMap((definition) =>
    definition.kind === "value" ? choicesOf(values, definition.value, aliases + 1) : [definition.node],
  );
}
