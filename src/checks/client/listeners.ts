import { PROCESS_FIELD, STDIO_TRANSPORT } from "../../catalog/javascript/client.js";
import { type Node, stringOf } from "../../languages/javascript/syntax/nodes.js";
import { callsOn, type Objects, type Trail } from "./objects.js";
import { stderrOf } from "./stderr.js";

export interface Removal {
  node: Node;
  /** What stops working: the SDK's own listeners for replies or for the server's end, or only other code's. */
  loses: "replies" | "close" | "others";
}

export function findRemovals(objects: Objects): Removal[] {
  const found = new Map<Node, Removal>();
  const add = (emitter: Trail, loses: Removal["loses"], event?: string): void => {
    for (const node of callsOn([emitter], "removeAllListeners")) {
      const isHit = node.arguments.length === 0 || stringOf(node.arguments[0]) === event;
      found.set(node, { node, loses: isHit ? loses : "others" });
    }
  };
  for (const transport of objects.instances(STDIO_TRANSPORT)) {
    const child = objects.property(transport, PROCESS_FIELD);
    add(child, "close", "close");
    add(objects.property(child, "stdout"), "replies", "data");
    for (const stream of [objects.property(child, "stdin"), ...stderrOf(objects, transport)]) add(stream, "others");
  }
  return [...found.values()];
}
