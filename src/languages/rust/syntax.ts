/** Questions about Rust's syntax tree. */
import { BAIL_MACRO, PANIC_MACRO, QUOTING_MACRO } from "../../catalog/rust/runtime.js";
import { MAX_SCOPES, type Node, type SyntaxTree } from "../../tree-sitter/nodes.js";

const NAME = /^(?:(?:type_|field_|shorthand_field_)?identifier|self|super|crate|primitive_type)$/;
const TEST_ATTRIBUTE = /^#!?\[(?:cfg\((?:all\()?test\b|(?:\w+::)?(?:rs)?test\b)/;
const FIELD_ATTRIBUTES = /(?:#\[[^#\]]*\]\s*){1,8}(?=(?:ref |mut )*[a-z_]\w*\s*(?:[,}]|:(?!:)))/g;

const attributes = new WeakMap<Node, Map<Node, Node[]>>();

/** `a::b::<T>::c` is `a`, `b`, `c`. None for what is no path. */
export function segmentsOf(node: Node | undefined): string[] {
  if (!node) return [];
  if (NAME.test(node.type)) return [node.text.replace(/^r#/, "")];
  if (node.type.startsWith("scoped_")) return [...segmentsOf(node.get("path")), ...segmentsOf(node.get("name"))];
  const isAround = /^(?:generic_|bracketed_type|qualified_type)/.test(node.type);
  return isAround ? segmentsOf(node.children[0]) : [];
}

export function lastName(node: Node | undefined): string {
  return segmentsOf(node).at(-1) ?? "";
}

/** The attributes before a node are its siblings. */
export function attributesOf(node: Node): Node[] {
  const { parent } = node;
  if (!parent) return [];
  let known = attributes.get(parent);
  if (!known) {
    attributes.set(parent, (known = new Map<Node, Node[]>()));
    let pending: Node[] = [];
    for (const child of parent.children) {
      if (child.type === "attribute_item") pending.push(child);
      else if (pending.length > 0) [, pending] = [known.set(child, pending), []];
    }
  }
  return known.get(node) ?? [];
}

/** Their names, with those of the derived traits in the place of `derive`. */
export function attributeNamesOf(node: Node): string[] {
  return attributesOf(node).flatMap(({ children: [attribute] }) => {
    const name = lastName(attribute?.children[0]);
    return name === "derive" ? (attribute?.get("arguments")?.children.map(({ text }) => text) ?? []) : name;
  });
}

/** Where a comment before the node ends. */
export function startOf(node: Node): number {
  return (attributesOf(node)[0] ?? node).range[0];
}

export function isForTests(node: Node): boolean {
  return attributesOf(node).some(({ text }) => TEST_ATTRIBUTE.test(text));
}

/** Its children, less attributes and what only tests compile. */
export function partsOf(node: Node | undefined): Node[] {
  return node?.children.filter((child) => !/attribute_item$|^label$/.test(child.type) && !isForTests(child)) ?? [];
}

/** The nodes that are neither for tests nor quoted. */
export function codeOf({ nodes, root }: SyntaxTree): Node[] {
  if (root.ofType("inner_attribute_item").some(({ text }) => TEST_ATTRIBUTE.test(text))) return [];
  let skippedUpTo = 0;
  return nodes.filter((node) => {
    if (node.range[0] >= skippedUpTo && (isForTests(node) || QUOTING_MACRO.test(lastName(node.get("macro")))))
      skippedUpTo = node.range[1];
    return node.range[0] >= skippedUpTo;
  });
}

/** The grammar lacks some tokens that macros take and some new forms of types, neither of which hides any code. */
export function isMisparsed({ hasError, nodes }: SyntaxTree): boolean {
  const errors = hasError ? nodes.filter(({ type }) => type === "ERROR") : [];
  const isHarmless = (error: Node): boolean => /^token_tree$|_type$/.test(ancestorOf(error, /^(?!ERROR)/)?.type ?? "");
  return hasError && !(errors.length > 0 && errors.every(isHarmless));
}

/** The grammar also lacks attributes on the fields of a pattern. Those on other fields can be spared as well. */
export function withoutFieldAttributes(text: string): string {
  return text.replace(FIELD_ATTRIBUTES, (attributes) => attributes.replace(/\S/g, " "));
}

export function ancestorOf(node: Node, type: RegExp): Node | undefined {
  let outer = node.parent;
  for (let steps = 0; outer && !type.test(outer.type); steps++) outer = steps < MAX_SCOPES ? outer.parent : undefined;
  return outer;
}

export function calleeOf(call: Node): Node {
  const callee = call.get("function") ?? call;
  return callee.type === "generic_function" ? (callee.get("function") ?? callee) : callee;
}

export function argumentsOf(call: Node): Node[] {
  return partsOf(call.get("arguments"));
}

/** None unless the node is a call of a method. */
export function methodOf(call: Node | undefined): Node | undefined {
  return call?.type === "call_expression" ? calleeOf(call).get("field") : undefined;
}

/** The calls of methods that follow one another on the node's value, first to last. */
export function chainAfter(node: Node): Node[] {
  const chain: Node[] = [];
  for (let last = node; last.field === "value" && last.parent?.type === "field_expression";) {
    const call = last.parent.parent?.type === "generic_function" ? last.parent.parent.parent : last.parent.parent;
    if (!call || methodOf(call)?.parent !== last.parent) break;
    chain.push((last = call));
  }
  return chain;
}

/** Whether the last statement of a block ends in an error. */
export function isFailure({ text }: Node): boolean {
  const macro = /^(?:\w+::)?(\w+)!/.exec(text)?.[1] ?? "";
  return (
    macro === BAIL_MACRO ||
    PANIC_MACRO.test(macro) ||
    /^(?:return (?:Err\(|ExitCode::FAILURE)|(?:\w+::)*exit\([^0])/.test(text)
  );
}
