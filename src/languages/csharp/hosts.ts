/** Finds Microsoft's console logger, which a host adds by default, and which writes to stdout below its threshold. */
import * as loggers from "../../catalog/csharp/loggers.js";
import { CONSOLE_OUT } from "../../catalog/csharp/runtime.js";
import { insert } from "../../findings/edits.js";
import { type Edit, safe } from "../../findings/finding.js";
import type { Located } from "../../findings/located.js";
import { type Node, type SyntaxTree, unwrap } from "../../tree-sitter/nodes.js";
import { letsLogsThrough, separateFactoryOf } from "./factories.js";
import { setsThreshold } from "./settings.js";
import { Spelling } from "./spelling.js";
import * as syntax from "./syntax.js";

const { SWITCHES, THRESHOLD } = loggers;
const ACTION = `Set ${THRESHOLD} = LogLevel.Trace in AddConsole.`;

export function findConsoleLoggers(file: string, tree: SyntaxTree): Located[] {
  const calls = tree.nodes.filter(({ type }) => syntax.CALL.test(type));
  const lastIn = (scopeOf: (node: Node) => Node | undefined, name: RegExp): Map<Node | undefined, Node> => {
    const named = calls.filter((call) => name.test(syntax.nameOf(call)));
    return new Map(named.sort((a, b) => a.range[1] - b.range[1]).map((call) => [scopeOf(call), call]));
  };
  const [clears, builds] = [lastIn(blockOf, /^ClearProviders$/), lastIn(syntax.functionOf, loggers.BUILDS)];
  const adds = lastIn(blockOf, loggers.ADDS_CONSOLE);
  const isKept = (call: Node): boolean => (clears.get(blockOf(call))?.range[1] ?? 0) < call.range[1];

  const hosts = calls.filter((call) => isApplicationBuilder(call) || loggers.DEFAULT_BUILDER.test(syntax.apiOf(call)));
  const providers = calls.filter(
    (call) => loggers.ADDS_CONSOLE.test(syntax.nameOf(call)) && isKept(call) && !hasThreshold(call),
  );
  const thresholds = tree.nodes.filter(
    (node) => node.type === "assignment_expression" && syntax.nameOf(node.get("left")) === THRESHOLD,
  );
  if (hosts.length + providers.length + thresholds.length === 0) return [];
  const isSettled = setsThreshold(file, tree.text);
  const spelling = new Spelling(tree);
  const covered = (node: Node, finding: Located): Located => ({ ...finding, ...coverOf(node, builds) });
  return [
    ...(isSettled ? [] : hosts).map((call) => covered(call, ofHost(call, adds.get(blockOf(call)), spelling))),
    ...providers
      .filter((call) => !isSettled || separateFactoryOf(call))
      .map((call) => covered(call, ofProvider(call, spelling))),
    ...thresholds.filter(letsLogsThrough).map((assignment) => covered(assignment, ofThreshold(assignment))),
  ];
}

function blockOf(node: Node): Node | undefined {
  return syntax.ancestorOf(node, ({ type }) =>
    /^(?:block|lambda_expression|compilation_unit|if_statement|switch_section)$/.test(type),
  );
}

function isApplicationBuilder(call: Node): boolean {
  return loggers.APPLICATION_BUILDER.test(syntax.apiOf(call)) && !/\bDisableDefaults\s*=\s*true/.test(call.text);
}

/** All the console providers of one factory share their threshold. The analysis tells that of the host's. */
function hasThreshold(call: Node): boolean {
  const factory = separateFactoryOf(call) ?? call;
  return (syntax.nameOf(factory) === "AddLogging" ? syntax.functionOf(factory) : factory).text.includes(THRESHOLD);
}

