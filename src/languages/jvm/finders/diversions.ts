import { STDIO_TRANSPORT } from "../../../catalog/jvm/runtime.js";
import type { Located } from "../../../findings/located.js";
import { contains, type Node } from "../../../tree-sitter/nodes.js";
import type { Call, JvmFile } from "../file.js";

/** The SDK's transport takes `System.out` as it is when the transport is made. */
export function findDiversions(file: JvmFile): Located[] {
  let redirect: Node | undefined;
  return file.calls.flatMap((call) => {
    const { node, name, receiver, args } = call;
    if (name === "setOut" && file.nameOf(receiver) === "System")
      redirect = args.some((stream) => file.staticFieldOf(stream) === "System.err") ? node : undefined;
    if (!redirect || !takesSystemOut(file, call) || !contains(file.blockOf(redirect), node)) return [];
    return {
      range: redirect.range,
      fact: "System.setOut, called before the transport takes System.out, diverts the replies from stdout",
      action: "Keep the old System.out, and give that to the transport.",
      remedies: [],
      needsServer: true,
    };
  });
}

function takesSystemOut(file: JvmFile, { form, name, args }: Call): boolean {
  if (form !== "new" || !STDIO_TRANSPORT.test(name)) return false;
  const isSystemOut = (stream: Node | undefined): boolean =>
    stream !== undefined && (file.staticFieldOf(stream) === "System.out" || isSystemOut(file.wrappedBy(stream)));
  // A transport of the project's own may find the real stream by itself.
  const isFromSdk = file.imports.type(name).module.includes("io.modelcontextprotocol.");
  return (isFromSdk && args.length < 2) || args.some(isSystemOut);
}
