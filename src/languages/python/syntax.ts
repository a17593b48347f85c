import type { Parameter } from "../../catalog/python/writers.js";
import { type Node, unwrap } from "../../tree-sitter/nodes.js";

const SPLAT = /^(?:list|dictionary)_splat$/;

/** The text of a string with nothing interpolated. Escapes are left as they are written. */
export function stringOf(node: Node | undefined): string | undefined {
  if (node?.type !== "string" || node.ofType("interpolation").length > 0) return undefined;
  return node.ofType("string_content")[0]?.text ?? "";
}

/** The literal pieces of a string, or of one that is added to or formatted. */
export function literalsOf(node: Node | undefined): string[] {
  if (node?.type === "string_content") return [node.text];
  if (node?.type === "call") return literalsOf(calleeOf(node).get("object"));
  return node && /^(?:string|concatenated_string|binary_operator|parenthesized_expression)$/.test(node.type)
    ? node.children.flatMap(literalsOf)
    : [];
}

/** `c` of `a.b.c`. */
export function lastName(node: Node | undefined): string | undefined {
  return node?.type === "identifier" ? node.text : node?.get("attribute")?.text;
}

/** `a` of `a.b.c`. */
export function rootOf(node: Node): Node {
  let root = node;
  for (let object = root.get("object"); object; object = root.get("object")) root = unwrap(object);
  return root;
}

export function calleeOf(call: Node): Node {
  return unwrap(call.get("function") as Node);
}

export function argumentsOf(call: Node): readonly Node[] {
  const list = call.get("arguments");
  return list?.type === "generator_expression" ? [list] : (list?.children ?? []);
}

export function positionalsOf(call: Node): Node[] {
  return argumentsOf(call).filter(({ type }) => type !== "keyword_argument" && !SPLAT.test(type));
}

export function argumentOf(call: Node, { keyword, position }: Parameter): Node | undefined {
  const named = argumentsOf(call).find(
    (node) => node.type === "keyword_argument" && node.get("name")?.text === keyword,
  );
  return named?.get("value") ?? (position === undefined ? undefined : positionalsOf(call)[position]);
}

/** Whether `*args` or `**kwargs` may hold the parameter. */
export function mayHide(call: Node, { position }: Parameter): boolean {
  return argumentsOf(call).some(
    ({ type }) => type === "dictionary_splat" || (type === "list_splat" && position !== undefined),
  );
}

/** Whether the parameter surely has the argument that `argumentOf` finds, or surely has none. */
export function isCertain(call: Node, parameter: Parameter): boolean {
  const given = argumentOf(call, parameter);
  if (!given) return !mayHide(call, parameter);
  const isShifted = argumentsOf(call).some(({ type, range }) => type === "list_splat" && range[0] < given.range[0]);
  return given.parent?.type === "keyword_argument" || !isShifted;
}

/** Whether a flag is absent or plainly off. */
export function isOff(flag: Node | undefined): boolean {
  return !flag || flag.type === "false" || flag.type === "none";
}

export function isDocstring({ type, children }: Node): boolean {
  return type === "expression_statement" && children.length === 1 && /string$/.test(unwrap(children[0] as Node).type);
}