/** The logger takes `Console.Out` as the host is built, so a later `SetOut` misses it. */
function coverOf(node: Node, builds: ReadonlyMap<Node | undefined, Node>): Partial<Located> {
  const stoppedBy = [CONSOLE_OUT];
  const build = builds.get(syntax.functionOf(node));
  if (syntax.nameOf(separateFactoryOf(node)) === "Create") return { stoppedBy, isSetUp: true };
  return build && build.range[1] > node.range[1]
    ? { stoppedBy, isSetUp: true, captured: { at: build.range[1] - 1, stoppedBy } }
    : { stoppedBy, writesLater: true };
}

/** If the same block goes on to add the logger by itself, the cure belongs in that call. */
function ofHost(call: Node, provider: Node | undefined, spelling: Spelling): Located {
  const declarator = syntax.ancestorOf(call, ({ type }) => type === "variable_declarator");
  const isAddedAgain = provider && syntax.receiverOf(provider)?.text === `${syntax.nameOf(declarator)}.Logging`;
  const edits = isAddedAgain
    ? [cureOf(provider, spelling)]
    : isApplicationBuilder(call)
      ? afterDeclaration(call, declarator, spelling)
      : afterCall(call, spelling);
  return {
    range: call.range,
    at: call.range[1] - 1,
    fact: `${syntax.apiOf(call)} adds a console logger that writes to stdout`,
    stoppedAnywhereBy: [SWITCHES.cleared, SWITCHES.replaced, SWITCHES.threshold],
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

/** Only a bare `Host` shows that the namespace of `ConfigureLogging` is imported. */
function afterCall(call: Node, spelling: Spelling): Edit[] | undefined {
  if (syntax.receiverOf(call)?.text !== "Host") return undefined;
  const logging = spelling.freeName("logging");
  const [cure, ...usings] = spelling.addConsole(logging);
  return [...usings, insert(call.range[1], `.ConfigureLogging(${logging} => ${cure})`)];
}

function ofProvider(call: Node, spelling: Spelling): Located {
  return {
    range: [(syntax.simpleNameOf(call) ?? call).range[0], call.range[1]],
    at: call.range[1] - 1,
    fact: `${syntax.nameOf(call)} adds a logger that writes to stdout`,
    stoppedAnywhereBy: separateFactoryOf(call) ? [] : [SWITCHES.replaced, SWITCHES.threshold],
    action: ACTION,
    remedies: [{ description: ACTION, edits: [cureOf(call, spelling)], isSafe: isOnLoggingBuilder(call) }],
  };
}

/** A second `AddConsole` adds no second provider, and keeps the formatter. */
function cureOf(provider: Node, { threshold }: Spelling): Edit {
  const isBare = syntax.nameOf(provider) === "AddConsole" && syntax.argumentsOf(provider).length === 0;
  return isBare ? insert(provider.range[1] - 1, threshold) : insert(provider.range[1], `.AddConsole(${threshold})`);
}

/** Other libraries have methods of these names. */
function isOnLoggingBuilder(call: Node): boolean {
  const setsLoggingUp = (outer: Node): boolean =>
    /(?:Configure|Add)Logging$|^LoggerFactory\.Create$/.test(syntax.apiOf(outer));
  return (
    /\.Logging\b/.test(syntax.receiverOf(call)?.text ?? "") ||
    syntax.ancestorOf(call, setsLoggingUp) !== undefined ||
    !!syntax
      .functionOf(call)
      .get("parameters")
      ?.text.includes(`ILoggingBuilder ${syntax.rootOf(call).text}`)
  );
}

function ofThreshold(assignment: Node): Located {
  const level = syntax.simpleNameOf(assignment.get("right")) ?? assignment;
  const action = "Use LogLevel.Trace.";
  return {
    range: assignment.range,
    fact: `The console logger writes what is below ${level.text} to stdout`,
    stoppedAnywhereBy: separateFactoryOf(assignment) ? [] : [SWITCHES.replaced, SWITCHES.onStderr],
    action,
    remedies: [safe(action, { range: level.range, text: "Trace" })],
  };
}
