/** Finds Microsoft's console logger, which a host adds by default, and which writes to stdout below its threshold. */
import * as loggers from "../../catalog/csharp/loggers.js";
import { CONSOLE_OUT } from "../../catalog/csharp/runtime.js";
import { insert, lineBreakOf } from "../../findings/edits.js";
import { type Edit, type Remedy, safe } from "../../findings/finding.js";
import type { Located } from "../../findings/located.js";
import { contains, type Node, type SyntaxTree, unwrap } from "../../tree-sitter/nodes.js";
import { letsLogsThrough, separateFactoryOf } from "./factories.js";
import * as syntax from "./syntax.js";

const { LOGGING, SWITCHES, THRESHOLD } = loggers;
const ACTION = `Set ${THRESHOLD} = LogLevel.Trace in AddConsole.`;

export function findConsoleLoggers(tree: SyntaxTree): Located[] {
  const calls = tree.nodes.filter(({ type }) => syntax.CALL.test(type));
  const named = (name: RegExp): Node[] => calls.filter((call) => name.test(syntax.nameOf(call)));
  const [clears, builds] = [named(/^ClearProviders$/), named(/^(?:Build|RunConsoleAsync)$/)];
  const spelling = new Spelling(tree);
  const added = named(loggers.ADDS_CONSOLE).flatMap((call) => ofProvider(call, clears, spelling) ?? []);
  const hosts = calls.filter((call) => isApplicationBuilder(call) || loggers.DEFAULT_BUILDER.test(syntax.apiOf(call)));
  const thresholds = tree.nodes.filter(
    (node) => node.type === "assignment_expression" && syntax.nameOf(node.get("left")) === THRESHOLD,
  );
  return [
    ...hosts.map((call) => ofHost(call, builds, spelling)),
    ...added,
    ...thresholds.filter(letsLogsThrough).map(ofThreshold),
  ];
}

function isApplicationBuilder(call: Node): boolean {
  return loggers.APPLICATION_BUILDER.test(syntax.apiOf(call)) && !/\bDisableDefaults\s*=\s*true/.test(call.text);
}

/** The logger takes `Console.Out` as the host is built, so a later `SetOut` misses it. */
function ofHost(call: Node, builds: readonly Node[], spelling: Spelling): Located {
  const declarator = syntax.ancestorOf(call, ({ type }) => type === "variable_declarator");
  const build = builds.find(
    (each) =>
      contains(each, call) ||
      (each.range[0] > call.range[0] && syntax.nameOf(syntax.rootOf(each)) === syntax.nameOf(declarator)),
  );
  const edits = isApplicationBuilder(call) ? afterDeclaration(call, declarator, spelling) : afterCall(call, spelling);
  return {
    range: call.range,
    at: call.range[1] - 1,
    fact: `${syntax.apiOf(call)} adds a console logger that writes to stdout`,
    captured: { at: (build ?? call).range[1] - 1, stoppedBy: [CONSOLE_OUT] },
    stoppedAnywhereBy: [SWITCHES.cleared, SWITCHES.replaced, SWITCHES.threshold],
    isSetUp: true,
    needsServer: true,
    action: ACTION,
    remedies: edits ? [safe(ACTION, ...edits)] : [],
  };
}

function afterDeclaration(call: Node, declarator: Node | undefined, spelling: Spelling): Edit[] | undefined {
  const [value, statement] = [syntax.valueOf(declarator), declarator?.parent?.parent];
  const choice = value && unwrap(value);
  const arms = choice?.type === "conditional_expression" ? choice.children.slice(1) : [choice];
  const isBuilder = arms.includes(call) && arms.every((arm) => arm && isApplicationBuilder(arm));
  const hasLogging = /^var$|ApplicationBuilder$/.test(declarator?.parent?.get("type")?.text ?? "");
  if (!isBuilder || !hasLogging || statement?.type !== "local_declaration_statement") return undefined;
  const [cure, ...usings] = spelling.addConsole(`${declarator?.get("name")?.text}.Logging`);
  return [...usings, spelling.lineAfter(statement, `${cure};`)];
}

/** The web host's method of that name is in another namespace. */
function afterCall(call: Node, spelling: Spelling): Edit[] | undefined {
  if (syntax.receiverOf(call)?.text !== "Host") return undefined;
  const logging = spelling.freeName("logging");
  const [cure, ...usings] = spelling.addConsole(logging);
  return [...usings, insert(call.range[1], `.ConfigureLogging(${logging} => ${cure})`)];
}

