/** Lowers composite literals. */
import { COMMAND_PACKAGE, COMMAND_TYPE } from "../../../catalog/go/runtime.js";
import { constant, list, UNKNOWN } from "../../../ir/expressions.js";
import type { Argument, Expression } from "../../../ir/ir.js";
import type { Node } from "../../../tree-sitter/nodes.js";
import { bareType } from "../syntax.js";
import { giveToCommand } from "./commands.js";
import { type GoLowering, keyOf } from "./lowering.js";
import { COLLECTION, structOf } from "./types.js";

/** `type` is that of the literal around it, where the body stands by itself. */
export function lowerLiteral(lowering: GoLowering, body: Node, written: Node | undefined): Expression {
  const { builder, file } = lowering;
  const type = bareType(written);
  const declared = type?.type === "type_identifier" ? file.declarationOf(type.text, type)?.get("type") : undefined;
  const elementType = [type, declared].find((each) => COLLECTION.test(each?.type ?? ""))?.children.at(-1);
  const lower = (element: Node | undefined): Expression => {
    const inner = element?.children[0];
    return inner?.type === "literal_value" ? lowerLiteral(lowering, inner, elementType) : lowering.expression(inner);
  };
  const parts = body.children.map((node) => ({ key: node.get("key"), value: node.get("value") ?? node }));
  if (type?.type === "map_type")
    return { kind: "dictionary", entries: parts.map(({ key, value }) => ({ key: lower(key), value: lower(value) })) };
  if (COLLECTION.test(type?.type ?? "")) return list(parts.map(({ value }) => lower(value)));

  const isField = (key: Node | undefined): key is Node => !elementType && key?.children[0]?.type === "identifier";
  if (!type)
    return {
      kind: "record",
      entries: parts.map(({ key, value }) => ({
        key: isField(key) ? constant(keyOf(key.text)) : UNKNOWN,
        value: lower(value),
      })),
    };
  const owner = lowering.type(type) ?? structOf(lowering, type);
  const api = file.apiOf(type);
  if (COMMAND_TYPE.test(api) && COMMAND_PACKAGE.test(api.replace(COMMAND_TYPE, ""))) {
    const command = builder.call(body.range, owner, []);
    for (const { key, value } of parts) giveToCommand(lowering, command, key?.text ?? "", value, lower(value));
    return command;
  }
  const args = parts.map(({ key, value }): Argument => ({
    value: lower(value),
    name: isField(key) ? keyOf(key.text) : undefined,
  }));
  return builder.call(body.range, owner, args, { form: "new" });
}
