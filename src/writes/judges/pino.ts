import { STREAM_ONLY } from "../../catalog/leak.js";
import { PINO_STDOUT_TARGETS } from "../../catalog/loggers.js";
import { isStdout } from "../../syntax/options.js";
import { isCall, type Node } from "../../syntax/nodes.js";
import { literalOf } from "../../syntax/values.js";
import { addProperty, appendArgument, isPrivateTo, replace, toStderr } from "../edits.js";
import type { LintedFile } from "../linted-file.js";
import type { Edit } from "../write.js";
import type { Judgement } from "./judgement.js";

/** A place that sends pino's output to stdout, and the edit that stops it. */
interface Outlet {
  node: Node;
  edit: Edit;
}

/** `pino(options?, destination?)`. A transport wins over the destination. */
export function judgePino(file: LintedFile, call: Node): Judgement | undefined {
  if (!isCall(call)) return undefined;
  const [first, second] = call.arguments;
  const stderr = `${file.global("process", call)}.stderr`;
  const byDestination = (): Outlet[] =>
    second
      ? destinationOutlets(file, second)
      : [{ node: call, edit: appendArgument(file, call, first ? stderr : `{}, ${stderr}`) }];

  const outlets = !first
    ? byDestination()
    : file.values.alternatives(first).flatMap((options) => {
        if (options.type !== "ObjectExpression") return second ? [] : destinationOutlets(file, first);
        if (isSwitchedOff(file, options)) return [];
        return file.values.lookup(options, ["transport"]).flatMap((transport) => {
          if (transport.kind === "found") return transportOutlets(file, transport.value);
          return transport.kind === "missing" ? byDestination() : [];
        });
      });
  if (outlets.length === 0) return undefined;
  const edits = [...new Map(outlets.map(({ edit }) => [edit.range[0], edit])).values()];
  return {
    edits,
    isSafe: outlets.every(({ node }) => isPrivateTo(file, call, node)),
    // With no destination, pino writes through process.stdout if it finds that patched.
    stoppedBy: outlets.every(({ node }) => node === call || file.values.apiOf(node) === "process.stdout")
      ? STREAM_ONLY
      : [],
  };
}

function isSwitchedOff({ values }: LintedFile, options: Node): boolean {
  const isAlways = (key: string, value: unknown): boolean =>
    values.lookup(options, [key]).every((option) => option.kind === "found" && literalOf(option.value) === value);
  return isAlways("level", "silent") || isAlways("enabled", false);
}

function transportOutlets(file: LintedFile, transport: Node): Outlet[] {
  const { values } = file;
  const listed = (key: string): Node[] =>
    values.found(transport, [key]).flatMap((list) => values.elementsOf(list) ?? []);
  const nested = [...listed("targets"), ...listed("pipeline").slice(-1)].flatMap((target) =>
    values.alternatives(target),
  );
  if (nested.length > 0)
    return nested.flatMap((target) => (target === transport ? [] : transportOutlets(file, target)));
  if (!values.found(transport, ["target"]).some((target) => PINO_STDOUT_TARGETS.includes(String(literalOf(target)))))
    return [];

  return values.lookup(transport, ["options"]).flatMap((options) => {
    if (options.kind === "found") return optionOutlets(file, options.value, "destination");
    return options.kind === "missing" && options.object
      ? [{ node: options.object, edit: addProperty(file, options.object, ["options", "destination"], "2") }]
      : [];
  });
}

/** For options in which `key` names the descriptor, which is 1 by default. */
function optionOutlets(file: LintedFile, options: Node, key: string): Outlet[] {
  return file.values.lookup(options, [key]).flatMap((option) => {
    if (option.kind === "found")
      return isStdout(file.values, option.value) ? [{ node: option.value, edit: toStderr(file, option.value) }] : [];
    return option.kind === "missing" && option.object
      ? [{ node: option.object, edit: addProperty(file, option.object, [key], "2") }]
      : [];
  });
}

function destinationOutlets(file: LintedFile, destination: Node): Outlet[] {
  const { values } = file;
  return values.alternatives(destination).flatMap((stream) => {
    if (values.apiOf(stream) === "process.stdout") return [{ node: stream, edit: toStderr(file, stream) }];
    if (!isCall(stream)) return [];
    const [argument] = stream.arguments;
    const byOption = (key: string, bare: string): Outlet[] =>
      argument ? optionOutlets(file, argument, key) : [{ node: stream, edit: appendArgument(file, stream, bare) }];

    switch (values.apiOf(stream.callee)) {
      case "pino.destination":
        if (argument && values.alternatives(argument).every((value) => isStdout(values, value)))
          return [{ node: argument, edit: replace(argument, "2") }];
        return values.found(argument, ["fd"]).length > 0 ? byOption("fd", "2") : byOption("dest", "2");
      case "pino-pretty":
      case "pino-pretty.build":
      case "pino-pretty.PinoPretty":
        return byOption("destination", "{ destination: 2 }");
      case "pino.transport":
        return argument ? values.alternatives(argument).flatMap((transport) => transportOutlets(file, transport)) : [];
      case "pino.multistream": {
        const entries = (argument && values.elementsOf(argument)) ?? [];
        return entries
          .flatMap((entry) => [entry, ...values.found(entry, ["stream"])])
          .flatMap((inner) => (inner.range[0] === stream.range[0] ? [] : destinationOutlets(file, inner)));
      }
      default:
        return [];
    }
  });
}
