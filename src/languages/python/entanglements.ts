/** What a file does elsewhere that an edit has to allow for. */
import { COMMAND_LIBRARY } from "../../catalog/python/command-lines.js";
import { STDERR_REPLACER, STDOUT, STREAM_REOPENER } from "../../catalog/python/writers.js";
import type { Node } from "../../tree-sitter/nodes.js";
import { argumentsOf, calleeOf, lastName, stringOf } from "./syntax.js";
import type { Values } from "./values.js";

export interface Entanglements {
  /** It puts something other than the process's stderr in `sys.stderr`. */
  replacesStderr: boolean;
  /** It asks whether a stream is stdout. */
  comparesStdout: boolean;
  /** The names that are bound or unbound in ways that `Scopes` does not follow. */
  reboundNames: Set<string>;
  /** The variables and fields that it passes, returns or stores, as they are spelt. */
  handedOn: Set<string>;
  /** Those whose entries or fields it changes. */
  changed: Set<string>;
  /** It uses a library for subcommands. */
  hasCommands: boolean;
}

const GROUP =
  /^(?:expression_list|pattern_list|tuple(?:_pattern)?|list|parenthesized_expression|(?:constrained_)?type)$/;
const BINDER = /^(?:delete_statement|splat_pattern|as_pattern_target|type_alias_statement)$/;

const known = new WeakMap<Values, Entanglements>();

export function entanglementsOf(values: Values): Entanglements {
  let found = known.get(values);
  if (found) return found;
  const { nodes } = values.tree;
  found = {
    replacesStderr: nodes.some((node) => replacesStderr(values, node)),
    comparesStdout: nodes.some(
      (node) => outermost(node).parent?.type === "comparison_operator" && STDOUT.test(values.apiOf(node) ?? ""),
    ),
    reboundNames: new Set(nodes.filter(isRebinding).map(({ text }) => text)),
    handedOn: new Set(nodes.filter(isHandedOn).map(({ text }) => text)),
    changed: new Set(nodes.flatMap((node) => changedBy(node)?.text ?? [])),
    hasCommands: COMMAND_LIBRARY.test(values.tree.text),
  };
  known.set(values, found);
  return found;
}

function replacesStderr(values: Values, node: Node): boolean {
  if (node.type === "call") {
    const callee = calleeOf(node);
    const [first, second] = argumentsOf(node);
    const isNamed =
      stringOf(first) === "sys.stderr" || (stringOf(second) === "stderr" && values.apiOf(first) === "sys");
    return (
      STDERR_REPLACER.test(values.apiOf(callee) ?? "") ||
      (isNamed && /^(?:patch|object|setattr)$/.test(lastName(callee) ?? ""))
    );
  }
  if (node.type !== "attribute" || lastName(node) !== "stderr" || values.apiOf(node) !== "sys.stderr") return false;
  const target = outermost(node);
  if (target.field !== "left" || target.parent?.type !== "assignment") return false;
  const value = target.parent.get("right");
  const isReopened = STREAM_REOPENER.test(values.apiOf(value) ?? "") && /stderr|\(2\b/.test(value?.text ?? "");
  return !isReopened;
}

function isHandedOn({ type, field, parent }: Node): boolean {
  const isName = type === "attribute" || (type === "identifier" && parent?.type !== "dotted_name");
  return isName && !/^(?:object|attribute|left|name|function)$/.test(field ?? "");
}

/** `options[key] = value`, `options.key = value`, `options |= more` and `options.update(more)` change `options`. */
function changedBy(node: Node): Node | undefined {
  if (node.type === "augmented_assignment") return node.get("left");
  if (node.type === "assignment") return node.get("left")?.get("value") ?? node.get("left")?.get("object");
  const isChange = node.field === "function" && /^(?:update|setdefault|pop)$/.test(lastName(node) ?? "");
  return isChange ? node.get("object") : undefined;
}

function isRebinding(node: Node): boolean {
  const { type, parent } = node;
  if (type !== "identifier" || !parent) return false;
  if (parent.type === "dotted_name")
    return parent.children.length === 1 && /^(?:case|keyword|union)_pattern$/.test(parent.parent?.type ?? "");
  if (parent.type === "as_pattern") return parent.parent?.type === "case_pattern";
  // An annotation alone makes a name local.
  if (parent.type === "assignment") return node.field === "left" && !parent.get("right");
  const owner = outermost(node).parent;
  return BINDER.test(owner?.type ?? "") || owner?.field === "type_parameters";
}

/** The node with the brackets and lists around it. */
function outermost(node: Node): Node {
  let outer = node;
  while (outer.parent && GROUP.test(outer.parent.type)) outer = outer.parent;
  return outer;
}
