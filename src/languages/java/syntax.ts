import { MAX_DEPTH, type Node } from "../../tree-sitter/nodes.js";

export const TYPE_DECLARATION = /^(?:class|interface|enum|record|annotation_type)_declaration$/;

export function stringOf(node: Node | undefined): string | undefined {
  return node?.type === "string_literal" ? node.children.map(({ text }) => text).join("") : undefined;
}

/** The literal pieces of a string, or of one that is added to or formatted. */
export function literalsOf(node: Node | undefined): string[] {
  if (node?.type === "string_literal") return [stringOf(node) as string];
  if (node?.type === "method_invocation" && nameOf(node).startsWith("format"))
    return [node.get("object"), argumentsOf(node)[0]].flatMap(literalsOf);
  return node && /^(?:binary|parenthesized)_expression$/.test(node.type) ? node.children.flatMap(literalsOf) : [];
}

/** The last name of a variable, a field, a method that is called, or a class that is made. */
export function nameOf(node: Node | undefined): string {
  if (!node || /identifier$/.test(node.type)) return node?.text.split(".").at(-1) ?? "";
  if (node.type === "generic_type") return nameOf(node.children[0]);
  return nameOf(node.get("name") ?? node.get("field") ?? node.get("type"));
}

/** `a.b.C`, if the node is nothing but names. */
export function dottedName(node: Node, depth = 0): string | undefined {
  if (/^(?:type_)?identifier$/.test(node.type)) return node.text;
  const [left, right] = /^(?:field_access|scoped_type_identifier|generic_type)$/.test(node.type) ? node.children : [];
  const prefix = left && depth < MAX_DEPTH ? dottedName(left, depth + 1) : undefined;
  return node.type === "generic_type" ? prefix : prefix && right && `${prefix}.${right.text}`;
}

export function argumentsOf(call: Node): readonly Node[] {
  return call.get("arguments")?.children ?? [];
}

export function annotationsOf(declaration: Node): readonly Node[] {
  return declaration.ofType("modifiers")[0]?.children ?? [];
}

export function isAnnotated(declaration: Node, name: RegExp): boolean {
  return annotationsOf(declaration).some((annotation) => name.test(nameOf(annotation)));
}

export function hasModifier(declaration: Node, modifier: string): boolean {
  return declaration.ofType("modifiers")[0]?.tokens.includes(modifier) ?? false;
}

/** What a class's body declares. The class may be anonymous, or the file itself. */
export function declarationsOf(body: Node): Node[] {
  return body.children.flatMap((child) =>
    child.type === "enum_body_declarations" || child.type === "ERROR" ? declarationsOf(child) : child,
  );
}

/** The types that a class extends and implements. */
export function basesOf(declaration: Node): Node[] {
  if (declaration.type === "object_creation_expression") return declaration.getAll("type");
  return declaration
    .ofType("superclass", "super_interfaces", "extends_interfaces")
    .flatMap(({ children }) => (children[0]?.type === "type_list" ? children[0].children : children));
}

/** Whether a statement throws, or exits with an error. */
export function isFailure({ type, text }: Node): boolean {
  return type === "throw_statement" || /^System\.exit\(-?[1-9]/.test(text);
}

/** The nodes of a type below this one, outermost only. */
export function descendantsOf(node: Node, type: string): Node[] {
  return node.children.flatMap((child) => (child.type === type ? child : descendantsOf(child, type)));
}

/** The declared parameters of a method, a lambda or a record. */
export function parametersOf(declaration: Node): Node[] {
  const list = declaration.get("parameters");
  if (list?.type === "identifier") return [list];
  return list?.ofType("identifier", "formal_parameter", "spread_parameter") ?? [];
}

/** The name in a declaration of one variable. */
export function declaredName(declaration: Node): Node {
  const declarator = declaration.type === "spread_parameter" && declaration.ofType("variable_declarator")[0];
  return (declarator || declaration).get("name") ?? declaration;
}
