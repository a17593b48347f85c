import { type Spawner, SPAWNERS_BY_API, type Stream } from "../../../catalog/javascript/children.js";
import { ARGUMENTS_NAME, snakeCase } from "../../../catalog/names.js";
import { type Call, keyOn, lastName, type Node } from "./nodes.js";
import { isStdout } from "./options.js";
import { literalOf, placesOf, type Values } from "./values.js";

/** The options that name one stream each, in the order of their descriptors. */
const NAMED_STREAMS = ["stdin", "stdout", "stderr"];

/** A value of an option that hands one of our streams over. */
export interface Grant {
  key: string;
  value: Node;
}

/** A child process that is given our stdin or stdout. */
export interface Heir {
  spawner: Spawner;
  /** The index of the argument that holds the options, or would. */
  optionsAt: number;
  grants: Grant[];
  /** The streams that it gets because no option says otherwise. */
  byDefault: Stream[];
  streams: Stream[];
}

export function heirOf(values: Values, call: Call, api: string | undefined): Heir | undefined {
  const spawner = SPAWNERS_BY_API.get(api ?? "");
  if (!spawner) return undefined;

  const optionsAt = optionsIndexOf(values, call);
  const options = call.arguments[optionsAt];
  const grants = ["stdio", ...(spawner.namesStreams ? NAMED_STREAMS : [])]
    .flatMap((key) => values.found(options, pathOf(spawner, key)).map((value) => ({ key, value })))
    .filter((grant) => streamsOf(values, grant).length > 0);

  const isUnset = (key: string): boolean =>
    values
      .lookup(options, [key])
      .every((option) => option.kind === "missing" || (option.kind === "found" && literalOf(option.value) === false));
  const { inherits = [], inheritsOn, optOuts = [] } = spawner;
  const isStarted = !inheritsOn || placesOf(values, call).some((place) => keyOn(place) === inheritsOn);
  const isKnown = isStarted && !call.arguments.some(({ type }) => type === "SpreadElement");
  const byDefault = inherits.filter((stream) => isKnown && ["stdio", stream, ...optOuts].every(isUnset));

  const streams = [...byDefault, ...grants.flatMap((grant) => streamsOf(values, grant))];
  return streams.length > 0 ? { spawner, optionsAt, grants, byDefault, streams } : undefined;
}

export function pathOf({ under }: Spawner, key: string): string[] {
  return under ? [under, key] : [key];
}

/** The child's descriptor that an option is about, or that the element at `index` of its list is. */
export function descriptorOf(key: string, index = 0): number {
  return key === "stdio" ? index : NAMED_STREAMS.indexOf(key);
}

/** Which of our streams a setting gives to the child's descriptor. `"inherit"` means ours of the same number. */
export function streamAt(values: Values, setting: Node, descriptor: number): Stream | undefined {
  const isShared = (value: Node): boolean => {
    if (literalOf(value) === "inherit") return descriptor < 2;
    const api = values.apiOf(value) ?? "";
    return descriptor === 0
      ? literalOf(value) === 0 || /^(?:process|Bun)\.stdin(?:\.fd)?$/.test(api)
      : isStdout(values, value) || api === "Bun.stdout";
  };
  if (!values.alternatives(setting).some(isShared)) return undefined;
  return descriptor === 0 ? "stdin" : "stdout";
}

function streamsOf(values: Values, { key, value }: Grant): Stream[] {
  if (key === "stdio" && literalOf(value) === "inherit") return ["stdin", "stdout"];
  const settings = values.elementsOf(value) ?? (key === "stdio" ? [] : [value]);
  return settings.flatMap((setting, index) => streamAt(values, setting, descriptorOf(key, index)) ?? []);
}

/** Options come first, as in `$({ cwd })`, or after the command and its optional list of arguments. */
function optionsIndexOf(values: Values, { arguments: [first, second, third] }: Call): number {
  const isAll = (node: Node, type: string): boolean => values.alternatives(node).every((value) => value.type === type);
  if (third) return 2;
  if (!second) return first && (isAll(first, "ObjectExpression") || isTemplateTag(first.parent)) ? 0 : 1;
  return isAll(second, "ArrayExpression") || ARGUMENTS_NAME.test(snakeCase(lastName(second))) ? 2 : 1;
}

function isTemplateTag(call: Node | undefined): boolean {
  return (
    call?.parent?.type === "TaggedTemplateExpression" ||
    (call?.type === "CallExpression" && lastName(call.callee) === "$")
  );
}
