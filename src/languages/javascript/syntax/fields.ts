import type { TSESTree } from "@typescript-eslint/utils";
import { memo } from "../../../util/collections.js";
import { calleeName, isCall, keyOf, type Node, ownerOfThis, settled, unwrap } from "./nodes.js";

/** What the classes of one file put in their fields. */
export class Fields {
  readonly #values = new Map<Node, Map<string, Node[]>>();

  /** To be shown every node of the tree. */
  note(node: Node): void {
    if (node.type === "PropertyDefinition" && node.value)
      this.#valuesOf(node.parent.parent, keyOf(node))?.push(node.value);
    const target = node.type === "AssignmentExpression" && unwrap(node.left);
    if (target && target.type === "MemberExpression") this.#valuesOfMember(target)?.push(node.right);
  }

  /**
   * The call or `new` whose result is all that `this.name` is ever given. A field that holds a plain alias, such as
   * `process.stdout`, is not followed: such a default is there to be replaced from outside.
   */
  madeValueOf(member: TSESTree.MemberExpression): Node | undefined {
    const [value, other] = this.#valuesOfMember(member) ?? [];
    const made = value && !other ? settled(value) : undefined;
    return isCall(made) && calleeName(made) !== "bind" ? made : undefined;
  }

  #valuesOfMember(member: TSESTree.MemberExpression): Node[] | undefined {
    return member.object.type === "ThisExpression" ? this.#valuesOf(ownerOfThis(member), keyOf(member)) : undefined;
  }

  #valuesOf(owner: Node | undefined, name: string | undefined): Node[] | undefined {
    if (!owner || name === undefined) return undefined;
    return memo(
      memo(this.#values, owner, () => new Map<string, Node[]>()),
      name,
      () => [],
    );
  }
}
