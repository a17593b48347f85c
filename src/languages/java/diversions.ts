import { STDIO_TRANSPORT } from "../../catalog/java.js";
import type { Located } from "../tree-sitter/findings.js";
import { contains, type Node } from "../tree-sitter/nodes.js";
import { argumentsOf, nameOf } from "./syntax.js";
import type { Values } from "./values.js";

/** The SDK's transport takes `System.out` as it is when the transport is made. */
export function findDiversions(values: Values): Located[] {
  let redirect: Node | undefined;
  return values.tree.nodes.flatMap((node) => {
    if (node.type === "method_invocation" && nameOf(node) === "setOut" && nameOf(node.get("object")) === "System")
      redirect = argumentsOf(node).some((stream) => values.staticFieldOf(stream) === "System.err") ? node : undefined;
    if (!redirect || !takesSystemOut(values, node) || !contains(values.scopes.of(redirect).node, node)) return [];
    return {
      range: redirect.range,
      fact: "System.setOut, called before the transport takes System.out, diverts the replies from stdout",
      action: "Keep the old System.out, and give that to the transport.",
      remedies: [],
      needsServer: true,
    };
  });
}

function takesSystemOut(values: Values, node: Node): boolean {
  if (node.type !== "object_creation_expression" || !STDIO_TRANSPORT.test(nameOf(node))) return false;
  const given = argumentsOf(node);
  // A transport of the project's own may find the real stream by itself.
  const isFromSdk = values.imports.type(nameOf(node)).module.includes("io.modelcontextprotocol.");
  return (isFromSdk && given.length < 2) || given.some((stream) => values.staticFieldOf(stream) === "System.out");
}
