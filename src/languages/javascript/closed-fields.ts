import type { TSESTree } from "@typescript-eslint/utils";
import { append, memo } from "../../reach/collections.js";
import { isChanged } from "../../syntax/changes.js";
import { assignmentTo, keyOf, keyOn, memberOn, type Node, ownerOfThis } from "../../syntax/nodes.js";

/** A field that is first set as its object is made: from an expression, or from a parameter of the constructor. */
export interface ClosedField {
  source: Node;
  isParameter: boolean;
  /** Each other `this.name`. */
  uses: Node[];
}

/** Finds the fields that are private or read-only, so that every use of them is in sight. */
export class ClosedFields {
  readonly #text: string;
  readonly #uses = new Map<Node | undefined, Map<string | undefined, Node[]>>();
  readonly #fields = new Map<Node[], ClosedField | undefined>();
  /** Classes that set fields whose names are not spelt out. */
  readonly #open = new Set<Node | undefined>();
  #setFromOutside: Set<string | undefined> | undefined;

  constructor(text: string) {
    this.#text = text;
  }

  /** To be shown every `this` before the first question. */
  note(self: Node): void {
    const [owner, key] = [ownerOfThis(self), keyOn(self)];
    if (key !== undefined)
      append(
        memo(this.#uses, owner, () => new Map<string, Node[]>()),
        key,
        memberOn(self) as Node,
      );
    else if (isChanged(self)) this.#open.add(owner);
  }

  of(member: TSESTree.MemberExpression): ClosedField | undefined {
    const [owner, key] = [ownerOfThis(member), keyOf(member)];
    const uses = this.#uses.get(owner)?.get(key);
    if (!uses || !owner || owner.type === "ObjectExpression" || this.#open.has(owner)) return undefined;
    return memo(this.#fields, uses, () => this.#find(owner.body, key as string, uses));
  }

  #find(body: TSESTree.ClassBody, key: string, uses: Node[]): ClosedField | undefined {
    const declaration = declarationOf(body, key);
    const isClosed =
      declaration && (key.startsWith("#") || declaration.readonly || declaration.accessibility === "private");
    if (!isClosed || this.isSetFromOutside(key)) return undefined;

    const isParameter = declaration.type === "TSParameterProperty";
    const first = isParameter ? nameOf(declaration) : declaration.value;
    if (first) return { source: first, isParameter, uses };
    const assignment = uses.map(assignmentTo).find((found) => found && isInConstructor(found));
    return assignment && { source: assignment.right, isParameter, uses: uses.filter((use) => use !== assignment.left) };
  }

  /** Whether the file sets a property of this name on anything but `this`: `Logger.instance.level = level`. */
  isSetFromOutside(key: string): boolean {
    this.#setFromOutside ??= new Set(
      Array.from(
        this.#text.matchAll(/\.(?<!\bthis\.)(#?[\w$]{1,100})(?=(?:\.[\w$.]{1,100})? ?=[^=])/g),
        ([, name]) => name,
      ),
    );
    return this.#setFromOutside.has(key);
  }
}

function declarationOf(
  { body }: TSESTree.ClassBody,
  key: string,
): TSESTree.PropertyDefinition | TSESTree.TSParameterProperty | undefined {
  for (const element of body) {
    if (element.type === "PropertyDefinition" && keyOf(element) === key)
      return element.static || element.decorators.length > 0 ? undefined : element;
    if (element.type !== "MethodDefinition" || element.kind !== "constructor") continue;
    for (const parameter of element.value.params)
      if (parameter.type === "TSParameterProperty" && nameOf(parameter).name === key) return parameter;
  }
  return undefined;
}

function nameOf({ parameter }: TSESTree.TSParameterProperty): TSESTree.Identifier {
  return parameter.type === "AssignmentPattern" ? parameter.left : parameter;
}

/** Whether it is a plain statement of a constructor, under no condition. */
function isInConstructor({ operator, parent }: TSESTree.AssignmentExpression): boolean {
  const method = parent.parent?.parent?.parent;
  return (
    operator === "=" &&
    parent.type === "ExpressionStatement" &&
    method?.type === "MethodDefinition" &&
    method.kind === "constructor"
  );
}
