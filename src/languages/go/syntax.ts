/** Small questions about Go's syntax trees. */
import { FAILURE } from "../../catalog/go/runtime.js";
import { ONE_RESULT } from "../../catalog/go/writers.js";
import { MAX_SCOPES, type Node } from "../../tree-sitter/nodes.js";

export const FUNCTION = /^(?:func_literal|(?:function|method)_declaration)$/;
const WRAPPED_TYPE = /^(?:pointer_type|generic_type|parenthesized_type)$/;

/** What `new` is called where it takes a value, as it may since Go 1.26. The grammar wants a type after the real name. */
export const NEW_VALUE = "ñew";
const NEW_WITH_VALUE =
  /(?<![\w.])new(?=\((?!\**[A-Za-z_][\w.]*(?:\[[A-Za-z*][\w., *]*\])?\)|\**(?:\[|map\[|(?:chan|func|struct|interface)\b)[^{()]*(?:\{\})?\)|struct\b))/g;

/** It keeps every offset. */
export function forGrammar(text: string): string {
  return text.replace(NEW_WITH_VALUE, NEW_VALUE);
}

export function ancestorOf(node: Node, type: RegExp): Node | undefined {
  let outer = node.parent;
  for (let steps = 0; outer && !type.test(outer.type); steps++) outer = steps < MAX_SCOPES ? outer.parent : undefined;
  return outer;
}

/** Of `a.b`, be it a value or a type. */
export function partsOfSelector(node: Node | undefined): readonly Node[] {
  return node?.type === "selector_expression" || node?.type === "qualified_type" ? node.children : [];
}

export function lastName(node: Node | undefined): string {
  return (partsOfSelector(node)[1] ?? (node?.children.length === 0 ? node : undefined))?.text ?? "";
}

export function argumentsOf(call: Node): readonly Node[] {
  return call.get("arguments")?.children ?? [];
}

/** The expressions in a field that holds a list of them. */
export function listIn(node: Node, field: string): readonly Node[] {
  return node.get(field)?.children ?? [];
}

/** Of a block or a case. */
export function statementsOf(node: Node | undefined): readonly Node[] {
  return node?.ofType("statement_list")[0]?.children ?? [];
}

/** Those of a `var`, `const` or `type` declaration, with or without parentheses. */
export function specificationsOf(declaration: Node): Node[] {
  return declaration.children.flatMap((child) => (child.type === "var_spec_list" ? child.children : child));
}

export function namesDeclaredBy(node: Node): Node[] {
  if (/^(?:\w+_spec|type_alias|function_declaration|(?:variadic_)?parameter_declaration)$/.test(node.type))
    return node.type === "import_spec" ? [] : node.getAll("name");
  return node.tokens.includes(":=") ? [...listIn(node, "left"), ...listIn(node, "alias")] : [];
}

/** Each parameter or result, where `a, b int` is two. */
export function parametersIn(list: Node | undefined): { name: string; type: Node | undefined; isRest: boolean }[] {
  if (list?.type !== "parameter_list") return list ? [{ name: "_", type: list, isRest: false }] : [];
  return list.children.flatMap((declaration) => {
    const names = declaration.getAll("name").map(({ text }) => text);
    const [type, isRest] = [declaration.get("type"), declaration.type.startsWith("variadic")];
    return (names.length > 0 ? names : ["_"]).map((name) => ({ name, type, isRest }));
  });
}

/** `*List[T]` is `List`. */
export function bareType(type: Node | undefined): Node | undefined {
  return type && WRAPPED_TYPE.test(type.type) ? bareType(type.children[0]) : type;
}

/** The text of a string literal, with its escapes as they are written. */
export function stringIn(node: Node | undefined): string | undefined {
  return node?.type.endsWith("string_literal") ? node.text.slice(1, -1) : undefined;
}

/** The operand of `&`. */
export function addressed(node: Node | undefined): Node | undefined {
  return node?.type === "unary_expression" && node.tokens[0] === "&" ? node.children[0] : undefined;
}

/** Whether the statement stands right under `if err != nil`. */
export function handlesError(statement: Node | undefined): boolean {
  const block = statement?.parent?.parent;
  return block?.field === "consequence" && /^\w*err\w* != nil$/i.test(block.parent?.get("condition")?.text ?? "");
}

/** An exit, or a return that gives up: with a new error, or after a test for one. */
export function isFailure(last: Node): boolean {
  if (last.type !== "return_statement") return FAILURE.test(last.text);
  return (
    handlesError(last) ||
    /^return (?:[^(]*, )?(?:fmt\.Errorf|errors\.(?:New|Errorf))\(|^return [1-9]\d*$/.test(last.text)
  );
}

/** Whether it is a call that may have several results. The grammar takes `Pair[T](x)` for a conversion. */
export function mayGiveSeveral({ type, children: [callee] }: Node): boolean {
  return type === "call_expression"
    ? !ONE_RESULT.test(callee?.text ?? "")
    : type === "type_conversion_expression" && callee?.type === "generic_type";
}
