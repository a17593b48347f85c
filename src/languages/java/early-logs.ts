import { LOGGER_ANNOTATION, LOGGER_FACTORY, SHOWN_LEVEL } from "../../catalog/java/loggers.js";
import { SYSTEM_OUT } from "../../catalog/java/runtime.js";
import type { Located } from "../../findings/located.js";
import type { Node } from "../../tree-sitter/nodes.js";
import { append, closure } from "../../util/collections.js";
import type { JavaFile } from "./file.js";
import { nameOf } from "./syntax.js";

const MEMBER = /^(?:method_declaration|constructor_declaration|static_initializer|lambda_expression|class_body)$/;

/** The calls that start Spring. Each is a place to ask the analysis about, and no fault by itself. */
export function findSpringStarts(file: JavaFile): Located[] {
  return springStartsIn(file).map(({ range }) => ({ range, at: range[1] - 1, fact: "", action: "", remedies: [] }));
}

/** The log calls of this file that run before Spring has set logging up. */
export function findEarlyLogs(file: JavaFile): Located[] {
  const starts = springStartsIn(file);
  if (starts.length === 0) return [];
  const calls = new Map<Node | undefined, Node[]>();
  for (const node of file.tree.nodes) if (node.type === "method_invocation") append(calls, memberOf(node), node);
  const methods = new Map<string, Node[]>();
  for (const node of file.tree.nodes) if (node.type === "method_declaration") append(methods, nameOf(node), node);

  const holders = new Map(starts.toReversed().map((start) => [memberOf(start), start.range[1]]));
  const callsIn = (member: Node | undefined): Node[] =>
    (calls.get(member) ?? []).filter(({ range }) => range[1] < (holders.get(member) ?? Infinity));
  const first = [...holders.keys(), ...file.tree.nodes.filter(({ type }) => type === "static_initializer")];
  const early = closure(first.flatMap(callsIn), (call) =>
    call.get("object") ? [] : (methods.get(nameOf(call)) ?? []).flatMap(callsIn),
  );
  return [...early]
    .filter((call) => SHOWN_LEVEL.test(nameOf(call)) && isLogger(file, call.get("object")))
    .map((call) => ({
      range: [call.range[0], (call.get("name") ?? call).range[1]],
      fact: "Spring has not set logback up yet, so this goes to stdout",
      action: "Log it after SpringApplication.run, or give logback.xml a ConsoleAppender on System.err.",
      stoppedBy: [SYSTEM_OUT],
      remedies: [],
    }));
}

function springStartsIn({ tree, scopes }: JavaFile): Node[] {
  if (!tree.text.includes("SpringApplication")) return [];
  return tree.nodes.filter((node) => {
    const receiver = node.type === "method_invocation" && nameOf(node) === "run" ? node.get("object") : undefined;
    const made = receiver && (scopes.variableOf(receiver)?.values[0] ?? receiver);
    return /^(?:new\s+)?(?:\w+\.)*SpringApplication(?:Builder)?\b/.test(made?.text ?? "");
  });
}

function memberOf(node: Node): Node | undefined {
  let outer = node.parent;
  while (outer && !MEMBER.test(outer.type)) outer = outer.parent;
  return outer;
}

function isLogger({ scopes, tree }: JavaFile, receiver: Node | undefined): boolean {
  if (!receiver) return false;
  const variable = scopes.variableOf(receiver);
  if (!variable && receiver.text === "log") return LOGGER_ANNOTATION.test(tree.text);
  return LOGGER_FACTORY.test((variable?.values[0] ?? receiver).text);
}
