import { CURRENT_STDOUT, DESCRIPTOR } from "../../catalog/python/redirects.js";
import { type Printer, PRINTER_CLASSES, QUIET, STDOUT } from "../../catalog/python/writers.js";
import type { Remedy } from "../../findings/finding.js";
import type { Located } from "../../findings/located.js";
import { contains, entryOf, type Node, unwrap } from "../../tree-sitter/nodes.js";
import { addArgument, replace } from "./edits.js";
import { toStderr, withCurrentStderr, withStderr } from "./stderr.js";
import { argumentOf, calleeOf, isCertain, isOff, mayHide, rootOf } from "./syntax.js";
import type { Values } from "./values.js";

const CONSTANT_OR_PRIVATE = /^_|^[A-Z\d_]+$/;
const MAX_ALIASES = 3;
const MAX_ASSIGNMENTS = 8;

/** How something comes to write to stdout, and the way to aim it at stderr. */
export type Aim = Pick<Located, "at" | "basis" | "stoppedBy" | "captured" | "writesLater" | "remedies" | "action">;

/** The aim of an expression that may be stdout. */
export function aimOfStream(values: Values, stream: Node): Aim | undefined {
  const choices = choicesOf(values, stream, 0);
  const origin = choices.find((choice) => STDOUT.test(values.apiOf(choice) ?? ""));
  if (!origin) return undefined;

  const isInline = contains(stream, origin);
  const isFixed = choices.length === 1 && !maySetElsewhere(values, unwrap(stream), 0);
  const remedy = toStderr(values, isInline || !isFixed ? origin : unwrap(stream));
  // Others may use the variable, the transport among them.
  remedy.isSafe &&= isInline || isFixed;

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
  const { flag } = printer;
  if (flag && !isOff(argumentOf(call, flag))) return undefined;

  const parameter = flag ?? printer;
  const given = argumentOf(call, parameter);
  const set = (value: string): Remedy["edits"] =>
    given ? [replace(given, value)] : addArgument(values, call, `${parameter.keyword}=${value}`);
  const remedy = flag
    ? withCurrentStderr(values, `Pass ${flag.keyword}=True.`, set("True"))
    : withStderr(values, call, `Pass ${printer.keyword}=sys.stderr.`, set);
  remedy.isSafe &&= !hasStandIn(values, calleeOf(call));
  // A second value for the parameter would raise.
  return {
    stoppedBy: CURRENT_STDOUT,
    action: remedy.description,
    remedies: isCertain(call, parameter) ? [remedy] : [],
  };
}

/**
 * The aim of a call that leaves its stream or its flag to values that the file does not show:
 *
 *     def run(*words, **options): subprocess.run(words, **options)
 */
export function aimByValues(values: Values, call: Node, printer: Printer, action: string): Aim | undefined {
  const [stream, flag] = [argumentOf(call, printer), printer.flag && argumentOf(call, printer.flag)];
  const isOpen = (given: Node | undefined): boolean =>
    !given || (given.type !== "true" && values.apiOf(given) === undefined);
  return isOpen(stream) && isOpen(flag) ? byValues(call, action) : undefined;
}

/** The analysis is asked at the closing bracket, which belongs to no call inside this one. */
export function byValues(call: Node, action: string): Aim {
  return { basis: "values", at: call.range[1] - 1, action, remedies: [] };
}

/** Whether the name may also be a fallback of the file's own, which need not take the library's parameters. */
function hasStandIn(values: Values, callee: Node): boolean {
  const definitions = values.scopes.definitionsOf(rootOf(callee)) ?? [];
  const real = definitions.filter((item) => item.kind !== "value" || item.value.type !== "none");
  return real.length > 1 && real.some(({ kind }) => kind !== "import");
}

/** Whether code that the file does not show can set the alias: a field, or a module's public variable in a function. */
function maySetElsewhere(values: Values, alias: Node, aliases: number): boolean {
  const { scopes } = values;
  const [definition] = scopes.definitionsOf(alias) ?? [];
  if (definition?.kind !== "value") return false;
  const isGlobal = scopes.holderOf(alias.text, alias) === scopes.top && scopes.of(alias) !== scopes.top;
  if (alias.type === "attribute" || (isGlobal && !CONSTANT_OR_PRIVATE.test(alias.text))) return true;
  return aliases >= MAX_ALIASES || maySetElsewhere(values, unwrap(definition.value), aliases + 1);
}

/** For an expression that is a rich `Console` or its like on stdout: the call that made it, and that call's aim. */
export function printerMadeBy(values: Values, expression: Node): { call: Node; aim: Aim; methods: RegExp } | undefined {
  const call = values.settled(expression);
  const printer = call.type === "call" ? entryOf(PRINTER_CLASSES, values.apiOf(calleeOf(call))) : undefined;
  const aim =
    printer && !mayHide(call, printer) && argumentOf(call, QUIET)?.type !== "true"
      ? aimOfCall(values, call, printer)
      : undefined;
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
