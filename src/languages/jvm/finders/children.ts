import { RUNTIME } from "../../../catalog/jvm/runtime.js";
import { append } from "../../../util/collections.js";
import { insert } from "../../../findings/edits.js";
import { risky } from "../../../findings/finding.js";
import type { Located } from "../../../findings/located.js";
import type { Node } from "../../../tree-sitter/nodes.js";
import type { Call, JvmFile } from "../file.js";

const REDIRECT = "ProcessBuilder.Redirect";

/** A pipe would hang a child that fills it or waits on it, so both ends go to the null device. */
const DETACHED = `redirectInput(${REDIRECT}.DISCARD.file()).redirectOutput(${REDIRECT}.DISCARD).redirectError`;

/** The calls that give a child our stdout. `System.setOut` does not cover them. */
export function findChildren(file: JvmFile): Located[] {
  const byBuilder = new Map<Node, Call[]>();
  for (const call of file.calls)
    if (call.form === "method" && /^(?:inheritIO|redirectOutput)$/.test(call.name))
      append(byBuilder, builderOf(file, call.node), call);

  return [...byBuilder].flatMap(([builder, calls]) => {
    // Of the settings in one block, the last holds.
    const inOrder = calls.sort((a, b) => a.node.range[1] - b.node.range[1]);
    const last = new Map(inOrder.map((call) => [file.blockOf(call.node), call]));
    return [...last.values()].flatMap((call) => findingOf(file, call, builder) ?? []);
  });
}

function findingOf(file: JvmFile, { node: call, label: name, args }: Call, builder: Node): Located | undefined {
  const [target] = args;
  if (!target && name.text !== "inheritIO") return undefined;
  const edits = target
    ? [{ range: target.range, text: `${REDIRECT}.DISCARD` }]
    : [{ range: name.range, text: DETACHED }, insert(call.range[1] - 1, `${REDIRECT}.INHERIT`)];
  return {
    range: [name.range[0], call.range[1]],
    at: call.range[1] - 1,
    basis: target && file.nameOf(target) !== "INHERIT" ? "values" : undefined,
    fact: `${target ? "Redirect.INHERIT" : "inheritIO()"} lets a child write to stdout`,
    action: "Discard its output, or read it and copy it to System.err.",
    remedies: [risky("Discard the child's output.", ...edits)],
    isChild: true,
    mayStartServer: RUNTIME.test(file.callOf(builder)?.args[0]?.text ?? "unknown"),
  };
}

/** The start of a chain of calls, through a variable if there is one. */
function builderOf(file: JvmFile, call: Node): Node {
  const startOf = (chain: Node): Node => {
    const object = file.callOf(chain)?.receiver;
    return object ? startOf(object) : chain;
  };
  const start = startOf(call);
  const variable = file.variableOf(start);
  return variable ? startOf(variable.values[0] ?? variable.declaration) : start;
}
