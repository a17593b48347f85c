/** The types that a file declares, and their members' names. */
import { COMMON_NAMES } from "../../../catalog/csharp/runtime.js";
import type { Builder } from "../../../ir/builder.js";
import type { Variable } from "../../../ir/ir.js";
import { entryOf, type Node } from "../../../tree-sitter/nodes.js";
import { withArity } from "../specifiers.js";
import { declarationsIn, hasModifier, nameOf, TYPE_DECLARATION } from "../syntax.js";

export interface Type {
  /** With its arity. */
  name: string;
  variable: Variable;
  outer: Type | undefined;
  /** A partial type may have several in one file. */
  nodes: Node[];
  declarations: Node[];
  members: Map<string, { isStatic: boolean; type: Node | undefined }>;
  isPartial: boolean;
  /** It may have members that this file does not declare. */
  isOpen: boolean;
}

/** Each comes before those in it. */
export function typesIn(builder: Builder, declarations: readonly Node[], outer?: Type): Type[] {
  const groups = new Map<string | Node, Node[]>();
  for (const node of declarations.filter(({ type }) => TYPE_DECLARATION.test(type))) {
    const key = hasModifier(node, /partial/) ? typeNameOf(node) : node;
    groups.set(key, [...(groups.get(key) ?? []), node]);
  }
  return [...groups].flatMap(([key, nodes]) => {
    const [name, isPartial] = [typeNameOf(nodes[0] as Node), typeof key === "string"];
    const own = nodes.flatMap((node) => declarationsIn(node.get("body")));
    const members = new Map(
      [...nodes.flatMap((node) => node.ofType("parameter_list")[0]?.ofType("parameter") ?? []), ...own].flatMap(
        membersOf,
      ),
    );
    const isOpen = isPartial || nodes.some((node) => node.ofType("base_list").length > 0);
    const type = {
      name,
      variable: builder.variable(name),
      outer,
      nodes,
      declarations: own,
      members,
      isPartial,
      isOpen,
    };
    return [type, ...typesIn(builder, own, type)];
  });
}

function typeNameOf(node: Node): string {
  return withArity(nameOf(node), node.ofType("type_parameter_list")[0]?.children.length ?? 0);
}

function membersOf(node: Node): [string, { isStatic: boolean; type: Node | undefined }][] {
  if (!/^(?:(?:method|property|field|event|event_field|enum_member)_declaration|parameter)$/.test(node.type)) return [];
  const [variables] = node.ofType("variable_declaration");
  const member = { isStatic: isStatic(node), type: (variables ?? node).get("type") };
  return (variables?.ofType("variable_declarator") ?? [node]).map((each) => [nameOf(each), member]);
}

export function isStatic(member: Node): boolean {
  return member.type === "enum_member_declaration" || hasModifier(member, /static|const/);
}

/**
 * The analysis reads names as other languages spell them: there, a capital starts the name of a class, and what a call of
 * one gives is never false. So `Name` becomes `name`, and `name` makes way.
 */
export function keyOf(name: string): string {
  const small = name.charAt(0).toLowerCase() + name.slice(1);
  return entryOf(COMMON_NAMES, name) ?? (small === name ? `#${name}` : small);
}
