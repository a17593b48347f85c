import type * as Bash from "unbash";
import { UNKNOWN } from "../../../catalog/launch/files.js";
import type { Passage } from "../passage.js";
import { editsOf, MAX_VALUE, readOnly, type Word } from "../words.js";

export interface Variables {
  env: ReadonlyMap<string, string>;
  /** None if they are not known. */
  args: readonly Word[] | undefined;
}

/** A word's value, as far as assignments and arguments tell it. */
export function valueOf(word: Bash.Word, variables: Variables): string {
  if (word.text.length > MAX_VALUE) return UNKNOWN;
  const value = word.parts?.map((part) => valueOfPart(part, variables)).join("") ?? word.value;
  return value.length > MAX_VALUE ? UNKNOWN : value;
}

function valueOfPart(part: Bash.WordPart, variables: Variables): string {
  switch (part.type) {
    case "DoubleQuoted":
    case "LocaleString":
      return part.parts.map((inner) => valueOfPart(inner, variables)).join("");
    case "SimpleExpansion":
      return lookUp(part.text.slice(1), variables) ?? UNKNOWN;
    case "ParameterExpansion": {
      const { operation, parameter, prefix, index } = part;
      const value = prefix || index ? UNKNOWN : lookUp(parameter, variables);
      if (!operation) return value ?? UNKNOWN;
      const hasDefault = operation.type === "Default" && /[-=]/.test(operation.operator);
      return hasDefault ? value || valueOf(operation.operand, variables) : UNKNOWN;
    }
    case "CommandExpansion":
      return /^(?:\$\(|`)(?:command -v|which) ([\w.-]+)/.exec(part.text)?.[1] ?? folderOf(part.text);
    default:
      return "value" in part ? part.value : UNKNOWN;
  }
}

/** `$(cd "$(dirname "$0")/.." && pwd)` ends in a known way from an unknown folder. */
function folderOf(command: string): string {
  if (!command.includes("pwd")) return UNKNOWN;
  return UNKNOWN + (/[)}\w]"?((?:\/[\w.-]+)+)\/?"? *(?:&?>\S* *|2>&1 *)*(?:&&|;) *pwd\b/.exec(command)?.[1] ?? "");
}

function lookUp(name: string, { env, args }: Variables): string | undefined {
  return /^[1-9]$/.test(name) ? args && (args[Number(name) - 1]?.value ?? "") : env.get(name);
}

/** The words that one written word becomes. */
export function expand(source: Passage, word: Bash.CommandArgument, variables: Variables): readonly Word[] {
  const { pos, end, text } = word;
  if (word.type === "Assignment") return [{ value: text, passage: source.inner([pos, end], text) }];
  if (/^"?\$(?:[@*]|\{[@*]\})"?$/.test(text) && variables.args) return variables.args.map(readOnly);

  const value = valueOf(word, variables);
  const isOnePiece = text === word.value || (word.parts?.length === 1 && /^["']/.test(text));
  const passage = isOnePiece ? source.inner([pos, end], word.value) : source.opaque([pos, end], word.value);
  if (/^\$\{?\w+\}?$/.test(text)) return (value.match(/\S+/g) ?? []).map((piece) => ({ value: piece, passage }));
  return [
    {
      value,
      passage,
      insertBefore: (added) => editsOf(source.edit([pos, pos], `${added} `)),
      remove: () => (source.value[end] === " " ? editsOf(source.edit([pos, end + 1], "")) : undefined),
    },
  ];
}
