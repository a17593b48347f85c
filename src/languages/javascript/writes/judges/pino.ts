import { STREAM_ONLY } from "../../../../catalog/leak.js";
import { PINO_STDOUT_TARGETS } from "../../../../catalog/javascript/loggers.js";
import { append } from "../../../../util/collections.js";
import { isStdout } from "../../syntax/options.js";
import { assignedValuesOf } from "../../syntax/changes.js";
import { callOf, isCall, keyOn, memberOn, type Node } from "../../syntax/nodes.js";
import { literalOf, placesOf } from "../../syntax/values.js";
import { addProperty, appendArgument, isPrivateTo, replace, toStderr } from "../edits.js";
import type { LintedFile } from "../linted-file.js";
import type { Edit } from "../../../../findings/finding.js";
import type { Judgement } from "./judgement.js";

/** A place that sends pino's output to stdout, and the edit that stops it. */
interface Outlet {
  node: Node;
  edit: Edit;
  /** The element that holds it, if that is pushed onto a list, perhaps under a guard of its own. */
  pushed?: Node;
}

/** `pino(options?, destination?)`. A transport wins over the destination. */
export function judgePino(file: LintedFile, call: Node): Judgement[] {
  if (!isCall(call)) return [];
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
          if (transport.kind === "found")
            return valuesGivenTo(file, transport.value).flatMap((value) => transportOutlets(file, value));
          return transport.kind === "missing" ? byDestination() : [];
        });
      });
  const bySite = new Map<Node, Outlet[]>();
  for (const outlet of outlets) append(bySite, outlet.pushed ?? call, outlet);
  return Array.from(bySite, ([site, found]) => ({
    site,
    edits: [...new Map(found.map(({ edit }) => [edit.range[0], edit])).values()],
    isSafe: found.every(({ node }) => isPrivateTo(file, site, node)),
    // With no destination, pino writes through process.stdout if it finds that patched.
    stoppedBy: found.every(({ node }) => node === call || file.values.apiOf(node) === "process.stdout")
      ? STREAM_ONLY
      : [],
  }));
}

/** A transport is often chosen by assigning to one variable in several branches. */
function valuesGivenTo({ values }: LintedFile, node: Node): Node[] {
  const variable = values.variableOf(node);
  return variable ? assignedValuesOf(variable) : [node];
}

/** The outlets of a list's elements: those that it starts with, and those that are pushed onto it. */
function listOutlets(file: LintedFile, list: Node, outletsOf: (element: Node) => Outlet[]): Outlet[] {
  const { values } = file;
  return values.alternatives(list).flatMap((array) => {
    const pushed = placesOf(values, array).flatMap((place) =>
      keyOn(place) === "push" ? (callOf(memberOn(place) as Node)?.arguments ?? []) : [],
    );
    return [
      ...(values.elementsOf(array) ?? []).flatMap(outletsOf),
      ...pushed.flatMap((element) => outletsOf(element).map((outlet) => ({ ...outlet, pushed: element }))),
    ];
  });
}

function isSwitchedOff({ values }: LintedFile, options: Node): boolean {
  const isAlways = (key: string, value: unknown): boolean =>
    values.lookup(options, [key]).every((option) => option.kind === "found" && literalOf(option.value) === value);
  return isAlways("level", "silent") || isAlways("enabled", false);
}

function transportOutlets(file: LintedFile, transport: Node): Outlet[] {
  const { values } = file;
  const outletsOf = (target: Node): Outlet[] =>
    values.alternatives(target).flatMap((value) => targetOutlets(file, value));
  const lastStages = values.found(transport, ["pipeline"]).flatMap((list) => values.elementsOf(list)?.at(-1) ?? []);
  return [
    ...values.found(transport, ["targets"]).flatMap((list) => listOutlets(file, list, outletsOf)),
    ...[transport, ...lastStages].flatMap(outletsOf),
  ];
}

function targetOutlets(file: LintedFile, transport: Node): Outlet[] {
  const { values } = file;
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

function destinationOutlets(file: LintedFile, destination: Node, isNested = false): Outlet[] {
  const { values } = file;
  return values.alternatives(destination).flatMap((stream) => {
    if (values.apiOf(stream) === "process.stdout") return [{ node: stream, edit: toStderr(file, stream) }];
    if (!isNested && file.textOf(stream) === "undefined")
      return [{ node: stream, edit: replace(stream, `${file.global("process", stream)}.stderr`) }];
    if (!isCall(stream)) return [];
    const [argument] = stream.arguments;
    const byOption = (key: string, bare: string): Outlet[] =>
      argument ? optionOutlets(file, argument, key) : [{ node: stream, edit: appendArgument(file, stream, bare) }];

    switch (values.apiOf(stream.callee)) {
      case "pino.destination":
        if (argument && values.alternatives(argument).every((value) => isStdout(values, value)))
          return [{ node: argument, edit: replace(argument, "2") }];
        return [
          ...(argument ? values.alternatives(argument) : []).flatMap((node) =>
            isStdout(values, node) ? { node, edit: toStderr(file, node) } : [],
          ),
          ...(values.found(argument, ["fd"]).length > 0 ? byOption("fd", "2") : byOption("dest", "2")),
        ];
      case "pino-pretty":
      case "pino-pretty.build":
      case "pino-pretty.PinoPretty":
        return byOption("destination", "{ destination: 2 }");
      case "pino.transport":
        return argument ? values.alternatives(argument).flatMap((transport) => transportOutlets(file, transport)) : [];
      case "pino.multistream": {
        const outletsOf = (entry: Node): Outlet[] =>
          [entry, ...values.found(entry, ["stream"])].flatMap((inner) => destinationOutlets(file, inner, true));
        return argument && !isNested ? listOutlets(file, argument, outletsOf) : [];
      }
      default:
        return [];
    }
  });
}
