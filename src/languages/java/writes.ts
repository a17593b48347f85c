import {
  IO_METHOD,
  OWN_TRANSPORT,
  STREAM_WRAPPER,
  SYSTEM_OUT,
  WRITE_METHOD,
  WRITES_TO_ARGUMENT,
} from "../../catalog/java.js";
import type { Payload } from "../../writes/write.js";
import { asPossibleReply, type Located, payloadOf, withoutAutofix } from "../tree-sitter/findings.js";
import type { Node } from "../tree-sitter/nodes.js";
import { remedyOf } from "./remedies.js";
import type { Scope } from "./scopes.js";
import { directly, type Stdout, stdoutOf } from "./streams.js";
import { argumentsOf, literalsOf, nameOf } from "./syntax.js";
import type { Values } from "./values.js";

/** These take stdout without writing to it, or write only what the protocol sends. */
const HARMLESS_TAKER = /Transport|Stdio|Rpc|^(?:setOut|requireNonNull|equals|FileOutputStream)$/;

/** The places that write to `System.out`, or hand it to something that will. */
export function findWrites(values: Values): Located[] {
  const writes = values.tree.nodes.flatMap((node) =>
    writesOf(values, node).filter(({ payload }) => payload === "text" || !isInTransport(values, node)),
  );
  return /\bSystem\.in\b/.test(values.tree.text) ? writes.map(asPossibleReply) : writes;
}

function writesOf(values: Values, node: Node): Located[] {
  switch (node.type) {
    case "method_reference":
      return ofMethod(values, node.children[0], node.children[1], () => "opaque");
    case "method_invocation": {
      const payload = (): Payload => payloadOf(literalsOf(argumentsOf(node)[0]));
      return [...ofMethod(values, node.get("object"), node.get("name"), payload), ...ofArguments(values, node)];
    }
    case "object_creation_expression":
      return ofArguments(values, node);
    default:
      return [];
  }
}

function isInTransport({ scopes }: Values, node: Node): boolean {
  let owner: Scope | undefined = scopes.of(node).owner;
  while (owner && !OWN_TRANSPORT.test(nameOf(owner.node.parent))) owner = owner.parent?.owner;
  return owner !== undefined;
}

function stdoutOfReceiver(values: Values, receiver: Node, method: string): Stdout | undefined {
  if (IO_METHOD.test(method) && receiver.text.endsWith("IO") && values.staticFieldOf(receiver) === "IO")
    return directly(receiver);
  return WRITE_METHOD.test(method) ? stdoutOf(values, receiver) : undefined;
}

function ofMethod(
  values: Values,
  receiver: Node | undefined,
  method: Node | undefined,
  payload: () => Payload,
): Located[] {
  const stdout = receiver && method && stdoutOfReceiver(values, receiver, method.text);
  if (!receiver || !method || !stdout) return [];
  const name = /^[\w.]{1,60}$/.test(receiver.text) ? `${receiver.text}.${method.text}` : method.text;
  const range: Located["range"] = [receiver.range[0], method.range[1]];
  return [{ ...findingOf(values, receiver, stdout), range, fact: `${name} writes to stdout`, payload: payload() }];
}

function ofArguments(values: Values, call: Node): Located[] {
  const name = nameOf(call);
  const given = argumentsOf(call);
  const isPaired = given.some((argument) => values.staticFieldOf(argument) === "System.in");
  if (isPaired || HARMLESS_TAKER.test(name) || STREAM_WRAPPER.test(name)) return [];
  return given.flatMap((argument) => {
    const stdout = stdoutOf(values, argument);
    const isSure = WRITES_TO_ARGUMENT.test(name);
    // The stream is kept for the protocol's sake, and goes to a transport by whatever way.
    if (!stdout || (stdout.keepers.length > 0 && !isSure)) return [];
    const finding: Located = {
      ...findingOf(values, argument, stdout),
      fact: `${name} is given System.out, and can write to stdout`,
      payload: name === "printStackTrace" ? "text" : "opaque",
    };
    return isSure ? finding : withoutAutofix(finding);
  });
}

function findingOf(values: Values, stream: Node, stdout: Stdout): Omit<Located, "fact"> {
  const { origin, isDescriptor, keepers } = stdout;
  const isKept = keepers.length > 0;
  const stoppedBy = isDescriptor ? [] : [SYSTEM_OUT];
  const action = `Use ${isDescriptor ? "FileDescriptor" : "System"}.err.`;
  const remedy = remedyOf(values, stream, stdout);
  return {
    range: stream.range,
    at: (isKept ? stream : origin).range[0],
    ...(isKept ? { captured: { at: origin.range[0], stoppedBy } } : { stoppedBy }),
    action,
    remedies: remedy ? [{ ...remedy, description: action }] : [],
  };
}
