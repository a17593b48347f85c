/** Finds where stdout is named as a value. Only the analysis can tell whether other code writes through it. */
import { PROTOCOL_TAKER, SYSTEM_OUT } from "../../catalog/java/runtime.js";
import { type Located, withoutAutofix } from "../../findings/located.js";
import { contains, type Node } from "../../tree-sitter/nodes.js";
import type { JavaFile } from "./file.js";
import { isWrapper, type Stdout, stdoutOf, streamNamedBy } from "./streams.js";
import { argumentsOf, nameOf } from "./syntax.js";
import { findingOf, givenTo, isInTransport, type Write } from "./writes.js";

/** These take a stream without writing to it. */
const KEEPER = /^(?:requireNonNull|equals|setOut)$/;
const ONLY_LOOKS = /^(?:method_reference|scoped_identifier|binary_expression)$/;

/** The `writes` are judged by themselves. */
export function findHandedOn(file: JavaFile, writes: readonly Write[]): Located[] {
  const named = file.tree.nodes.flatMap((node) => (isHandedOn(node) && streamNamedBy(file, node)) || []);
  const takers = named.length > 0 ? takersOf(file) : [];
  return named.flatMap((stdout) => {
    const { origin, isDescriptor } = stdout;
    const own = takers.filter((taker) => taker.stdout.origin === origin);
    if (isInTransport(file, origin) || own.some(({ call }) => isForProtocol(file, call))) return [];
    const taker = own.find((each) => each.stdout.keepers.length === 0 && !KEEPER.test(nameOf(each.call)));
    if (!taker && isSavedFromRedirect(file, origin)) return [];
    const except = writes.filter((write) => write.origin === origin).map(({ call }) => call.range[1] - 1);
    const at = origin.range[0];
    return withoutAutofix({
      ...findingOf(file, origin, stdout),
      fact: taker
        ? givenTo(taker.call)
        : `${isDescriptor ? "FileDescriptor" : "System"}.out is handed on here, and written to`,
      basis: "mention",
      except,
      // A stream that is kept may be the protocol's, and go to a library's transport by whatever way.
      suspectsLibraries: taker !== undefined,
      stoppedBy: [],
      captured: { at, stoppedBy: isDescriptor ? [] : [SYSTEM_OUT] },
      payload: "opaque",
    });
  });
}

function isHandedOn({ field, parent }: Node): boolean {
  return !/^(?:object|field|name|left)$/.test(field ?? "") && !ONLY_LOOKS.test(parent?.type ?? "");
}

/** The calls that are given stdout, but for the writers that are made around it. */
function takersOf(file: JavaFile): { call: Node; stdout: Stdout }[] {
  return file.tree.nodes.flatMap((node) => {
    const call = node.parent?.type === "argument_list" ? node.parent.parent : undefined;
    const stdout = call && !isWrapper(call) ? stdoutOf(file, node) : undefined;
    return call && stdout ? { call, stdout } : [];
  });
}

function isForProtocol(file: JavaFile, call: Node): boolean {
  return (
    PROTOCOL_TAKER.test(nameOf(call)) || argumentsOf(call).some((each) => file.staticFieldOf(each) === "System.in")
  );
}

/** `protocol = System.out; System.setOut(System.err);` keeps the stream for the replies, wherever they are written. */
function isSavedFromRedirect({ tree, scopes }: JavaFile, origin: Node): boolean {
  const { owner } = scopes.of(origin);
  return tree.nodes.some(
    (node) => node.type === "method_invocation" && nameOf(node) === "setOut" && contains(owner.node, node),
  );
}
