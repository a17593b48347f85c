/** Turns the cures of the catalog into edits. */
import { type Cure, keyword, type Test } from "../../catalog/leak.js";
import { CURE_IMPORTS, type PythonLeak } from "../../catalog/python/leaks.js";
import { insert } from "../../findings/edits.js";
import type { Edit, Remedy } from "../../findings/finding.js";
import type { Node } from "../../tree-sitter/nodes.js";
import { addArgument, insertBefore, replace } from "./edits.js";
import { entanglementsOf } from "./entanglements.js";
import { importAt } from "./imports.js";
import { optionOf } from "./options.js";
import { calleeOf } from "./syntax.js";
import type { Values } from "./values.js";

const IMPORTED_NAME = new RegExp(String.raw`\b(?:${Object.keys(CURE_IMPORTS).join("|")})\b`, "g");

/** None if the cure is only advice, or cannot be written at this call. */
export function remedyOf(values: Values, call: Node, leak: PythonLeak, cure: Cure): Remedy | undefined {
  const template = cure.before ?? cure.set;
  if (typeof template !== "string") return undefined;
  const imports: ReturnType<typeof importAt>[] = [];
  const code = template.replace(IMPORTED_NAME, (name) => {
    const module = CURE_IMPORTS[name];
    const imported = module === undefined ? importAt(values, call, name) : importAt(values, call, module, name);
    imports.push(imported);
    return imported.name;
  });
  const test = cure.key === undefined ? leak.when?.[0] : keyword(cure.key, undefined);
  const edits = cure.before ? statementBefore(values, call, code) : test && setting(values, call, test, code);
  return (
    edits && {
      description: cure.action,
      edits: [...imports.flatMap((imported) => imported.edits), ...edits],
      isSafe:
        cure.effect === "same" && imports.every(({ isPlain }) => isPlain) && !entanglementsOf(values).replacesStderr,
    }
  );
}

function setting(values: Values, call: Node, test: Test, code: string): Edit[] | undefined {
  const option = optionOf(values, call, test);
  if (option.kind !== "missing") return option.kind === "found" ? [replace(option.value, code)] : undefined;
  const { holder } = option;
  const [key] = test.path;
  if (holder === call)
    return addArgument(values, call, `${test.keyword}=${key === undefined ? code : `{"${key}": ${code}}`}`);
  if (holder.type === "call") return addArgument(values, holder, `${key}=${code}`);
  const last = holder.children.at(-1);
  return [last ? insert(last.range[1], `, "${key}": ${code}`) : insert(holder.range[0] + 1, `"${key}": ${code}`)];
}

/** The statement continues the name of the module that is called. */
function statementBefore(values: Values, call: Node, code: string): Edit[] | undefined {
  const module = calleeOf(call).get("object");
  if (module?.type !== "identifier" || values.definitionOf(module)?.kind !== "import") return undefined;
  return [insertBefore(values, call, module.text + code)];
}
