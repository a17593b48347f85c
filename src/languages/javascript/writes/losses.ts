/** What a remedy would lose with the code that it overwrites. Every remedy for JavaScript is checked here. */
import { calleeName, MAX_DEPTH, type Node, receiverOf, settled, stringOf } from "../syntax/nodes.js";
import type { Values } from "../syntax/values.js";
import type { LintedFile } from "./linted-file.js";
import type { Edit } from "../../../findings/finding.js";
import type { Write } from "./write.js";

const STRING_OR_COMMENT = /(["'`])(?:\\[^]|(?!\1)[^\\])*\1|\/\*[^]*?\*\/|\/\/.*/g;

/** A remedy that drops a comment is not offered, and one that drops an effect or a choice is only suggested. */
export function withoutLosses(file: LintedFile, write: Write): Write {
  const keepsMeaning = ({ overwrites }: Edit): boolean => !overwrites || isPlain(file.values, overwrites);
  const remedies = write.remedies
    .filter(({ edits }) => !edits.some((edit) => dropsComment(file, edit)))
    .map((remedy) => ({ ...remedy, isSafe: remedy.isSafe && remedy.edits.every(keepsMeaning) }));
  return { ...write, remedies };
}

/** It reads the text, since not every parser gives the comments. */
export function dropsComment(file: LintedFile, edit: Edit): boolean {
  const pieces = file.textOf(edit).match(STRING_OR_COMMENT) ?? [];
  return pieces.some((piece) => piece.startsWith("/") && !edit.text.includes(piece));
}

/** Whether an expression always has the one value that it is traced to, and does nothing besides giving it. */
function isPlain(values: Values, expression: Node, depth = 0): boolean {
  if (depth > MAX_DEPTH) return false;
  const node = settled(expression);
  const follows = (next: Node | null | undefined): boolean => next != null && isPlain(values, next, depth + 1);
  const hasOnePlainValue = (): boolean => {
    const [value, other] = values.alternatives(node);
    return !other && value !== node && follows(value);
  };
  switch (node.type) {
    case "Literal":
    case "ImportExpression":
    case "ThisExpression":
      return true;
    case "ArrayExpression":
      return node.elements.every(follows);
    case "SpreadElement":
      return follows(node.argument);
    case "Identifier": {
      const variable = values.variableOf(node);
      const binding = variable && values.bindingOfVariable(variable);
      if (!binding || "module" in binding) return !variable || binding !== undefined;
      // A variable that is assigned later may still be empty here.
      if (binding.value.parent?.type !== "VariableDeclarator") return false;
      return binding.path.length === 0 || values.apiOf(node) ? follows(binding.value) : hasOnePlainValue();
    }
    case "MemberExpression":
      if (node.computed && !follows(node.property)) return false;
      return values.apiOf(node) ? follows(node.object) : hasOnePlainValue();
    case "CallExpression":
      // Further arguments of `bind` are passed to every call.
      if (calleeName(node) === "bind") return node.arguments.length <= 1 && follows(receiverOf(node));
      return values.isRequire(node) || values.apiOf(node.callee) === "Java.type";
    default:
      return stringOf(node) !== undefined;
  }
}
