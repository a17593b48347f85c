/** Turns the cures of the catalog into edits. */
import type { Cure, Leak } from "../../../catalog/leak.js";
import { isCall, type Node, receiverOf, withWrappers } from "../syntax/nodes.js";
import { optionsIndexOf, passes, type Possibility, possibilitiesOf } from "../syntax/options.js";
import { addProperty, freeName, isPrivateTo, propertyText, replace, setOptions } from "./edits.js";
import { insert, lineBreakOf } from "../../../findings/edits.js";
import type { LintedFile } from "./linted-file.js";
import type { Edit, Remedy } from "../../../findings/finding.js";

/** A call, a tagged template, an assignment or an import, with the values that it is given. */
export interface Site {
  node: Node;
  args: readonly Node[];
}

type Change = Pick<Remedy, "edits" | "isSafe">;

/** None if the cure is only advice, or cannot be written at this place. */
export function remedyOf(file: LintedFile, site: Site, leak: Leak, cure: Cure): Remedy | undefined {
  const { node } = site;
  const spell = (code: string): string => code.replace(/\b(?:process|console)\b/g, (name) => file.global(name, node));
  const certain = (edit: Edit | undefined): Change | undefined => edit && { edits: [edit], isSafe: true };
  const { set, callee, call, before, after, effect } = cure;
  const changes = [
    ...(set ? [setting(file, site, leak, cure, typeof set === "string" ? () => spell(set) : set)] : []),
    ...(callee ? [certain(isCall(node) ? replace(node.callee, spell(callee)) : undefined)] : []),
    ...(call ? [certain(callInstead(file, node, leak.package, call))] : []),
    ...(before ? [certain(statementBefore(file, node, spell(before)))] : []),
    ...(after ? [certain(statementAfter(file, node, spell(after)))] : []),
  ];
  if (changes.length === 0 || !changes.every((change) => change !== undefined)) return undefined;
  return {
    description: cure.action,
    edits: changes.flatMap(({ edits }) => edits),
    isSafe: (effect === "same" || effect === "banner") && changes.every(({ isSafe }) => isSafe),
  };
}

function setting(
  file: LintedFile,
  { node, args }: Site,
  leak: Leak,
  cure: Cure,
  textOf: (current: string) => string,
): Change | undefined {
  const { values } = file;
  const index = optionsIndexOf(values, args, leak);
  const [test] = leak.when ?? [];
  if (cure.key && isCall(node))
    return { edits: setOptions(file, node, index, { [cure.key]: textOf("") }), isSafe: true };
  if (!test) return undefined;

  const all = possibilitiesOf(values, args, leak, test);
  const leaking = all.filter((possibility) => passes(values, possibility, test));
  if (leaking.length === 0) return undefined;
  // Adding an option could override one that a spread brings only sometimes.
  const overridesNothing = leaking.length === all.length || cure.effect === "banner";
  const inPlace = leaking.map((possibility) => changeInPlace(file, node, possibility, textOf, overridesNothing));
  const [key, ...rest] = test.path;
  const isAbsent = leaking.every(
    (possibility) => possibility.kind === "missing" && possibility.path.length > rest.length,
  );
  const mayAddAtCall =
    key !== undefined && overridesNothing && (isAbsent || (rest.length === 0 && typeof cure.set === "string"));
  if (isCall(node) && mayAddAtCall && !inPlace.every((change) => change?.isSafe)) {
    const value = rest.length === 0 ? textOf("") : `{ ${propertyText(rest, textOf(""))} }`;
    return { edits: setOptions(file, node, index, { [key]: value }), isSafe: true };
  }
  if (!inPlace.every((change) => change !== undefined)) return undefined;
  const edits = new Map(inPlace.flatMap((change) => change.edits).map((edit) => [edit.range[0], edit]));
  return { edits: [...edits.values()], isSafe: inPlace.every(({ isSafe }) => isSafe) };
}

function changeInPlace(
  file: LintedFile,
  site: Node,
  possibility: Possibility,
  textOf: (current: string) => string,
  mayAdd: boolean,
): Change | undefined {
  if (possibility.kind === "found") {
    const { value } = possibility;
    return { edits: [replace(value, textOf(file.textOf(value)))], isSafe: isPrivateTo(file, site, value) };
  }
  if (possibility.kind === "unknown" || !possibility.object) return undefined;
  const { object, path } = possibility;
  const hasSpread = object.properties.some(({ type }) => type === "SpreadElement");
  return {
    edits: [addProperty(file, object, path, textOf(""))],
    isSafe: (mayAdd || !hasSpread) && isPrivateTo(file, site, object),
  };
}

function callInstead(file: LintedFile, load: Node, name: string, call: string): Edit | undefined {
  if (isCall(load)) return replace(load, `require("${name}")${call}`);
  const local = freeName(file, /\w+$/.exec(name)?.[0] ?? "loaded");
  return load.type === "ImportDeclaration" && load.specifiers.length === 0
    ? replace(load, `import ${local} from "${name}"; ${local}${call};`)
    : undefined;
}

function statementBefore(file: LintedFile, call: Node, code: string): Edit | undefined {
  const receiver = isCall(call) ? receiverOf(call) : undefined;
  const statement = statementOf(call);
  if (receiver?.type !== "Identifier" || !statement) return undefined;
  return insert(statement.range[0], `${receiver.name}${code};${lineBreakAt(file, statement)}`);
}

function statementAfter(file: LintedFile, call: Node, code: string): Edit | undefined {
  const { parent } = withWrappers(call);
  if (parent?.type === "ExpressionStatement") return insert(call.range[1], code);
  const name =
    parent?.type === "VariableDeclarator" ? parent.id : parent?.type === "AssignmentExpression" && parent.left;
  const statement = statementOf(call);
  if (!name || name.type.endsWith("Pattern") || !statement) return undefined;
  const end = file.textOf(statement).endsWith(";") ? "" : ";";
  const result = name.type === "Identifier" ? name.name : file.textOf(name);
  return insert(statement.range[1], `${end}${lineBreakAt(file, statement)}${result}${code};`);
}

/** The statement that evaluates the node, if others can be put beside it. */
function statementOf(node: Node): Node | undefined {
  let outer = node;
  while (
    outer.parent &&
    /^(?:Await|Assignment|TS\w+)Expression$|^Variable|^ExpressionStatement$|^ExportNamed/.test(outer.parent.type)
  )
    outer = outer.parent;
  return /^(?:Program|BlockStatement|SwitchCase)$/.test(outer.parent?.type ?? "") ? outer : undefined;
}

function lineBreakAt({ text }: LintedFile, { range: [start] }: Node): string {
  const line = text.slice(text.lastIndexOf("\n", start) + 1, start);
  return lineBreakOf(text) + (/^[ \t]*/.exec(line)?.[0] ?? "");
}
