/** Reads the commands that code gives to a client, as plain data for the launch rules. */
import { STDIO_TRANSPORT } from "../../catalog/javascript/client.js";
import { UNKNOWN } from "../../catalog/launch/files.js";
import { isExported, readsOf } from "./syntax/bindings.js";
import { calleeName, keyOf, MAX_DEPTH, type Node, settled } from "./syntax/nodes.js";
import { literalOf, Values } from "./syntax/values.js";
import { bind } from "./binder.js";
import { parse } from "./parse.js";
import { forEachChild } from "./tree.js";

export interface WrittenWord {
  value: string;
  range: Node["range"];
  /** It is a literal in a list that nothing else uses. */
  isEditable?: boolean;
}

export interface WrittenCommand {
  /** The value of `command` in the options, which may name a constant. */
  anchor: Node["range"];
  words: WrittenWord[];
  env: [name: string, value: string][];
  cwd?: string;
}

/** The options of each `new StdioClientTransport`; in the function that a YAML file holds, each object with a `command`. */
export function commandsIn(file: string, text: string): WrittenCommand[] {
  const parsed = parse(file, text);
  if (!parsed) return [];
  const values = new Values(bind(parsed.program));
  const nodes: Node[] = [parsed.program];
  for (const node of nodes) forEachChild(node, (child) => nodes.push(child));

  const options = /\.ya?ml$/.test(file)
    ? nodes.filter(({ type }) => type === "ObjectExpression")
    : nodes.flatMap((node) =>
        node.type === "NewExpression" && STDIO_TRANSPORT.test(values.apiOf(node.callee) ?? "")
          ? node.arguments.slice(0, 1)
          : [],
      );
  return options.flatMap((node) => {
    const objects = values.alternatives(node);
    // Each of several objects pairs its own command with its own arguments.
    return (objects.length > 1 ? objects : [node]).flatMap((object) => commandOf(values, object) ?? []);
  });
}

function commandOf(values: Values, options: Node): WrittenCommand | undefined {
  const commands = values.found(options, ["command"]);
  const [command] = commands;
  const [list, otherList] = values.lookup(options, ["args"]);
  const names = new Set(commands.map((node) => textOf(values, node).replace(/\.(?:cmd|exe)$/, "")));
  if (!command || !list || names.size > 1 || otherList) return undefined;

  const { range } = command;
  const args = list.kind === "found" ? wordsOf(values, list.value) : [];
  const [cwd] = values.found(options, ["cwd"]);
  return {
    anchor: anchorOf(options, command).range,
    words: [
      { value: textOf(values, command), range },
      ...(list.kind === "unknown" ? [{ value: UNKNOWN, range }] : args),
    ],
    env: values.found(options, ["env"]).flatMap((env) => variablesOf(values, env)),
    cwd: cwd && textOf(values, cwd),
  };
}

function anchorOf(options: Node, command: Node): Node {
  const property =
    options.type === "ObjectExpression"
      ? options.properties.findLast((candidate) => candidate.type === "Property" && keyOf(candidate) === "command")
      : undefined;
  return property?.type === "Property" ? property.value : command;
}

function wordsOf(values: Values, list: Node): WrittenWord[] {
  const owner = list.parent?.type === "VariableDeclarator" ? values.variableOf(list.parent.id) : undefined;
  const reads = owner ? readsOf(owner) : [];
  const isChanged = reads.some(({ parent }) => parent?.type === "MemberExpression" && keyOf(parent) !== "join");
  if (list.type !== "ArrayExpression" || isChanged) return [{ value: UNKNOWN, range: list.range }];

  const isShared = owner !== undefined && (isExported(owner) || reads.length > 1);
  return list.elements.flatMap((element) => {
    if (!element) return [];
    const spread = element.type === "SpreadElement" ? values.elementsOf(element.argument) : undefined;
    return (spread ?? [element]).map((node) => ({
      value: textOf(values, node),
      range: node.range,
      isEditable: !isShared && !spread && node.type === "Literal",
    }));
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
