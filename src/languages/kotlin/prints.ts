/** Finds the writes that do not name `System.out`: `println`, `print` and clikt's `echo`. */
import { SYSTEM_OUT } from "../../catalog/jvm/runtime.js";
import { INLINE } from "../../catalog/kotlin/library.js";
import { ECHO, PRINT, PRINTER, WITHOUT_JVM } from "../../catalog/kotlin/runtime.js";
import { insert } from "../../findings/edits.js";
import type { Edit } from "../../findings/finding.js";
import { payloadOf } from "../../findings/located.js";
import { entryOf, type Node } from "../../tree-sitter/nodes.js";
import { replacesStderr, stderrAt } from "../jvm/finders/remedies.js";
import type { Write } from "../jvm/finders/writes.js";
import type { KotlinFile } from "./file.js";
import * as syntax from "./syntax.js";
import { type Invocation, invocationOf, literalsOf, nameOf } from "./syntax.js";

export function findPrints(file: KotlinFile, path: string): Write[] {
  const hasSystem = !WITHOUT_JVM.test(path.replaceAll("\\", "/"));
  return file.tree.nodes.flatMap((node) => {
    const isReference = node.type === "callable_reference" && node.children.length === 1;
    if (node.type !== "call_expression" && !isReference) return [];
    const call = isReference ? undefined : invocationOf(node);
    if (file.usesClikt && call?.name === ECHO && !call.receiver) return ofEcho(file, call);
    const isPlain = !call?.receiver || call.receiver.text === "kotlin.io";
    return isPlain && PRINT.test(nameOf(node)) ? ofPrint(file, node, call, hasSystem) : [];
  });
}

/** Without a call, the node is a reference: `::println`. */
function ofPrint(file: KotlinFile, node: Node, call: Invocation | undefined, hasSystem: boolean): Write | [] {
  const [name, label] = [nameOf(node), call?.callee ?? node];
  const receivers = call?.receiver ? [] : receiversAt(file, node);
  if (!call?.receiver && (isTaken(file, name, node) || receivers.some((each) => PRINTER.test(each ?? "")))) return [];

  const [argument] = call?.args ?? [];
  const stderr = hasSystem ? stderrAt(file, node) : undefined;
  const edits = [{ range: label.range, text: `${stderr}${call ? "." : "::"}${name}` }];
  // A method of Java's takes no named argument, and has several overloads for `null`.
  const canMove = stderr !== undefined && argument?.name === undefined && argument?.value.text !== "null";
  const action = hasSystem
    ? `Use System.err.${name}.`
    : "Write to stderr through a function that each platform supplies.";
  return writeOf(
    node,
    label,
    call,
    action,
    canMove ? edits : [],
    !receivers.includes(undefined) && !replacesStderr(file),
  );
}

function ofEcho(file: KotlinFile, call: Invocation): Write | [] {
  const { node, callee, args } = call;
  const choice = args.find(({ name }) => name === "err") ?? (args[2]?.name === undefined ? args[2] : undefined);
  if (isTaken(file, ECHO, node) || (choice && choice.value.text !== "false")) return [];
  const last = args.at(-1)?.value;
  const edit = choice
    ? { range: choice.value.range, text: "true" }
    : last
      ? insert(last.range[1], ", err = true")
      : insert(node.range[1] - 1, '"", err = true');
  return writeOf(node, callee, call, "Pass err = true.", call.lambda ? [] : [edit], !replacesStderr(file));
}

function writeOf(
  node: Node,
  label: Node,
  call: Invocation | undefined,
  action: string,
  edits: Edit[],
  isSafe: boolean,
): Write {
  const finding = {
    range: label.range,
    fact: `${nameOf(node)} writes to stdout`,
    action,
    stoppedBy: [SYSTEM_OUT],
    payload: payloadOf(literalsOf(call?.args[0]?.value)),
    remedies: edits.length > 0 ? [{ description: action, edits, isSafe }] : [],
  };
  return { call: node, origin: label, finding };
}

/** The lowering sees to a function that another file declares. */
function isTaken(file: KotlinFile, name: string, at: Node): boolean {
  const imported = file.imports.named(name);
  return (
    file.declarationsOf(name, at).some(mayBeCalled) ||
    (imported !== undefined && !imported.module.startsWith("kotlin."))
  );
}

function mayBeCalled(declaration: Node): boolean {
  return syntax.kindOf(declaration) !== "extension" && !/^(?:Boolean|String)$/.test(nameOf(syntax.typeOf(declaration)));
}

/** What `this` may be at a node, by the names of their types or variables. One that the file does not show has none. */
function receiversAt(file: KotlinFile, node: Node): (string | undefined)[] {
  return file.scopesAround(node).flatMap((scope) => {
    if (syntax.CLASS.test(scope.type))
      return syntax.basesOf(scope).flatMap((base) => /^Print\w+/.exec(nameOf(syntax.typeOfBase(base)))?.[0] ?? []);
    if (scope.type !== "lambda_literal") return describedType(syntax.receiverOf(scope)) ?? [];
    const call = syntax.callAround(scope);
    const subject = entryOf(INLINE, call?.name)?.subject === "this" && (call?.receiver ?? call?.args.at(-2)?.value);
    return subject ? [described(file, subject)] : [];
  });
}

function described(file: KotlinFile, subject: Node): string | undefined {
  const variable = file.variableOf(subject);
  let value = variable?.values[0] ?? subject;
  while (entryOf(INLINE, nameOf(value))?.gives === "subject" && file.callOf(value)?.receiver)
    value = file.callOf(value)?.receiver as Node;
  if (variable?.type) return describedType(variable.type);
  if (/^\p{Lu}/u.test(nameOf(value))) return describedType(value);
  return [nameOf(subject), nameOf(value)].find((name) => PRINTER.test(name));
}

/** Of the types that are named like a writer, only these have a `println`. */
function describedType(type: Node | undefined): string | undefined {
  return type && (/^(?:Print(?:Writer|Stream)|Terminal)$/.exec(nameOf(type))?.[0] ?? "");
}
