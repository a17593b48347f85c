/** Lowers macros without expanding them. The parser leaves their arguments as tokens, in which paths and calls are read. */
import * as runtime from "../../../catalog/rust/runtime.js";
import type { Part } from "../../../ir/builder.js";
import { DATA, global, list, member, positional, TEXT, UNKNOWN } from "../../../ir/expressions.js";
import type { Expression } from "../../../ir/ir.js";
import type { Range } from "../../../ir/positions.js";
import type { Node } from "../../../tree-sitter/nodes.js";
import { lastName } from "../syntax.js";
import { payloadOfFormat } from "../writes.js";
import { callMethod, callPath } from "./calls.js";
import { lowerExpression } from "./expressions.js";
import { keyOfField, type Lowering } from "./lowering.js";
import { isVariantOf } from "./patterns.js";

const GROUP = /^token_(?:tree|repetition)$/;
const WORD = /^(?:identifier|self|super|crate)$/;
/** One alternative of a pattern, which may be in `Some`, with its variant and what it asks of the fields. */
const VARIANT = /^(?:Some\()?&?(?:\w+::)*[A-Z]\w*::([A-Z]\w*)([({].*)?\)?$/;
const ANY_FIELDS = /^(?:\((?:_|\.\.)\)|\{\.\.\})?\)?$/;

/** A macro of the project's is a function, which any module can call. What one at the top level expands to is not known. */
export function defineMacro(lowering: Lowering, item: Node): void {
  const { builder } = lowering;
  const name = `${lastName(item.get("name") ?? item.get("macro"))}!`;
  const bodies =
    item.type === "macro_definition"
      ? item.ofType("macro_rule").map((rule) => rule.get("right"))
      : item.ofType("token_tree");
  const defined = builder.function(item.range, { name }, [], () => {
    for (const body of bodies) if (body) maybe(lowering, body);
    builder.emit({ kind: "return", value: UNKNOWN });
  });
  if (item.type === "macro_definition") builder.store(global("globalThis"), name, defined);
}

export function lowerMacro(lowering: Lowering, node: Node): Expression {
  const [tokens = node] = node.ofType("token_tree");
  return invoke(lowering, node.range, lastName(node.get("macro")), tokens);
}

function invoke(lowering: Lowering, range: Range, name: string, tokens: Node): Expression {
  const { builder } = lowering;
  const args = lowerTokens(lowering, tokens);
  const [first = UNKNOWN] = args;
  if (name === "vec") return list(args);
  const matched = name === "matches" ? lowerMatches(lowering, first, tokens) : undefined;
  if (matched) return matched;
  if (runtime.WRITE_MACRO.test(name)) {
    const isText = payloadOfFormat(tokens.ofType("string_literal")[0]?.text.slice(1, -1) ?? "") === "text";
    return builder.call(range, member(first, "write_fmt"), positional(isText ? TEXT : UNKNOWN));
  }
  const isKnown = runtime.PRINT_MACRO.test(name) || runtime.LOG_MACRO.test(name);
  if (isKnown) builder.call(range, member(global(runtime.MACRO), runtime.LOG_MACRO.test(name) ? name : "write"), []);
  const result = runtime.PRINT_MACRO.test(name)
    ? DATA
    : builder.call(isKnown ? undefined : range, global(`${name}!`), []);
  if (runtime.PANIC_MACRO.test(name)) builder.emit({ kind: "throw" });
  if (name === runtime.BAIL_MACRO) builder.emit({ kind: "return", value: DATA });
  return /^(?:format|json|concat|env)$/.test(name) ? DATA : result;
}

/** None unless the pattern names only variants. */
function lowerMatches(lowering: Lowering, value: Expression, { text, range }: Node): Expression | undefined {
  const pattern = /^[^,]*,([^]*?),?\s*\)$/.exec(text)?.[1] ?? "";
  const alternatives = pattern
    .replace(/\s/g, "")
    .split("|")
    .map((each) => VARIANT.exec(each));
  if (/\bif\b/.test(pattern) || !alternatives.every((each) => each !== null)) return undefined;
  const giving = (result: Expression): Part<Expression> => ({ range: [range[1], range[1]], lower: () => result });
  return alternatives
    .map(([, variant = "", fields = ""]) => {
      const test = isVariantOf(lowering, value, variant);
      return ANY_FIELDS.test(fields) ? test : lowering.builder.shortCircuit("and", test, -1, giving(DATA));
    })
    .reduce((left, right) => lowering.builder.shortCircuit("or", left, -1, giving(right)));
}

/** Among tokens, a block may be a branch. */
function maybe(lowering: Lowering, group: Node): void {
  lowering.builder.if(-1, () => DATA, -1, { range: group.range, lower: () => lowerTokens(lowering, group) });
}

/** Gives a value for each part between commas; an unknown one unless the part is a single chain of members and calls. */
function lowerTokens(lowering: Lowering, group: Node): Expression[] {
  const { builder, text } = lowering;
  const values: Expression[] = [];
  let [path, start, end]: [string[], number, number] = [[], 0, group.range[0] + 1];
  /** The chain so far, and the name after its last dot. */
  let [value, name]: [Expression | undefined, string | undefined] = [undefined, undefined];
  let chains = 0;
  const settle = (at: Node): Expression => {
    value =
      path.length > 0
        ? lowering.value(path, at)
        : name === undefined
          ? value
          : member(value ?? UNKNOWN, keyOfField(name));
    [path, name] = [[], undefined];
    return value ?? UNKNOWN;
  };

  for (const token of group.children.filter(({ type }) => type !== "mutable_specifier")) {
    const gap = text.slice(end, token.range[0]).replace(/\.\s*await\b|\bmut\b|[\s?&]/g, "");
    const range = [start, (end = token.range[1])] as const;
    if (WORD.test(token.type) && gap === "::" && path.length > 0) path.push(token.text);
    else if (WORD.test(token.type) && gap === ".") [value, name] = [settle(token), token.text];
    else if (GROUP.test(token.type) && gap === "!" && path.length > 0) {
      const invoked = (): void => void invoke(lowering, range, path.at(-1) as string, token);
      builder.if(-1, () => DATA, -1, { range, lower: invoked });
      [path, value] = [[], DATA];
    } else if (token.type === "token_tree" && gap === "" && text[token.range[0]] === "(" && (path.length > 0 || name)) {
      const args = lowerTokens(lowering, token);
      value =
        name === undefined
          ? callPath(lowering, range, token, path, args)
          : name === runtime.PATH_DISPLAY
            ? DATA
            : callMethod(lowering, range, value ?? UNKNOWN, name, args);
      [path, name] = [[], undefined];
    } else {
      const last = settle(token);
      if (gap.startsWith(",")) values.push(chains === 1 ? last : UNKNOWN);
      chains = (gap.startsWith(",") ? 0 : chains) + (/^,?$/.test(gap) ? 1 : 2);
      [start, path] = [token.range[0], WORD.test(token.type) ? [token.text] : []];
      value = token.type.endsWith("_literal") ? lowerExpression(lowering, token) : UNKNOWN;
      if (GROUP.test(token.type)) maybe(lowering, token);
    }
  }
  const last = settle(group);
  return chains === 0 ? values : [...values, chains === 1 ? last : UNKNOWN];
}
