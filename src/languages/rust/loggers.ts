/** Finds the loggers that are set up to write to stdout. */
import { DESCRIPTOR } from "../../catalog/rust/descriptors.js";
import * as loggers from "../../catalog/rust/loggers.js";
import { insert } from "../../findings/edits.js";
import { type Edit, type Remedy, risky, safe } from "../../findings/finding.js";
import type { Located } from "../../findings/located.js";
import type { Node } from "../../tree-sitter/nodes.js";
import type { Package } from "./cargo.js";
import { usesOf } from "./chains.js";
import type { Names } from "./names.js";
import { calleeOf, lastName, methodOf, segmentsOf } from "./syntax.js";

/** After these, and as an argument of these, the type of the writer no longer matters. */
const FORGETS_TYPE = /^(?:(?:try_)?init|boxed|set_default)$/;
const TAKES_ANY_TYPE = /(?:^|\.)(?:Box\.new|set_global_default|chain|non_blocking|BoxMakeWriter\.new)$/;
/** The type of what these give depends on their argument's. */
const KEEPS_TYPE = /^with(?:_writer)?$/;

export function findLoggers(nodes: readonly Node[], names: Names, own: () => Package): Located[] {
  return nodes.flatMap((node) => {
    if (node.type === "call_expression" && !methodOf(node))
      return ofCall(node, names, own) ?? ofStream(node, names) ?? [];
    const isValue =
      /^(?:scoped_)?identifier$/.test(node.type) &&
      /^(?:arguments|let_declaration|block)$/.test(node.parent?.type ?? "");
    return (isValue && (ofTarget(node, names) ?? ofStream(node, names))) || [];
  });
}

export function isGivenToLogger(names: Names, node: Node): boolean {
  return loggers.TAKES_WRITER.test(takerOf(names, node));
}

/** The method or the function that the node is an argument of. */
function takerOf(names: Names, { parent }: Node): string {
  const call = parent?.type === "arguments" ? parent.parent : undefined;
  return (call && (methodOf(call)?.text ?? names.apisOf(calleeOf(call))[0])) ?? "";
}

function forgetsType(call: Node): boolean {
  return FORGETS_TYPE.test(lastName(methodOf(call)));
}

/** Whether the value ends only where any type will do, so that the code still compiles with another writer. */
function mayChangeType(names: Names, value: Node): boolean {
  return usesOf(value, forgetsType).ends.every((end) => {
    const taker = takerOf(names, end);
    if (forgetsType(end) || TAKES_ANY_TYPE.test(taker)) return true;
    return KEEPS_TYPE.test(taker) && mayChangeType(names, end.parent?.parent as Node);
  });
}

function findingOf({ range }: Node, name: string, action: string, ...remedies: Remedy[]): Located {
  return { range, fact: `${name} writes to stdout`, action, remedies, writesLater: true, stoppedBy: DESCRIPTOR };
}

function ofCall(call: Node, names: Names, own: () => Package): Located | undefined {
  const callee = calleeOf(call);
  if (names.matches(callee, loggers.TRACING_INIT.api)) return ofTracingInit(call, own);
  const fixed = loggers.FIXED_LOGGERS.find(({ api }) => names.matches(callee, api));
  if (fixed)
    return fixed.feature && own().hasFeature(fixed.name, fixed.feature)
      ? undefined
      : findingOf(call, fixed.name, fixed.action);

  const builder = loggers.BUILDERS.find(({ api }) => names.matches(callee, api));
  if (!builder) return undefined;
  const { calls } = usesOf(call, forgetsType);
  if (calls.some((each) => builder.unless.test(lastName(methodOf(each))))) return undefined;
  const isSafe = builder.isProven && mayChangeType(names, call);
  const action = `Add ${builder.cure}.`;
  return findingOf(call, builder.name, action, {
    description: action,
    edits: [insert(call.range[1], builder.cure)],
    isSafe,
  });
}

/** Another crate may turn the feature on, so its absence proves nothing. */
function ofTracingInit(call: Node, own: () => Package): Located {
  const { crate, feature, withFeature, withoutFeature } = loggers.TRACING_INIT;
  const callee = calleeOf(call);
  const [path, method] = [segmentsOf(callee), lastName(callee)];
  const action = `Build the subscriber with .with_writer(${loggers.STDERR}), and keep its filter.`;
  const builder = path.length > 2 ? path.slice(0, -1).join("::") : `${path[0]}::fmt`;
  const remedy =
    own().hasFeature(crate, feature) && path.length > 1
      ? safe(action, { range: callee.range, text: `${builder}()${withFeature}.${method}` })
      : risky(action, { range: call.range, text: withoutFeature(method) });
  return findingOf(call, "tracing_subscriber", action, remedy);
}

function ofTarget(node: Node, names: Names): Located | undefined {
  const match = names
    .apisOf(node)
    .map((api) => loggers.STDOUT_TARGET.exec(api))
    .find(Boolean);
  const name = match?.[1] ?? match?.[2];
  const edit = renamed(node, "Stderr");
  return name === undefined
    ? undefined
    : findingOf(node, name, "Use Stderr.", ...(edit ? [safe("Use Stderr.", edit)] : []));
}

/** `stdout` or `stdout()`, given to a logger. */
function ofStream(node: Node, names: Names): Located | undefined {
  const path = node.type === "call_expression" ? calleeOf(node) : node;
  if (names.streamOf(path) !== "stdout" || !isGivenToLogger(names, node)) return undefined;
  const [action, edit] = ["Give it stderr.", renamed(path, "stderr")];
  const isSafe = mayChangeType(names, node);
  const remedy =
    edit && isSafe ? safe(action, edit) : risky(action, edit ?? { range: path.range, text: loggers.STDERR });
  return findingOf(node, "A logger", action, remedy);
}

/** None for a bare name, whose `use` would be left unused. */
function renamed(path: Node, text: string): Edit | undefined {
  const name = path.get("name");
  return name && { range: name.range, text };
}
