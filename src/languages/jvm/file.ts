import { STREAM_WRAPPER } from "../../catalog/jvm/runtime.js";
import type { Node, SyntaxTree } from "../../tree-sitter/nodes.js";
import { memo } from "../../util/collections.js";
import type { Imports } from "./imports.js";

export interface Call {
  node: Node;
  /** A `reference` to a method makes the call later. */
  form: "method" | "new" | "reference";
  name: string;
  /** Where the name is spelt. */
  label: Node;
  receiver: Node | undefined;
  args: readonly Node[];
}

export interface Variable {
  declaration: Node;
  type?: Node;
  /** Its initialiser and all that is assigned to it. */
  values: Node[];
}

/** A parsed file as the finders see it, in either syntax. */
export abstract class JvmFile {
  readonly tree: SyntaxTree;
  readonly imports: Imports;
  readonly #named = new Map<string, Call[]>();
  #calls: Call[] | undefined;
  #byReceiver: Map<Node | undefined, Call> | undefined;

  constructor(tree: SyntaxTree, imports: Imports) {
    this.tree = tree;
    this.imports = imports;
  }

  get calls(): Call[] {
    return (this.#calls ??= this.tree.nodes.flatMap((node) => this.callOf(node) ?? []));
  }

  callsNamed(name: string): Call[] {
    return memo(this.#named, name, () => this.calls.filter((call) => call.name === name));
  }

  /** The call of a method on the node. */
  callOn(receiver: Node): Call | undefined {
    this.#byReceiver ??= new Map(this.calls.flatMap((call) => (call.form === "method" ? [[call.receiver, call]] : [])));
    return this.#byReceiver.get(receiver);
  }

  /** What a writer that this makes is made around. */
  wrappedBy(node: Node): Node | undefined {
    const call = this.callOf(node);
    return call?.form === "new" && STREAM_WRAPPER.test(call.name) ? call.args[0] : undefined;
  }

  /** The qualified name of a static field, such as `System.out`, however it is imported. `java.lang.` is left out. */
  staticFieldOf(node: Node): string | undefined {
    const dotted = this.dottedName(node);
    const first = dotted?.split(".")[0];
    if (first === undefined || this.declares(first, node)) return undefined;
    const named = this.imports.named(first);
    const isFromSystem =
      dotted === first && this.imports.staticWildcards.some(({ module }) => module === "java.lang.System");
    const prefix = named ? [named.module, ...named.path].join(".") : isFromSystem ? `System.${first}` : first;
    return (prefix + dotted?.slice(first.length)).replace(/^java\.lang\./, "");
  }

  abstract callOf(node: Node): Call | undefined;
  /** The last name of a variable, a field, a call or a type. */
  abstract nameOf(node: Node | undefined): string;
  /** `a.b.c`, if the expression is nothing but names. */
  abstract dottedName(node: Node): string | undefined;
  /** Whether the file has a variable or a type of this name, in sight of the node. */
  abstract declares(name: string, from: Node): boolean;
  /** Of a name or of `this.name`. */
  abstract variableOf(node: Node): Variable | undefined;
  /** The arms of a conditional expression. */
  abstract choicesOf(node: Node): Node[] | undefined;
  /** The literal pieces of a string, or of one that is added to or formatted. */
  abstract literalsOf(node: Node | undefined): string[];
  /** The block that holds the node. */
  abstract blockOf(node: Node): Node;
  /** The classes that hold the node, from the inside out, and then the file. */
  abstract ownersOf(node: Node): Node[];
  /** The function or the initialiser that holds the node. */
  abstract memberOf(node: Node): Node | undefined;
  /** The functions, by their names, and the code that runs before `main`. */
  abstract get members(): { named: Map<string, Node[]>; initialisers: (Node | undefined)[] };
  /** Whether the expression's value goes anywhere, as opposed to being looked into or compared. */
  abstract isHandedOn(node: Node): boolean;
  /** Whether the value of a call is thrown away, or nearly always is. */
  abstract isDiscarded(call: Node): boolean;
  /** Whether no other code can set the variable, and `System.err` has its type. */
  abstract isPlainAlias(variable: Variable): boolean;
  abstract isClosed(variable: Variable): boolean;
  /** `PrintStream` has an overload for an array of characters. */
  abstract mayBeCharacters(argument: Node | undefined): boolean;
}
