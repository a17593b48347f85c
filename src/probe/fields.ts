// A reply can have any shape.
import jsonRpc from "./json-rpc.cjs";

export function field(value: unknown, name: string): unknown {
  return jsonRpc.isObject(value) ? value[name] : undefined;
}

export function items(value: unknown, name: string): unknown[] {
  const list = field(value, name);
  return Array.isArray(list) ? list : [];
}
