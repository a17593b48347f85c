/** Finds the calls that write to stdout without naming it: those of `fmt`, and of libraries whose default it is. */
import * as writers from "../../catalog/go/writers.js";
import { safe } from "../../findings/finding.js";
import type { Located } from "../../findings/located.js";
import type { Node } from "../../tree-sitter/nodes.js";
import { coloredToStderr, type Edits } from "./edits.js";
import type { GoFile } from "./file.js";
import { fieldGiven, payloadOfArguments } from "./sinks.js";
import { ancestorOf, argumentsOf, FUNCTION, handlesError, lastName, stringIn } from "./syntax.js";

const { DESCRIPTOR, STDOUT } = writers;

export function findPrints(file: GoFile, edits: Edits): Located[] {
  const hasColor = file.imports(/^fatih\/color$/);
  return file.tree.nodes.flatMap((node) => {
    const api = file.apiOf(node);
    const call = node.field === "function" ? node.parent : undefined;
    if (writers.PRINT.test(api)) return call ? ofPrint(node, call, edits) : ofPrintAsValue(node);
    const noisy = call && noisyAt(file, call);
    if (noisy === writers.COLOR) return ofColor(node, call as Node);
    if (noisy?.isPrint) return ofNoisy(noisy, node, call as Node);
    const isPrintMethod = hasColor && call && writers.PRINT.test(`fmt.${lastName(node)}`);
    return isPrintMethod ? { ...ofNoisy(writers.COLOR, node, call), basis: "values" as const } : [];
  });
}

export function findDefaultLoggers(file: GoFile): Located[] {
  const hasZap = file.imports(writers.ZAP_PACKAGE);
  return file.tree.nodes.flatMap((node) => {
    if (hasZap && /^(?:\/dev\/)?stdout$/.test(stringIn(node) ?? "")) return ofZapPath(node);
    const call = node.field === "function" ? node.parent : undefined;
    const noisy = call && noisyAt(file, call);
    return noisy && !noisy.isPrint ? ofNoisy(noisy, node, call) : [];
  });
}

function ofPrint(callee: Node, call: Node, edits: Edits): Located {
  const action = `Use fmt.Fp${lastName(callee).slice("P".length)} with os.Stderr.`;
  const [moved, payload] = [edits.toStderr(call), payloadOfArguments(argumentsOf(call))];
  return {
    range: callee.range,
    at: call.range[1] - 1,
    fact: `${callee.text} writes to stdout`,
    payload,
    isErrorMessage: payload === "text" && handlesError(call.parent),
    stoppedBy: [STDOUT, DESCRIPTOR],
    action,
    remedies: moved ? [safe(action, ...moved)] : [],
  };
}

function ofPrintAsValue({ range, text }: Node): Located {
  const action = "Pass a function that writes to os.Stderr.";
  return { range, basis: "mention", suspectsLibraries: true, fact: `${text} writes to stdout`, action, remedies: [] };
}

function noisyAt(file: GoFile, call: Node): writers.Noisy | undefined {
  const api = file.apiOf(call.get("function"));
  const noisy = api === "" ? undefined : writers.NOISY.find((each) => each.api.test(api));
  if (noisy?.needsStart && !ancestorOf(call, FUNCTION)) return undefined;
  return noisy?.unless && file.isInFunctionWith(noisy.unless, call) ? undefined : noisy;
}

function ofNoisy({ name, variable, isPrint, needsListener, action }: writers.Noisy, callee: Node, call: Node): Located {
  return {
    range: callee.range,
    at: call.range[1] - 1,
    fact: `${isPrint ? callee.text : name} writes to stdout`,
    stoppedBy: [variable ?? STDOUT, DESCRIPTOR],
    isSetUp: !isPrint,
    needsListener,
    action,
    remedies: [],
  };
}

function ofColor(callee: Node, call: Node): Located {
  const moved = coloredToStderr(callee, call);
  return {
    ...ofNoisy(writers.COLOR, callee, call),
    isErrorMessage: handlesError(call.parent),
    remedies: moved ? [safe("Print it to color.Error.", ...moved)] : [],
  };
}

/** A list that has stderr too would get each line twice. */
function ofZapPath(word: Node): Located | [] {
  const list = ancestorOf(word, /^(?:composite_literal|call_expression)$/);
  if (!list || !writers.ZAP_PATHS.test(fieldGiven(list)[1] ?? "")) return [];
  const action = 'Use "stderr".';
  const isSafe = list.type === "composite_literal" && !list.text.includes("stderr");
  return {
    range: word.range,
    fact: "zap writes to stdout",
    stoppedBy: [STDOUT, DESCRIPTOR],
    isSetUp: true,
    action,
    remedies: [{ description: action, edits: [{ range: word.range, text: '"stderr"' }], isSafe }],
  };
}
