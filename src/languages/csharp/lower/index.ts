/** Lowers C#. A file is a module that exports its types and extension methods, and whose top level sets its static fields. */
import { COMMAND_LINE, START } from "../../../catalog/csharp/runtime.js";
import { Builder } from "../../../ir/builder.js";
import { directivesOf } from "../../../ir/directives.js";
import type { Lowered } from "../../../ir/emitter.js";
import { global, member, positional } from "../../../ir/expressions.js";
import type { Expression } from "../../../ir/ir.js";
import { findCSharpComments } from "../../../tree-sitter/comments.js";
import type { Node, SyntaxTree } from "../../../tree-sitter/nodes.js";
import { declarationsIn, isConditional } from "../syntax.js";
import { lowerTypes } from "./classes.js";
import { Lowering } from "./lowering.js";
import { classOf } from "./names.js";
import { lowerBlock } from "./statements.js";
import { keyOf, type Type, typesIn } from "./types.js";

/** Returns nothing if a syntax error has swallowed the place where the file starts serving. */
export function lower({ text, root, nodes, hasError }: SyntaxTree): Lowered | undefined {
  if (hasError && nodes.some((node) => node.type === "ERROR" && START.test(node.text))) return undefined;
  const builder = new Builder(directivesOf(text, () => findCSharpComments(text)));
  const declarations = declarationsIn(root);
  const types = typesIn(builder, declarations);
  const usings = declarations.filter(({ type }) => type === "using_directive");
  const lowering = new Lowering(builder, usings, types);
  lowerTypes(lowering, types);

  const main = topLevelOf(lowering, root) ?? mainOf(types);
  const range = [text.length, text.length + 1] as const;
  const run = (): void =>
    void builder.call(range, main as Expression, positional(global(COMMAND_LINE)), { isAwaited: true });
  if (main) builder.if(-1, () => ({ kind: "module", part: "is-main" }), -1, { range, lower: run });
  return builder.finish();
}

function mainOf(types: readonly Type[]): Expression | undefined {
  const type = types.find(({ members }) => members.get("Main")?.isStatic);
  return type && member(classOf(type), keyOf("Main"));
}

/** The statements outside any type, as the function that the compiler makes of them. */
function topLevelOf(lowering: Lowering, root: Node): Expression | undefined {
  const { builder } = lowering;
  const hasStatements = (node: Node): boolean => declarationsIn(node).some(({ type }) => type.endsWith("_statement"));
  const statements = root.children.flatMap((node) =>
    node.type === "global_statement" ? node.children : isConditional(node) && hasStatements(node) ? node : [],
  );
  const [start, end] = [statements[0]?.range[0], statements.at(-1)?.range[1]];
  if (start === undefined || end === undefined) return undefined;
  // A comment before the first statement is not about the whole function.
  return builder.function([start - 1, end], { isAsync: true }, [{ name: "args", kind: "plain" }], ([args]) => {
    builder.assign(builder.declare("args"), args as Expression);
    lowerBlock(lowering, statements);
  });
}
