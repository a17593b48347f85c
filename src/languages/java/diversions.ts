import { STDIO_TRANSPORT } from "../../catalog/java/runtime.js";
import type { Located } from "../../findings/located.js";
import { contains, type Node } from "../../tree-sitter/nodes.js";
import { argumentsOf, nameOf } from "./syntax.js";
import type { JavaFile } from "./file.js";

/** The SDK's transport takes `System.out` as it is when the transport is made. */
export function findDiversions(file: JavaFile): Located[] {
  let redirect: Node | undefined;
  return file.tree.nodes.flatMap((node) => {
    if (node.type === "method_invocation" && nameOf(node) === "setOut" && nameOf(node.get("object")) === "System")
      redirect = argumentsOf(node).some((stream) => file.staticFieldOf(stream) === "System.err") ? node : undefined;
    if (!redirect || !takesSystemOut(file, node) || !contains(file.scopes.of(redirect).node, node)) return [];
    return {
      range: redirect.range,
      fact: "System.setOut, called before the transport takes System.out, diverts the replies from stdout",
      action: "Keep the old System.out, and give that to the transport.",
      remedies: [],
      needsServer: true,
    };
  });
}

function takesSystemOut(file: JavaFile, node: Node): boolean {
  if (node.type !== "object_creation_expression" || !STDIO_TRANSPORT.test(nameOf(node))) return false;
  const given = argumentsOf(node);
  // A transport of the project's own may find the real stream by itself.
  const isFromSdk = file.imports.type(nameOf(node)).module.includes("io.modelcontextprotocol.");
  return (isFromSdk && given.length < 2) || given.some((stream) => file.staticFieldOf(stream) === "System.out");
}
