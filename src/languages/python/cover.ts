/** The block that keeps one statement's prints off stdout. A redirect that stays would move the replies too. */
import { insert, lineBreakOf } from "../../findings/edits.js";
import { type Remedy, risky } from "../../findings/finding.js";
import { contains, type SyntaxTree } from "../../tree-sitter/nodes.js";
import { indentOf, insertBefore } from "./edits.js";
import { importAt, type Imported } from "./imports.js";
import { Values } from "./values.js";

const SIMPLE_STATEMENT = /^(?:expression|return|import|import_from)_statement$/;

/** None unless the offset is in a simple statement that starts its line and hands control to no other code. */
export function coverAt(tree: SyntaxTree, at: number): Remedy[] {
  const statement = tree.nodes.find(
    ({ type, range }) => SIMPLE_STATEMENT.test(type) && range[0] <= at && at < range[1],
  );
  const indent = statement && indentOf(tree.text, statement);
  if (!statement || indent === undefined || tree.hasError) return [];
  if (tree.nodes.some((node) => /^(?:yield|await|lambda)$/.test(node.type) && contains(statement, node))) return [];

  const values = new Values(tree);
  const [start] = statement.range;
  const imported = (module: string): Omit<Imported, "isPlain"> => {
    const { name, edits } = importAt(values, statement, module);
    const isInTime = edits.every(({ range }) => range[0] <= start);
    return { name, edits: isInTime ? edits : [insertBefore(values, statement, `import ${module}`)] };
  };
  const [contextlib, sys] = [imported("contextlib"), imported("sys")];
  const deeper = indent + (indent.includes("\t") ? "\t" : "    ");
  const opening = `with ${contextlib.name}.redirect_stdout(${sys.name}.stderr):${lineBreakOf(tree.text)}${deeper}`;
  return [
    risky("Send what this statement prints to stderr.", ...contextlib.edits, ...sys.edits, insert(start, opening)),
  ];
}
