import {
  ADD_LISTENER,
  NOT_READING,
  PIPED,
  PROCESS_FIELD,
  READING_EVENT,
  STDIO_TRANSPORT,
} from "../../catalog/javascript/client.js";
import {
  callOf,
  keyOf,
  keyOn,
  memberOn,
  type Node,
  stringOf,
  withWrappers,
} from "../../languages/javascript/syntax/nodes.js";
import { connectOf } from "./connect.js";
import type { Objects, Trail } from "./objects.js";

/** The server's stderr, as the transport offers it and on its child process. */
export function stderrOf(objects: Objects, transport: Trail): Trail[] {
  return [transport, objects.property(transport, PROCESS_FIELD)].map((owner) => objects.property(owner, "stderr"));
}

/** The `"pipe"` of each transport whose stderr nothing can read. */
export function findUnreadPipes(objects: Objects): Node[] {
  const { values } = objects.file;
  const pipes = objects.nodes.flatMap((node) => {
    if (node.type !== "NewExpression" || !STDIO_TRANSPORT.test(values.apiOf(node.callee) ?? "")) return [];
    const piped = values.found(node.arguments[0], ["stderr"]).filter((value) => PIPED.includes(stringOf(value) ?? ""));
    if (piped.length === 0) return [];
    const transport = objects.trail([node]);
    const isHandedOn = transport.exits.some((use) => !connectOf(use));
    return isHandedOn || stderrOf(objects, transport).some(isRead) || isReadElsewhere(objects) ? [] : piped;
  });
  return [...new Set(pipes)];
}

function isRead({ uses, exits }: Trail): boolean {
  return exits.length > 0 || uses.some(reads);
}

function reads(stream: Node): boolean {
  const key = keyOn(stream);
  if (key === undefined) return withWrappers(stream).parent?.type === "ForOfStatement";
  const call = callOf(memberOn(stream) as Node);
  if (ADD_LISTENER.test(key) && READING_EVENT.test(stringOf(call?.arguments[0]) ?? "data")) return true;
  // These return the stream, so a reader may be chained on.
  return ADD_LISTENER.test(key) || NOT_READING.test(key) ? call !== undefined && reads(call) : true;
}

/** The transport can also be had from its client, or from a field that is not followed: `client.transport.stderr`. */
function isReadElsewhere(objects: Objects): boolean {
  const known = new Set(
    objects.instances(STDIO_TRANSPORT).flatMap((transport) => objects.property(transport, "stderr").uses),
  );
  return objects.nodes.some(
    (node) =>
      node.type === "MemberExpression" &&
      keyOf(node) === "stderr" &&
      !known.has(node) &&
      /transport/i.test(objects.file.textOf(node.object)) &&
      isRead(objects.trail([node])),
  );
}
