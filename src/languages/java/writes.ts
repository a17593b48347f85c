/** Finds the calls that the file itself shows to write to `System.out`. */
import { IO_METHOD, OWN_TRANSPORT, SYSTEM_OUT, WRITE_METHOD, WRITES_TO_ARGUMENT } from "../../catalog/java/runtime.js";
import { type Located, payloadOf } from "../../findings/located.js";
import type { Node } from "../../tree-sitter/nodes.js";
import { remedyOf } from "./remedies.js";
import type { Scope } from "./scopes.js";
import { directly, type Stdout, stdoutOf } from "./streams.js";
import { argumentsOf, literalsOf, nameOf } from "./syntax.js";
import type { JavaFile } from "./file.js";

/** A call that the file shows to be a write. */
export interface Write {
  call: Node;
  origin: Node;
  finding: Located;
}

export function findWrites(file: JavaFile): Write[] {
  return file.tree.nodes.flatMap((node) => writesOf(file, node));
}

function writesOf(file: JavaFile, node: Node): Write[] {
  if (node.type === "method_reference") return ofMethod(file, node, node.children[0], node.children[1]);
  if (node.type !== "method_invocation") return [];
  return [...ofMethod(file, node, node.get("object"), node.get("name")), ...ofArguments(file, node)];
}

export function isInTransport({ scopes }: JavaFile, node: Node): boolean {
  let owner: Scope | undefined = scopes.of(node).owner;
  while (owner && !OWN_TRANSPORT.test(nameOf(owner.node.parent))) owner = owner.parent?.owner;
  return owner !== undefined;
}

function stdoutOfReceiver(file: JavaFile, receiver: Node, method: string): Stdout | undefined {
  if (IO_METHOD.test(method) && receiver.text.endsWith("IO") && file.staticFieldOf(receiver) === "IO")
    return directly(receiver);
  return WRITE_METHOD.test(method) ? stdoutOf(file, receiver) : undefined;
}

function ofMethod(file: JavaFile, call: Node, receiver: Node | undefined, method: Node | undefined): Write[] {
  const stdout = receiver && method && stdoutOfReceiver(file, receiver, method.text);
  if (!receiver || !method || !stdout) return [];
  const name = /^[\w.]{1,60}$/.test(receiver.text) ? `${receiver.text}.${method.text}` : method.text;
  const finding: Located = {
    ...findingOf(file, receiver, stdout),
    range: [receiver.range[0], method.range[1]],
    fact: `${name} writes to stdout`,
    payload: payloadOf(literalsOf(argumentsOf(call)[0])),
  };
  return [{ call, origin: stdout.origin, finding }];
}

function ofArguments(file: JavaFile, call: Node): Write[] {
  const name = nameOf(call);
  return (WRITES_TO_ARGUMENT.test(name) ? argumentsOf(call) : []).flatMap((argument) => {
    const stdout = stdoutOf(file, argument);
    if (!stdout) return [];
    const payload = name === "printStackTrace" ? "text" : "opaque";
    const finding: Located = { ...findingOf(file, argument, stdout), fact: givenTo(call), payload };
    return { call, origin: stdout.origin, finding };
  });
}

export function givenTo(call: Node): string {
  return `${nameOf(call) || "A constructor"} is given System.out, and can write to stdout`;
}

export function findingOf(file: JavaFile, stream: Node, stdout: Stdout): Omit<Located, "fact"> {
  const { origin, isDescriptor, keepers } = stdout;
  const isKept = keepers.length > 0;
  const stoppedBy = isDescriptor ? [] : [SYSTEM_OUT];
  const action = `Use ${isDescriptor ? "FileDescriptor" : "System"}.err.`;
  const remedy = remedyOf(file, stream, stdout);
  return {
    range: stream.range,
    at: (isKept ? stream : origin).range[0],
    ...(isKept ? { captured: { at: origin.range[0], stoppedBy } } : { stoppedBy }),
    action,
    remedies: remedy ? [{ ...remedy, description: action }] : [],
  };
}
