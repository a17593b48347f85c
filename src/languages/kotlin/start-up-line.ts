import { STDIO_TRANSPORT, SYSTEM_OUT } from "../../catalog/jvm/runtime.js";
import { START_UP_LINE } from "../../catalog/kotlin/loggers.js";
import type { Located } from "../../findings/located.js";
import { contains } from "../../tree-sitter/nodes.js";
import type { KotlinFile } from "./file.js";

/** In each function that makes the SDK's transport: the first of the SDK's objects, whose logger starts kotlin-logging. */
export function findStartUpLines(file: KotlinFile): Located[] {
  const made = file.calls.filter(
    ({ name }) => START_UP_LINE.startedBy.test(name) && START_UP_LINE.sdk.test(file.imports.type(name).module),
  );
  const firsts = made.flatMap(({ name, node }) => {
    const holder = file.scopesAround(node).find(({ type }) => type === "function_declaration") ?? node;
    return (STDIO_TRANSPORT.test(name) && made.find((other) => contains(holder, other.node))) || [];
  });
  return [...new Set(firsts)].map(({ label }) => ({
    range: label.range,
    fact: "The SDK starts kotlin-logging, which writes a line to stdout",
    action: START_UP_LINE.action,
    stoppedBy: [SYSTEM_OUT],
    remedies: [],
    needsServer: true,
  }));
}
