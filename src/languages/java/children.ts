import { RUNTIME } from "../../catalog/java/runtime.js";
import { append } from "../../util/collections.js";
import { insert } from "../../findings/edits.js";
import { risky } from "../../findings/finding.js";
import type { Located } from "../../findings/located.js";
import type { Node } from "../../tree-sitter/nodes.js";
import { argumentsOf, nameOf } from "./syntax.js";
import type { JavaFile } from "./file.js";

const REDIRECT = "ProcessBuilder.Redirect";

/** A pipe would hang a child that fills it or waits on it, so both ends go to the null device. */
const DETACHED = `redirectInput(${REDIRECT}.DISCARD.file()).redirectOutput(${REDIRECT}.DISCARD).redirectError`;

/** The calls that give a child our stdout. `System.setOut` does not cover them. */
export function findChildren(file: JavaFile): Located[] {
  const byBuilder = new Map<Node, Node[]>();
  for (const node of file.tree.nodes)
    if (node.type === "method_invocation" && /^(?:inheritIO|redirectOutput)$/.test(nameOf(node)))
      append(byBuilder, builderOf(file, node), node);

  return [...byBuilder].flatMap(([builder, calls]) => {
    // Of the settings in one block, the last holds.
    const last = new Map(calls.sort((a, b) => a.range[1] - b.range[1]).map((call) => [file.scopes.of(call), call]));
    return [...last.values()].flatMap((call) => findingOf(call, builder) ?? []);
  });
}

function findingOf(call: Node, builder: Node): Located | undefined {
  const [target] = argumentsOf(call);
  if (!target && nameOf(call) !== "inheritIO") return undefined;
  const name = call.get("name") ?? call;
  const edits = target
    ? [{ range: target.range, text: `${REDIRECT}.DISCARD` }]
    : [{ range: name.range, text: DETACHED }, insert(call.range[1] - 1, `${REDIRECT}.INHERIT`)];
  return {
    range: [name.range[0], call.range[1]],
    at: call.range[1] - 1,
    basis: target && nameOf(target) !== "INHERIT" ? "values" : undefined,
    fact: `${target ? "Redirect.INHERIT" : "inheritIO()"} lets a child write to stdout`,
    action: "Discard its output, or read it and copy it to System.err.",
    remedies: [risky("Discard the child's output.", ...edits)],
    isChild: true,
    mayStartServer: RUNTIME.test(argumentsOf(builder)[0]?.text ?? "unknown"),
  };
}

/** The start of a chain of calls, through a variable if there is one. */
function builderOf(file: JavaFile, call: Node): Node {
  const startOf = (chain: Node): Node => {
    const object = chain.type === "method_invocation" ? chain.get("object") : undefined;
    return object ? startOf(object) : chain;
  };
  const start = startOf(call);
  const variable = file.scopes.variableOf(start);
  return variable ? startOf(variable.values[0] ?? variable.declaration) : start;
}
