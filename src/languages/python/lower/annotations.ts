/** Reads annotations, for the class that one names. */
import { BUILTIN_NAMES } from "../../../catalog/python/library.js";
import { member, typed, UNKNOWN } from "../../../ir/expressions.js";
import type { Expression } from "../../../ir/ir.js";
import type { Node } from "../../../tree-sitter/nodes.js";
import { argumentOf } from "../syntax.js";
import type { Lowering } from "./lowering.js";

const QUALIFIERS = String.raw`^(?:["'\s(]|None\s*\||(?:\w+\.)?(?:Optional|Annotated|Final|ClassVar)\[)*`;
const NAMED_CLASS = new RegExp(String.raw`${QUALIFIERS}([\w.]+)`);
const COLLECTION = new RegExp(String.raw`${QUALIFIERS}(?:(?:list|set|tuple|sequence)\[|(dict|mapping)\[\w+,)`, "i");
const VAGUE = /^(?:None|Any|Callable|Dict|List|Literal|Sequence|Set|Tuple|Type|Union)$/;

/** The first class, past quotes and the forms that only qualify it. */
export function typeOf(lowering: Lowering, annotation: Pick<Node, "text"> | undefined): Expression | undefined {
  const [first, ...rest] = (annotation && NAMED_CLASS.exec(annotation.text)?.[1]?.split(".")) ?? [];
  if (first === "Self") return lowering.place.method?.owner.type;
  if (!first || BUILTIN_NAMES.test(first) || VAGUE.test(first)) return undefined;
  const root = lowering.read(first);
  return root.kind === "global" ? undefined : rest.reduce(member, root);
}

/** What a parser may put in a field that is declared as `Node`, `list[Node]` or `dict[str, Node]`. */
export function parsedAs(lowering: Lowering, { text }: Node): Expression | undefined {
  const [opening = "", mapping] = COLLECTION.exec(text) ?? [];
  const type = typeOf(lowering, { text: text.slice(opening.length) });
  const value = type && typed(UNKNOWN, type);
  if (!value || !opening) return value;
  if (mapping) return { kind: "dictionary", entries: [{ key: UNKNOWN, value }] };
  return { kind: "list", items: [{ value: UNKNOWN, spread: "positional" }, { value }] };
}

/** The calls in `Annotated[bool, Option(callback=show_version)]` that are given a function to run. */
export function callbacksIn(annotation: Node | undefined): Node[] {
  if (!annotation?.text.includes("callback")) return [];
  if (annotation.type === "call") return argumentOf(annotation, { keyword: "callback" }) ? [annotation] : [];
  return annotation.children.flatMap(callbacksIn);
}
