/** The grammar names few of its fields, so these find the parts of a node by their types and places. */
import { MAX_DEPTH, type Node } from "../../tree-sitter/nodes.js";
import type { Kind } from "../jvm/outline.js";
import { unquoted } from "./head.js";

export const CLASS = /^(?:(?:class|object)_declaration|object_literal|companion_object|enum_entry)$/;
const TYPE = /_type$/;

/** The parts of `receiver.name<Type>(args) { lambda }`. A trailing lambda is the last of the arguments too. */
export interface Invocation {
  node: Node;
  callee: Node;
  /** Empty if the callee is neither a name nor a member. */
  name: string;
  receiver: Node | undefined;
  /** The dotted name of the first. */
  typeArgument: string | undefined;
  args: { name: string | undefined; value: Node }[];
  lambda: Node | undefined;
}

export interface WrittenParameter {
  node: Node;
  fallback: Node | undefined;
  isVararg: boolean;
}

export function invocationOf(node: Node): Invocation {
  const callee = node.children[0] as Node;
  const args = argumentsOf(node);
  const last = args.at(-1)?.value;
  return {
    node,
    callee,
    name: /^(?:identifier|navigation_expression)$/.test(callee.type) ? nameOf(callee) : "",
    receiver: callee.type === "navigation_expression" ? callee.children[0] : undefined,
    typeArgument: /^<([\w.]+)/.exec(node.text.slice(callee.range[1] - node.range[0]))?.[1],
    args,
    lambda: last?.type === "lambda_literal" ? last : undefined,
  };
}

export function argumentsOf(call: Node | undefined): Invocation["args"] {
  const written = [
    ...(call?.ofType("value_arguments")[0]?.children ?? []),
    ...(call?.ofType("annotated_lambda") ?? []),
  ];
  return written.map((argument) => ({
    name: argument.tokens.includes("=") ? nameOf(argument.children[0]) : undefined,
    value: argument.children.at(-1) ?? argument,
  }));
}

/** The call that a lambda is an argument of. */
export function callAround({ parent }: Node): Invocation | undefined {
  const call =
    parent?.type === "value_argument" ? parent.parent?.parent : parent?.type === "annotated_lambda" && parent.parent;
  return call && call.type === "call_expression" ? invocationOf(call) : undefined;
}

/** The last name of a declaration, a member, a call or a type. */
export function nameOf(node: Node | undefined): string {
  if (!node || node.type === "identifier") return unquoted(node?.text ?? "");
  if (/^(?:call_expression|nullable_type)$/.test(node.type)) return nameOf(node.children[0]);
  if (/^(?:navigation_expression|user_type|callable_reference)$/.test(node.type))
    return nameOf(node.ofType("identifier").at(-1));
  const isNamed = /_declaration$|parameter$|^(?:enum_entry|companion_object|type_alias|setter|catch_block)$/.test(
    node.type,
  );
  return isNamed ? nameOf(node.ofType("identifier", "variable_declaration")[0]) : "";
}

/** `a.b.C`, if the node is nothing but names. */
export function dottedName(node: Node | undefined, depth = 0): string | undefined {
  if (node?.type === "identifier") return nameOf(node);
  if (node?.type === "user_type") return node.ofType("identifier").map(nameOf).join(".");
  if (node?.type === "nullable_type") return dottedName(node.children[0]);
  const isMember = node?.type === "navigation_expression" && node.tokens[0] === "." && depth < MAX_DEPTH;
  const prefix = isMember ? dottedName(node.children[0], depth + 1) : undefined;
  return prefix && `${prefix}.${nameOf(node)}`;
}

/** The declared type of a variable or a parameter, or the result of a function. */
export function typeOf(declaration: Node | undefined): Node | undefined {
  const receiver = declaration && receiverOf(declaration);
  return declaration?.children.findLast((child) => TYPE.test(child.type) && child !== receiver);
}

/** The type that a function or a property extends. */
export function receiverOf({ type, children }: Node): Node | undefined {
  if (!/^(?:function_declaration|property_declaration|anonymous_function)$/.test(type)) return undefined;
  const first = children.find((child) => !/^(?:modifiers|type_parameters)$/.test(child.type));
  return first && TYPE.test(first.type) ? first : undefined;
}

