/** Finds where a library's logger starts to print. */
import { STDIO_TRANSPORT, SYSTEM_OUT } from "../../catalog/jvm/runtime.js";
import { PRINTING_LOGGERS, START_UP_LINE } from "../../catalog/kotlin/loggers.js";
import type { Located } from "../../findings/located.js";
import type { Node } from "../../tree-sitter/nodes.js";
import type { KotlinFile } from "./file.js";
import { initialiserOf } from "./syntax.js";

/** Only the build says whether the line is printed at all. */
export interface StartUpLine extends Located {
  /** No code can turn it off in time. */
  isBeforeMain: boolean;
}

export function findPrintingLoggers({ tree }: KotlinFile): Located[] {
  const used = PRINTING_LOGGERS.filter(({ home }) => tree.code.includes(`import ${home}.`));
  return used.flatMap(({ library, name, action }) =>
    tree.nodes
      .filter(
        ({ type, text, parent }) => type === "identifier" && text === name && parent?.type !== "qualified_identifier",
      )
      .map(({ range }) => ({
        range,
        fact: `${library}'s ${name} writes to stdout`,
        action,
        stoppedBy: [SYSTEM_OUT],
        writesLater: true,
        remedies: [],
        needsServer: true,
      })),
  );
}

export function findStartUpLines(file: KotlinFile): StartUpLine[] {
  const lineAt = ({ range }: Node, fact: string, action: string, isBeforeMain: boolean): StartUpLine => ({
    range,
    fact,
    action,
    stoppedBy: [SYSTEM_OUT],
    remedies: [],
    needsServer: true,
    isBeforeMain,
  });
  return [
    ...firstObjectsOfSdk(file).map((node) =>
      lineAt(node, "The SDK starts kotlin-logging, which writes a line to stdout", START_UP_LINE.action, false),
    ),
    ...loggersBeforeCure(file).map((node) =>
      lineAt(
        node,
        "This starts kotlin-logging before main, so its first line goes to stdout",
        "Make the logger with `by lazy`.",
        true,
      ),
    ),
  ];
}

/** A file's properties are set before its `main` can turn the line off or redirect it. */
function loggersBeforeCure(file: KotlinFile): Node[] {
  const { root, text } = file.tree;
  const cure = text.search(START_UP_LINE.turnedOffBy);
  const isCured = cure >= 0 || file.callsNamed("setOut").length > 0;
  if (!isCured || file.declaredIn(root, "main").length === 0) return [];
  const properties = root.ofType("property_declaration");
  const logger = properties.map(initialiserOf).find((value) => value?.text.startsWith("KotlinLogging.logger"));
  const isInTime = properties.some(
    ({ range }) => range[0] <= cure && cure < range[1] && cure < (logger?.range[0] ?? 0),
  );
  return logger && !isInTime ? [logger] : [];
}

/** In each function that makes the SDK's transport: the first of the SDK's objects, each of which has a logger. */
function firstObjectsOfSdk(file: KotlinFile): Node[] {
  const made = file.calls.filter(
    ({ name }) => START_UP_LINE.startedBy.test(name) && START_UP_LINE.sdk.test(file.imports.type(name).module),
  );
  const holderOf = (node: Node): Node | undefined =>
    file.scopesAround(node).find(({ type }) => type === "function_declaration");
  const firsts = new Map(made.toReversed().map(({ node, label }) => [holderOf(node), label]));
  return [
    ...new Set(made.flatMap(({ name, node }) => (STDIO_TRANSPORT.test(name) && firsts.get(holderOf(node))) || [])),
  ];
}
