import { visitorKeys } from "oxc-parser";
import type { Node } from "./syntax/nodes.js";

export type ChildKeys = Readonly<Record<string, readonly string[]>>;

const TYPE_KEYS = /^(?:typeAnnotation|typeParameters|typeArguments|superTypeArguments|returnType)$/;
const TYPE_DECLARATIONS = /^TS(?:Interface|TypeAlias|DeclareFunction|EmptyBody|IndexSignature|Abstract)/;

export const CHILD_KEYS: ChildKeys = visitorKeys;

/** Without the children that are only types. */
const VALUE_KEYS = new Map(
  Object.entries(CHILD_KEYS).map(([type, keys]) => [
    type,
    TYPE_DECLARATIONS.test(type) ? [] : keys.filter((key) => !TYPE_KEYS.test(key)),
  ]),
);

/** Visits the children that can run, or with `keys` the ones named. */
export function forEachChild(
  node: Node,
  visit: (child: Node, parent: Node) => void,
  keys: readonly string[] = VALUE_KEYS.get(node.type) ?? [],
): void {
  for (const key of keys) {
    const child = (node as unknown as Record<string, Node | (Node | null)[] | null | undefined>)[key];
    if (Array.isArray(child)) {
      for (const element of child) if (element) visit(element, node);
    } else if (child) visit(child, node);
  }
}