/** The type inside any `(...)?` */
export function coreOf(type: Node | undefined): Node | undefined {
  return type && /^(?:nullable|parenthesized)_type$/.test(type.type) ? coreOf(type.children.at(-1)) : type;
}

export function kindOf(declaration: Node): Kind {
  if (declaration.type === "function_declaration") return receiverOf(declaration) ? "extension" : "function";
  if (/^(?:(?:class|object)_declaration|type_alias)$/.test(declaration.type))
    return declaration.tokens.includes("fun") ? "functional" : "type";
  const property = propertyOf(declaration);
  return property && receiverOf(property) ? "extension-property" : "property";
}

/** The `val` or `var` that declares a variable alone. */
export function propertyOf({ parent }: Node): Node | undefined {
  return parent?.type === "property_declaration" ? parent : undefined;
}

/** What follows the `=` of a property or of a class's parameter. */
export function initialiserOf(declaration: Node | undefined): Node | undefined {
  return declaration?.tokens.includes("=")
    ? declaration.children.findLast(({ type }) => !/^[gs]etter$/.test(type))
    : undefined;
}

export function hasModifier(declaration: Node, modifier: string): boolean {
  return declaration.ofType("modifiers")[0]?.children.some(({ text }) => text === modifier) ?? false;
}

/** Of a function, a constructor or a class. */
export function parametersOf(declaration: Node): WrittenParameter[] {
  const own = declaration.ofType("primary_constructor")[0]?.ofType("class_parameters")[0]?.children;
  if (own) return own.map((node) => ({ node, fallback: initialiserOf(node), isVararg: hasModifier(node, "vararg") }));
  const parts = declaration.ofType("function_value_parameters")[0]?.children ?? [];
  return parts.flatMap((node, index) => {
    const [before, after] = [parts[index - 1], parts[index + 1]];
    const fallback = after?.type.startsWith("parameter") ? undefined : after;
    const isVararg = before?.type === "parameter_modifiers" && before.text === "vararg";
    return node.type === "parameter" ? { node, fallback, isVararg } : [];
  });
}

/** What a class or the file declares. */
export function membersOf(owner: Node): Node[] {
  const within = ({ children }: Node): Node[] =>
    children.flatMap((child) => (child.type === "ERROR" ? within(child) : child));
  return owner.parent ? owner.ofType("class_body", "enum_class_body").flatMap(within) : within(owner);
}

/** What a class extends and implements: each a type, or a call of one, or one with a delegate. */
export function basesOf(declaration: Node): Node[] {
  return declaration.ofType("delegation_specifiers")[0]?.children.flatMap(({ children }) => children) ?? [];
}

/** The `c` of `B by c`, which may have been parsed as an argument. */
export function delegateIn(base: Node): Node | undefined {
  if (base.type === "explicit_delegation") return base.children[1];
  return base.children[1]?.text.startsWith(" by ") ? argumentsOf(base)[0]?.value : undefined;
}

export function typeOfBase(base: Node): Node | undefined {
  return TYPE.test(base.type) ? base : base.children[0];
}

/** The literal pieces of a string, or of one that is added to, trimmed or formatted. */
export function literalsOf(node: Node | undefined): string[] {
  if (node?.type.endsWith("string_literal"))
    return node.text.replace(/^\$*"+|"+$/g, "").split(/\$\{[^{}]*(?:\{[^{}]*\}[^{}]*)*\}|\$\w+/);
  if (node?.type === "call_expression") {
    const { name, receiver, args } = invocationOf(node);
    return /^(?:format|trim)/.test(name) ? [receiver, args[0]?.value].flatMap(literalsOf) : [];
  }
  return node && /^(?:binary|parenthesized)_expression$/.test(node.type) ? node.children.flatMap(literalsOf) : [];
}

/** Whether a statement throws, or exits with an error. */
export function isFailure({ type, text }: Node): boolean {
  return type === "throw_expression" || /^(?:(?:[\w.]+\.)?exitProcess|System\.exit)\(-?[1-9]/.test(text);
}
