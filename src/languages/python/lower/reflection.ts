/**
 * Lowers a `getattr` that reads data. With a name that is not known it would give every method of the object, and those
 * would then flow wherever the data does:
 *
 *     settings = {name: getattr(config, name) for name in FIELDS}
 */
import { FUNCTION_WORD, LOOKS_FOR_METHODS } from "../../../catalog/python/builtins.js";
import { binary } from "../../../ir/expressions.js";
import type { Expression } from "../../../ir/ir.js";
import type { Node } from "../../../tree-sitter/nodes.js";
import { argumentsOf } from "../syntax.js";
import { ownerOf } from "./bindings.js";
import { lowerExpression } from "./expressions.js";
import type { Lowering } from "./lowering.js";

/** Gives nothing if the member may be meant to be called. */
export function lowerFieldLookUp(lowering: Lowering, call: Node): Expression | undefined {
  const [owner, name, fallback] = argumentsOf(call);
  if (!name || /string$|operator$/.test(name.type) || mayBeCalled(call)) return undefined;
  const object = lowering.builder.temporary();
  lowering.builder.assign(object, lowerExpression(lowering, owner));
  const field: Expression = { kind: "index", object, key: lowerExpression(lowering, name) };
  return fallback ? binary("either", field, lowerExpression(lowering, fallback)) : field;
}

function mayBeCalled(call: Node): boolean {
  const { field, parent = call } = call;
  const around = ownerOf(call);
  const target = (parent.get("left") ?? parent.get("name"))?.text;
  const taker = parent.type === "return_statement" ? around.get("name") : parent.parent?.get("function");
  if (field === "function" || FUNCTION_WORD.test(`${target} ${taker?.text} ${call.text}`)) return true;
  const { text } = around;
  return LOOKS_FOR_METHODS.test(text) || (target !== undefined && text.includes(`${target}(`));
}
