import { type Copy, DockerfileParser, type Env, type Instruction as Parsed } from "dockerfile-ast";
import { withoutLoneCr } from "./line-ends.js";

type Range = readonly [number, number];
type Position = ReturnType<Parsed["getRange"]>["start"];

export interface Instruction {
  /** In upper case. */
  keyword: string;
  /** Where its arguments are written. */
  range: Range;
  /** Its arguments as one line that is as long as their range: line breaks and comments are blank. */
  line: string;
  /** Its arguments, but for flags. */
  operands: string[];
  /** The same, if they are written as a JSON array. */
  array: string[] | undefined;
  /** The stage that `COPY --from` names. */
  from: string | undefined;
  /** What `ENV` or `ARG` sets. */
  variables: [name: string, value: string | undefined][];
  /** The files that `COPY` is given in place. */
  heredocs: { name: string; range: Range }[];
}

export function parseDockerfile(written: string): Instruction[] {
  const text = withoutLoneCr(written);
  const starts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
  const offsetOf = ({ line, character }: Position): number => (starts[line] ?? text.length) + character;
  const rangeOf = ({ start, end }: { start: Position; end: Position }): Range => [offsetOf(start), offsetOf(end)];
  const dockerfile = DockerfileParser.parse(text);
  const continuation = new RegExp(String.raw`[${dockerfile.getEscapeCharacter().repeat(2)}]${REST_OF_BREAK}`, "g");

  return dockerfile.getInstructions().map((instruction) => {
    const keyword = instruction.getKeyword();
    const range = [offsetOf(instruction.getInstructionRange().end), offsetOf(instruction.getRange().end)] as const;
    const line = text.slice(...range).replace(continuation, (gap) => " ".repeat(gap.length));
    const copy = keyword === "COPY" ? (instruction as Copy) : undefined;
    const array = arrayIn(line.replace(/^(?:\s+--\S+)+/, ""));
    const properties = keyword === "ENV" || keyword === "ARG" ? (instruction as Env).getProperties() : [];
    return {
      keyword,
      range,
      line,
      array,
      operands: array ?? instruction.getArguments().map((argument) => argument.getValue()),
      from:
        copy
          ?.getFlags()
          .find((flag) => flag.getName() === "from")
          ?.getValue() ?? undefined,
      variables: properties.map((property) => [property.getName(), property.getValue() ?? undefined]),
      heredocs: (copy?.getHeredocs() ?? []).flatMap((heredoc) => {
        const content = heredoc.getContentRange();
        return content ? { name: heredoc.getName(), range: rangeOf(content) } : [];
      }),
    };
  });
}

/** After the escape character: the line's end, and any lines that are empty or comments. */
const REST_OF_BREAK = String.raw`[ \t]*\r?\n(?:[ \t]*(?:#.*)?\r?\n)*`;

/** Docker takes anything but strict JSON for a shell's command. */
function arrayIn(line: string): string[] | undefined {
  try {
    const value: unknown = line.trimStart().startsWith("[") && JSON.parse(line);
    return Array.isArray(value) && value.every((item) => typeof item === "string") ? value : undefined;
  } catch {
    return undefined;
  }
}

export function dockerfileData(text: string): unknown {
  return parseDockerfile(text).map(({ keyword, array, line, heredocs }) => ({
    [keyword]: heredocs.length > 0 ? heredocs.map(({ range }) => text.slice(...range)) : (array ?? line.trim()),
  }));
}
