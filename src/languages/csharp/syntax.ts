/** Reads the nodes of C#'s grammar. `this` and `base` are no nodes there, only tokens of their parents. */
import { MAX_SCOPES, type Node } from "../../tree-sitter/nodes.js";

export const TYPE_DECLARATION = /^(?:class|struct|record|interface|enum)_declaration$/;
export const CALL = /^(?:invocation|(?:implicit_)?object_creation)_expression$/;
export const NAME = /^(?:identifier|generic_name|alias_qualified_name|(?:member|conditional)_access_expression)$/;
export const ACCESS = /^(?:member|conditional)_access_expression$/;
const FUNCTION = /^(?:(?:method|constructor|accessor)_declaration|local_function_statement|compilation_unit)$/;
const CONDITIONAL = /^preproc_(?:if|elif|else)/;
/** Nodes that hold others without changing what those are. */
const GROUP =
  /^(?:preproc_(?:if|elif|else)|namespace_declaration|declaration_list|extension_(?:declaration|body)|ERROR)$/;

/** The last name in a name, an access, a call or a declaration, without type arguments. */
export function nameOf(node: Node | undefined): string {
  const simple = simpleNameOf(node);
  return (simple?.type === "generic_name" ? simple.children[0] : simple)?.text.replace(/^@/, "") ?? "";
}

export function typeArgumentsOf(node: Node | undefined): readonly Node[] {
  return simpleNameOf(node)?.ofType("type_argument_list")[0]?.children ?? [];
}

export function simpleNameOf(node: Node | undefined): Node | undefined {
  if (!node || /^(?:identifier|generic_name|implicit_parameter|predefined_type)$/.test(node.type)) return node;
  if (node.type === "conditional_access_expression") return simpleNameOf(node.children.at(-1));
  return simpleNameOf(node.get("name") ?? node.get("function") ?? node.get("type"));
}

/** What stands before the dot of an access, or of the method that a call names. */
export function receiverOf(node: Node | undefined): Node | undefined {
  const access = node?.get("function") ?? node;
  return access && ACCESS.test(access.type) ? (access.get("expression") ?? access.get("condition")) : undefined;
}

/** The start of a chain of accesses and calls. */
export function rootOf(node: Node): Node {
  let root = node;
  for (let inner = receiverOf(root); inner; inner = receiverOf(root)) root = inner;
  return root;
}

/** The names in `A.B.C`. None if it is anything else. */
export function segmentsOf(node: Node | undefined): string[] | undefined {
  const segments: string[] = [];
  for (let part = node; part && segments.length < MAX_SCOPES; part = part.get("qualifier") ?? part.get("expression")) {
    segments.unshift(nameOf(part));
    if (/^(?:identifier|generic_name|alias_qualified_name)$/.test(part.type)) return segments;
    if (part.type !== "qualified_name" && part.type !== "member_access_expression") break;
  }
  return undefined;
}

/** `Host.CreateDefaultBuilder` for that call however it is qualified, and the type's name for a `new`. */
export function apiOf(call: Node): string {
  const owner = nameOf(receiverOf(call));
  return owner ? `${owner}.${nameOf(call)}` : nameOf(call.type.startsWith("implicit") ? targetTypeOf(call) : call);
}

export function argumentsOf(call: Node | undefined): readonly Node[] {
  return call?.ofType("argument_list")[0]?.children ?? [];
}

/** The expression of an argument, a declarator or a parameter's default. */
export function valueOf(holder: Node | undefined): Node | undefined {
  return holder?.children.findLast(
    ({ field, type }) => field === null && !/^(?:modifier|attribute_list|tuple_pattern|bracketed_\w+)$/.test(type),
  );
}

export function hasModifier(node: Node, modifier: RegExp): boolean {
  return node.ofType("modifier").some(({ text }) => modifier.test(text));
}

export function attributesOf(node: Node): Node[] {
  return node.ofType("attribute_list").flatMap((list) => list.ofType("attribute"));
}

/** What a file or a type declares, in any namespace and under any `#if`. */
export function declarationsIn(node: Node | undefined): Node[] {
  return (node?.children ?? []).flatMap((child) => {
    if (child.field === "condition" || (child.field === "name" && node?.type === "namespace_declaration")) return [];
    return GROUP.test(child.type) ? declarationsIn(child) : child;
  });
}

export function isConditional({ type }: Node): boolean {
  return CONDITIONAL.test(type);
}

export function ancestorOf(node: Node, isWanted: (outer: Node) => boolean): Node | undefined {
  let outer = node.parent;
  for (let steps = 0; outer && steps < MAX_SCOPES; steps++, outer = outer.parent) if (isWanted(outer)) return outer;
  return undefined;
}

/** The named function around the node, or else the file. */
export function functionOf(node: Node): Node {
  return ancestorOf(node, ({ type }) => FUNCTION.test(type)) ?? node;
}

/** The type that `new()` makes, where the place that takes it spells one. */
export function targetTypeOf({ parent }: Node): Node | undefined {
  if (!parent) return undefined;
  if (parent.type === "variable_declarator") return parent.parent?.get("type");
  if (parent.type === "property_declaration") return parent.get("type");
  if (parent.type !== "return_statement" && parent.type !== "arrow_expression_clause") return undefined;
  const owner = ancestorOf(parent, ({ type }) => /^(?:method|property|lambda|local_function)_/.test(type));
  return owner?.get("returns") ?? owner?.get("type");
}

/** The words that stand in a string, or in the strings that are added to make it. */
export function literalsOf(node: Node | undefined): string[] {
  const texts: string[] = [];
  const pending = node ? [node] : [];
  for (let next = pending.pop(); next; next = pending.pop()) {
    if (next.type === "verbatim_string_literal") texts.push(next.text.slice(2, -1));
    else if (/^(?:string_literal_|raw_string_|string_)content$|^escape_sequence$/.test(next.type))
      texts.push(next.text);
    else if (/string|^(?:binary|parenthesized)_expression$/.test(next.type))
      pending.push(...next.children.toReversed());
  }
  return texts;
}

/** Whether a statement ends the program with an error. */
export function isFailure({ type, text }: Node): boolean {
  return (
    type === "throw_statement" ||
    /^(?:return\s+|(?:System\.)?Environment\.Exit\()(?:-?[1-9]|(?:\(int\) ?)?\w*Codes?\.(?!Success|Ok|OK))/.test(text)
  );
}
