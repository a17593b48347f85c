import { withoutJavaComments } from "../../tree-sitter/comments.js";
import type { Node, SyntaxTree } from "../../tree-sitter/nodes.js";
import { append } from "../../util/collections.js";
import { type Call, JvmFile, type Variable } from "../jvm/file.js";
import { entanglementsOf } from "./entanglements.js";
import { importsIn } from "./scan.js";
import { classesAround, Scopes } from "./scopes.js";
import { annotationsOf, argumentsOf, dottedName, hasModifier, literalsOf, nameOf } from "./syntax.js";

const MEMBER = /^(?:method_declaration|constructor_declaration|static_initializer|lambda_expression|class_body)$/;
const ONLY_LOOKS = /^(?:method_reference|scoped_identifier|binary_expression)$/;

/** A parsed file, and what its names mean. */
export class JavaFile extends JvmFile {
  readonly scopes: Scopes;
  readonly nameOf = nameOf;
  readonly literalsOf = literalsOf;

  constructor(tree: SyntaxTree) {
    super(tree, importsIn(withoutJavaComments(tree.text)));
    this.scopes = new Scopes(tree);
  }

  callOf(node: Node): Call | undefined {
    if (node.type === "method_reference") {
      const [receiver, label] = node.children;
      return label && { node, form: "reference", name: label.text, label, receiver, args: [] };
    }
    if (node.get("arguments")?.type !== "argument_list") return undefined;
    const form = node.type === "method_invocation" ? "method" : "new";
    const receiver = form === "method" ? node.get("object") : undefined;
    return { node, form, name: nameOf(node), label: node.get("name") ?? node, receiver, args: argumentsOf(node) };
  }

  dottedName(node: Node): string | undefined {
    return /^(?:identifier|field_access)$/.test(node.type) ? dottedName(node) : undefined;
  }

  declares(name: string, from: Node): boolean {
    return (this.scopes.find("variables", name, from) ?? this.scopes.find("types", name, from)) !== undefined;
  }

  variableOf(node: Node): Variable | undefined {
    return this.scopes.variableOf(node);
  }

  choicesOf(node: Node): Node[] | undefined {
    return node.type === "ternary_expression" ? node.children.slice(1) : undefined;
  }

  blockOf(node: Node): Node {
    return this.scopes.of(node).node;
  }

  ownersOf(node: Node): Node[] {
    return classesAround(this.scopes.of(node)).map((body) => body.parent ?? body);
  }

  memberOf(node: Node): Node | undefined {
    let outer = node.parent;
    while (outer && !MEMBER.test(outer.type)) outer = outer.parent;
    return outer;
  }

  get members(): JvmFile["members"] {
    const named = new Map<string, Node[]>();
    for (const node of this.tree.nodes) if (node.type === "method_declaration") append(named, nameOf(node), node);
    return { named, initialisers: this.tree.nodes.filter(({ type }) => type === "static_initializer") };
  }

  isHandedOn({ field, parent }: Node): boolean {
    return !/^(?:object|field|name|left)$/.test(field ?? "") && !ONLY_LOOKS.test(parent?.type ?? "");
  }

  isDiscarded({ parent }: Node): boolean {
    return /^(?:expression_statement|lambda_expression)$/.test(parent?.type ?? "");
  }

  /** Another type has other checked exceptions. */
  isPlainAlias({ declaration, type }: Variable): boolean {
    if (!/^(?:PrintStream|var)$/.test(nameOf(type))) return false;
    if (declaration.type === "resource") return true;
    const statement = declaration.type === "variable_declarator" ? declaration.parent : undefined;
    if (statement?.type !== "field_declaration") return statement !== undefined;
    // An annotation may have the field injected, or give it a setter.
    if (annotationsOf(statement).length > 0) return false;
    if (hasModifier(statement, "final")) return true;
    const { fieldsSetOnObjects, usesLombok } = entanglementsOf(this);
    return hasModifier(statement, "private") && !fieldsSetOnObjects.has(nameOf(declaration)) && !usesLombok;
  }

  isClosed(variable: Variable): boolean {
    return entanglementsOf(this).closed.has(variable);
  }

  mayBeCharacters(argument: Node | undefined): boolean {
    if (!argument) return false;
    const type = this.variableOf(argument)?.type ?? argument.get("type");
    return argument.type === "null_literal" || nameOf(argument) === "toCharArray" || /^char\b/.test(type?.text ?? "");
  }
}
