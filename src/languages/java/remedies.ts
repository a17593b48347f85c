/** The edit that moves a write from `System.out` to `System.err`, and whether it changes nothing else. */
import { CHAINING_METHOD } from "../../catalog/java/runtime.js";
import type { Edit, Remedy } from "../../findings/finding.js";
import { type Node, unwrap } from "../../tree-sitter/nodes.js";
import { entanglementsOf } from "./entanglements.js";
import type { Variable } from "./scopes.js";
import type { Stdout } from "./streams.js";
import { annotationsOf, argumentsOf, hasModifier, nameOf } from "./syntax.js";
import type { JavaFile } from "./file.js";

/** Where an expression's value is thrown away, or nearly always is. */
const DISCARDING = /^(?:expression_statement|lambda_expression)$/;

export function remedyOf(file: JavaFile, stream: Node, stdout: Stdout): Omit<Remedy, "description"> | undefined {
  const { origin, isDescriptor, keepers, isWrapped, isOneOfMany } = stdout;
  // A plain alias can be left for whoever else holds it. A writer or a choice changes for them all.
  const isShared =
    keepers.length > 0 && (isWrapped || isOneOfMany || !keepers.every((kept) => isPlainAlias(file, kept)));
  const edit = toStderr(file, keepers.length > 0 && !isShared ? unwrap(stream) : origin, isDescriptor);
  const last = lastCallOn(stream);
  const closesStderr =
    (last && nameOf(last) === "close") || (isShared && keepers.some((kept) => entanglementsOf(file).closed.has(kept)));
  if (!edit || closesStderr) return undefined;

  const handsStreamOn = last && CHAINING_METHOD.test(nameOf(last)) && !DISCARDING.test(last.parent?.type ?? "");
  const changesOverload = last && nameOf(origin) === "IO" && mayBeCharacters(file, argumentsOf(last)[0]);
  return {
    edits: [edit],
    isSafe: !isShared && !handsStreamOn && !changesOverload && !entanglementsOf(file).replacesStderr,
  };
}

function toStderr(file: JavaFile, stream: Node, isDescriptor: boolean): Edit | undefined {
  const field = stream.get("field");
  if (field?.text === "out" && !file.scopes.variableOf(stream)) return { range: field.range, text: "err" };
  const isTaken = (name: string): boolean =>
    file.scopes.find("variables", name, stream) !== undefined ||
    file.scopes.find("types", name, stream) !== undefined ||
    file.imports.named(name)?.module.startsWith("java.lang.") === false;
  if (!isDescriptor && !isTaken("System")) return { range: stream.range, text: "System.err" };
  const owner = isDescriptor ? "java.io.FileDescriptor" : "java.lang.System";
  return isTaken("java") ? undefined : { range: stream.range, text: `${owner}.err` };
}

/** Whether no other code can set the variable, and `System.err` has its type, and so its checked exceptions. */
function isPlainAlias(file: JavaFile, { declaration, type }: Variable): boolean {
  if (!/^(?:PrintStream|var)$/.test(nameOf(type))) return false;
  if (declaration.type === "resource") return true;
  const statement = declaration.type === "variable_declarator" ? declaration.parent : undefined;
  if (statement?.type !== "field_declaration") return statement !== undefined;
  // An annotation may have the field injected, or give it a setter.
  if (annotationsOf(statement).length > 0) return false;
  if (hasModifier(statement, "final")) return true;
  const isSetOnObject = entanglementsOf(file).fieldsSetOnObjects.has(nameOf(declaration));
  return hasModifier(statement, "private") && !isSetOnObject && !entanglementsOf(file).usesLombok;
}

/** The end of the chain of calls that starts at the stream. */
function lastCallOn(stream: Node): Node | undefined {
  let last: Node | undefined;
  for (let node = stream; node.field === "object" && node.parent?.type === "method_invocation"; node = node.parent)
    last = node.parent;
  return last;
}

/** `IO.println` takes any value as an object, where `PrintStream` has an overload for `char[]`. */
function mayBeCharacters({ scopes }: JavaFile, argument: Node | undefined): boolean {
  if (!argument) return false;
  const type = scopes.variableOf(argument)?.type ?? argument.get("type");
  return argument.type === "null_literal" || nameOf(argument) === "toCharArray" || /^char\b/.test(type?.text ?? "");
}
