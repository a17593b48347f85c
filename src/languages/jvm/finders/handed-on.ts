/** Finds where stdout is named as a value. Only the analysis can tell whether other code writes through it. */
import { PROTOCOL_TAKER, SYSTEM_OUT } from "../../../catalog/jvm/runtime.js";
import { type Located, withoutAutofix } from "../../../findings/located.js";
import { contains, type Node } from "../../../tree-sitter/nodes.js";
import type { Call, JvmFile } from "../file.js";
import { type Stdout, stdoutOf, streamNamedBy } from "./streams.js";
import { findingOf, givenTo, isInTransport, type Write } from "./writes.js";

/** These take a stream without writing to it. */
const KEEPER = /^(?:requireNonNull|equals|setOut)$/;

/** The `writes` are judged by themselves. */
export function findHandedOn(file: JvmFile, writes: readonly Write[]): Located[] {
  const named = file.tree.nodes.flatMap((node) => (file.isHandedOn(node) && streamNamedBy(file, node)) || []);
  const takers = named.length > 0 ? takersOf(file) : [];
  return named.flatMap((stdout) => {
    const { origin, isDescriptor } = stdout;
    const own = takers.filter((taker) => taker.stdout.origin === origin);
    if (isInTransport(file, origin) || own.some(({ call }) => isForProtocol(file, call))) return [];
    const taker = own.find((each) => each.stdout.keepers.length === 0 && !KEEPER.test(each.call.name));
    if (!taker && isSavedFromRedirect(file, origin)) return [];
    const except = writes.filter((write) => write.origin === origin).map(({ call }) => call.range[1] - 1);
    const at = origin.range[0];
    return withoutAutofix({
      ...findingOf(file, origin, stdout),
      fact: taker
        ? givenTo(taker.call.name)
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

/** The calls that are given stdout, but for the writers that are made around it. */
function takersOf(file: JvmFile): { call: Call; stdout: Stdout }[] {
  return file.calls.flatMap((call) =>
    (file.wrappedBy(call.node) ? [] : call.args).flatMap((argument) => {
      const stdout = stdoutOf(file, argument);
      return stdout ? { call, stdout } : [];
    }),
  );
}

function isForProtocol(file: JvmFile, { name, args }: Call): boolean {
  return PROTOCOL_TAKER.test(name) || args.some((each) => file.staticFieldOf(each) === "System.in");
}

/** `protocol = System.out; System.setOut(System.err);` keeps the stream for the replies, wherever they are written. */
function isSavedFromRedirect(file: JvmFile, origin: Node): boolean {
  const [owner = file.tree.root] = file.ownersOf(origin);
  return file.callsNamed("setOut").some(({ node }) => contains(owner, node));
}
