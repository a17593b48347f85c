/** Finds the calls that the file itself shows to write to `System.out`. */
import {
  IO_METHOD,
  OWN_TRANSPORT,
  SYSTEM_OUT,
  WRITE_METHOD,
  WRITES_TO_ARGUMENT,
} from "../../../catalog/jvm/runtime.js";
import { type Located, payloadOf } from "../../../findings/located.js";
import type { Node } from "../../../tree-sitter/nodes.js";
import { remedyOf } from "./remedies.js";
import { directly, type Stdout, stdoutOf } from "./streams.js";
import type { Call, JvmFile } from "../file.js";

/** A call that the file shows to be a write. */
export interface Write {
  call: Node;
  origin: Node;
  finding: Located;
}

export function findWrites(file: JvmFile): Write[] {
  return file.calls.flatMap((call) => [...ofMethod(file, call), ...ofArguments(file, call)]);
}

export function isInTransport(file: JvmFile, node: Node): boolean {
  return file.ownersOf(node).some((owner) => OWN_TRANSPORT.test(file.nameOf(owner)));
}

function stdoutOfReceiver(file: JvmFile, receiver: Node, method: string): Stdout | undefined {
  if (IO_METHOD.test(method) && receiver.text.endsWith("IO") && file.staticFieldOf(receiver) === "IO")
    return directly(receiver);
  return WRITE_METHOD.test(method) ? stdoutOf(file, receiver) : undefined;
}

function ofMethod(file: JvmFile, { node: call, receiver, label: method, args }: Call): Write[] {
  const stdout = receiver && stdoutOfReceiver(file, receiver, method.text);
  if (!receiver || !stdout) return [];
  const name = /^[\w.]{1,60}$/.test(receiver.text) ? `${receiver.text}.${method.text}` : method.text;
  const finding: Located = {
    ...findingOf(file, receiver, stdout),
    range: [receiver.range[0], method.range[1]],
    fact: `${name} writes to stdout`,
    payload: payloadOf(file.literalsOf(args[0])),
  };
  return [{ call, origin: stdout.origin, finding }];
}

function ofArguments(file: JvmFile, { node: call, name, args }: Call): Write[] {
  return (WRITES_TO_ARGUMENT.test(name) ? args : []).flatMap((argument) => {
    const stdout = stdoutOf(file, argument);
    if (!stdout) return [];
    const payload = name === "printStackTrace" ? "text" : "opaque";
    const finding: Located = { ...findingOf(file, argument, stdout), fact: givenTo(name), payload };
    return { call, origin: stdout.origin, finding };
  });
}

export function givenTo(name: string): string {
  return `${name || "A constructor"} is given System.out, and can write to stdout`;
}

export function findingOf(file: JvmFile, stream: Node, stdout: Stdout): Omit<Located, "fact"> {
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
