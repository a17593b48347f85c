import { createRequire } from "node:module";
import { STDIO_TRANSPORT } from "../catalog/client.js";
import type * as Parser from "../languages/javascript/parse.js";
import { isExported, readsOf } from "../syntax/bindings.js";
import { calleeName, keyOf, MAX_DEPTH, type Node, settled } from "../syntax/nodes.js";
import { literalOf, Values } from "../syntax/values.js";
import type { Entry } from "./entry.js";
import type { Passage } from "./passage.js";
import { COMMAS, listedWord, UNKNOWN, type Word } from "./words.js";

const require = createRequire(import.meta.url);

/** oxc ends the process when it runs out of stack, so text with deeper brackets is not given to it. */
const MAX_BRACKETS = 200;

/** The commands that these nodes give to `new StdioClientTransport`. */
export function entriesOfTransports(source: Passage, values: Values, nodes: readonly Node[]): Entry[] {
  return nodes.flatMap((node) =>
    node.type === "NewExpression" && STDIO_TRANSPORT.test(values.apiOf(node.callee) ?? "")
      ? node.arguments.slice(0, 1).flatMap((options) => entriesOf(source, values, options))
      : [],
  );
}

/** The same for a script that ESLint does not hold. */
export function entriesOfScript(source: Passage): Entry[] {
  const parsed = parse(source.file, source.value);
  return parsed ? entriesOfTransports(source, parsed.values, parsed.nodes) : [];
}

/** The objects with a `command` in a function given as text, as Smithery's is. */
export function entriesOfFunction(source: Passage): Entry[] {
  const parsed = parse("function.js", source.value);
  return (parsed?.nodes ?? []).flatMap((node) =>
    parsed && node.type === "ObjectExpression" ? entriesOf(source, parsed.values, node) : [],
  );
}

function parse(file: string, text: string): { values: Values; nodes: Node[] } | undefined {
  let depth = 0;
  for (const [bracket] of text.matchAll(/[[\](){}]/g)) {
    depth = "[({".includes(bracket) ? depth + 1 : Math.max(0, depth - 1);
    if (depth > MAX_BRACKETS) return undefined;
  }
  const parser = require("../languages/javascript/parse.js") as typeof Parser;
  const parsed = parser.parse(file, text);
  if (!parsed) return undefined;
  const nodes: Node[] = [parsed.program];
  for (const node of nodes) parser.forEachChild(node, (child) => nodes.push(child));
  return { values: new Values(parsed.scopeManager), nodes };
}

function entriesOf(source: Passage, values: Values, options: Node): Entry[] {
  const objects = values.alternatives(options);
  // Each of several objects pairs its own command with its own arguments.
  return (objects.length > 1 ? objects : [options]).flatMap((object) => {
    const commands = values.found(object, ["command"]);
    const lists = values.lookup(object, ["args"]);
    const [command] = commands;
    const [list] = lists;
    const names = new Set(commands.map((node) => textOf(values, node).replace(/\.(?:cmd|exe)$/, "")));
    if (!command || !list || names.size > 1 || lists.length > 1) return [];

    const passage = source.inner(command.range, textOf(values, command));
    const args = list.kind === "found" ? wordsOf(source, values, list.value) : [];
    const unknown = list.kind === "unknown" ? [{ value: UNKNOWN, passage }] : [];
    const [cwd] = values.found(object, ["cwd"]);
    return {
      anchor: source.inner(writtenCommand(object, command).range, passage.value),
      words: [{ value: passage.value, passage }, ...args, ...unknown],
      env: new Map(values.found(object, ["env"]).flatMap((env) => variablesOf(values, env))),
      cwd: cwd && textOf(values, cwd),
    };
  });
}

/** The value of `command` in the options, which may name a constant. */
function writtenCommand(options: Node, command: Node): Node {
  const property =
    options.type === "ObjectExpression"
      ? options.properties.findLast((candidate) => candidate.type === "Property" && keyOf(candidate) === "command")
      : undefined;
  return property?.type === "Property" ? property.value : command;
}

function wordsOf(source: Passage, values: Values, list: Node): Word[] {
  const owner = list.parent?.type === "VariableDeclarator" ? values.variableOf(list.parent.id) : undefined;
  const reads = owner ? readsOf(owner) : [];
  const isChanged = reads.some(({ parent }) => parent?.type === "MemberExpression" && keyOf(parent) !== "join");
  if (list.type !== "ArrayExpression" || isChanged) return [{ value: UNKNOWN, passage: source.inner(list.range, "") }];

  const isShared = owner !== undefined && (isExported(owner) || reads.length > 1);
  return list.elements.flatMap((element): Word[] => {
    if (!element) return [];
    const spread = element.type === "SpreadElement" ? values.elementsOf(element.argument) : undefined;
    return (spread ?? [element]).map((node) => {
      const word = listedWord(source, node.range, textOf(values, node), COMMAS);
      const isEditable = !isShared && !spread && node.type === "Literal";
      return isEditable ? word : { value: word.value, passage: word.passage };
    });
  });
}

function variablesOf(values: Values, env: Node): [string, string][] {
  return (env.type === "ObjectExpression" ? env.properties : []).flatMap((property): [string, string][] =>
    property.type === "Property" ? [[keyOf(property) ?? "", textOf(values, property.value)]] : [],
  );
}

/** As much of a string as can be read: paths are joined, and the rest is unknown. */
function textOf(values: Values, expression: Node, depth = 0): string {
  const [node = settled(expression), other] = values.alternatives(expression);
  if (other || depth > MAX_DEPTH / 4) return UNKNOWN;
  const inner = (part: Node | undefined): string => (part ? textOf(values, part, depth + 1) : "");
  switch (node.type) {
    case "TemplateLiteral":
      return node.quasis.map(({ value }, index) => value.cooked + inner(node.expressions[index])).join("");
    case "BinaryExpression":
      return node.operator === "+" ? inner(node.left) + inner(node.right) : UNKNOWN;
    case "CallExpression":
      return /^(?:node:)?path\b/.test(values.apiOf(node.callee) ?? "") &&
        /^(?:join|resolve)$/.test(calleeName(node) ?? "")
        ? node.arguments.map(inner).join("/")
        : UNKNOWN;
    default:
      return values.apiOf(node) === "process.execPath" ? "node" : String(literalOf(node) ?? UNKNOWN);
  }
}