/** All the console providers of one factory share their threshold. */
function ofProvider(call: Node, clears: readonly Node[], spelling: Spelling): Located | undefined {
  const factory = separateFactoryOf(call);
  const blockOf = (node: Node): Node | undefined =>
    syntax.ancestorOf(node, ({ type }) => /^block$|^lambda|_unit$/.test(type));
  const isCleared = clears.some((each) => each.range[1] > call.range[1] && blockOf(each) === blockOf(call));
  const isAlone = syntax.nameOf(factory) === "Create";
  const settings = factory && !isAlone ? syntax.functionOf(factory) : (factory ?? call);
  if (isCleared || settings.text.includes(THRESHOLD)) return undefined;
  const name = syntax.nameOf(call);
  return {
    range: [(syntax.simpleNameOf(call) ?? call).range[0], call.range[1]],
    at: call.range[1] - 1,
    fact: `${name} adds a logger that writes to stdout`,
    stoppedBy: [CONSOLE_OUT],
    writesLater: !isAlone,
    stoppedAnywhereBy: factory ? [] : [SWITCHES.replaced, SWITCHES.threshold],
    isSetUp: true,
    action: ACTION,
    remedies: cureOfProvider(call, spelling),
  };
}

/** A second `AddConsole` adds no second provider, and keeps the formatter. Other libraries have methods of these names. */
function cureOfProvider(call: Node, spelling: Spelling): Remedy[] {
  const isBare = syntax.nameOf(call) === "AddConsole" && syntax.argumentsOf(call).length === 0;
  const lambda = spelling.threshold();
  const edit = isBare ? insert(call.range[1] - 1, lambda) : insert(call.range[1], `.AddConsole(${lambda})`);
  const receiver = syntax.rootOf(call);
  const isLogging =
    /\blogging\b/i.test(syntax.receiverOf(call)?.text ?? "") ||
    syntax.ancestorOf(call, (outer) => /^(?:Configure|Add)Logging$|^Create$/.test(syntax.nameOf(outer))) !==
      undefined ||
    syntax.functionOf(call).text.includes(`ILoggingBuilder ${receiver.text}`);
  return [{ description: ACTION, edits: [edit], isSafe: isLogging }];
}

function ofThreshold(assignment: Node): Located {
  const level = syntax.simpleNameOf(assignment.get("right")) ?? assignment;
  const action = "Use LogLevel.Trace.";
  return {
    range: assignment.range,
    fact: `The console logger writes what is below ${level.text} to stdout`,
    stoppedBy: [CONSOLE_OUT],
    writesLater: true,
    stoppedAnywhereBy: separateFactoryOf(assignment) ? [] : [SWITCHES.replaced, SWITCHES.onStderr],
    action,
    remedies: [safe(action, { range: level.range, text: "Trace" })],
  };
}

/** Writes new code so that it compiles in this file, whatever else the project imports. */
class Spelling {
  readonly #tree: SyntaxTree;
  #words: Set<string> | undefined;

  constructor(tree: SyntaxTree) {
    this.#tree = tree;
  }

  freeName(name: string): string {
    return this.#wordsInUse.has(name) ? this.freeName(`console${name.charAt(0).toUpperCase()}${name.slice(1)}`) : name;
  }

  /** Many projects have a `LogLevel` of their own. */
  threshold(): string {
    const options = this.freeName("options");
    const isProven = /\bSetMinimumLevel\(LogLevel\./.test(this.#tree.text);
    return `${options} => ${options}.${THRESHOLD} = ${isProven ? "" : `${this.#namespace}.`}LogLevel.Trace`;
  }

  /** The call, and the `using` that it needs. Where that could make a name ambiguous, the method is spelt in full. */
  addConsole(logging: string): [string, ...Edit[]] {
    const { root, text } = this.#tree;
    const usings = root.ofType("using_directive");
    const call = `${logging}.AddConsole(${this.threshold()})`;
    if (usings.some((using) => using.text === `using ${LOGGING};`)) return [call];
    const last = usings.at(-1);
    if (
      !last ||
      [...this.#wordsInUse].some((word) => loggers.LOGGING_TYPE.test(word)) ||
      text.includes(`using ${LOGGING};`)
    )
      return [`${this.#namespace}.ConsoleLoggerExtensions.AddConsole(${logging}, ${this.threshold()})`];
    return [call, this.lineAfter(last, `using ${LOGGING};`)];
  }

  /** A comment that ends the statement's line stays there. */
  lineAfter({ range: [start, end] }: Node, code: string): Edit {
    const { text } = this.#tree;
    const [indent] = /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", start) + 1, start)) ?? [];
    const [comment = ""] = /^[ \t]*\/\/.*/.exec(text.slice(end)) ?? [];
    return insert(end + comment.length, `${lineBreakOf(text)}${indent}${code}`);
  }

  get #namespace(): string {
    return /\.Microsoft\b/.test(this.#tree.text) ? `global::${LOGGING}` : LOGGING;
  }

  get #wordsInUse(): Set<string> {
    return (this.#words ??= new Set(this.#tree.text.match(/(?<![\w.])\w+/g)));
  }
}
