import type { Change, ConfigEdit } from "../../formats/edit-check.js";

export type Range = readonly [number, number];

/** For each character of a value, where it is written in the text around it. */
type Alignment = (index: number) => Range;

/**
 * Text that is written somewhere in a file: the file itself, a string in it, a quoted script in that string. It maps
 * its own offsets back through every layer of quoting, so that a fix changes nothing else.
 */
export class Passage {
  readonly file: string;
  readonly value: string;
  readonly #outer: { passage: Passage; range: Range } | undefined;
  #alignment: Alignment | null | undefined;
  #isBlanked = false;

  constructor(file: string, value: string, outer?: { passage: Passage; range: Range }) {
    this.file = file;
    this.value = value;
    this.#outer = outer;
  }

  /** Where it stands in the file, with its quotes. */
  get range(): Range {
    return this.#outer ? this.#outer.passage.locate(this.#outer.range) : [0, this.value.length];
  }

  /** The value that is written, perhaps quoted and escaped, in a range of this one. */
  inner(range: Range, value: string): Passage {
    return new Passage(this.file, value, { passage: this, range });
  }

  /** The same, for a value that is pieced together so that no edit inside it is safe. */
  opaque(range: Range, value: string): Passage {
    const passage = this.inner(range, value);
    passage.#alignment = null;
    return passage;
  }

  /** A range of this one with some characters made blank. The data in it is the file's own, not a string of it. */
  blanked(range: Range, value: string): Passage {
    const passage = this.inner(range, value);
    passage.#alignment = (index) => [index, index + 1];
    passage.#isBlanked = true;
    return passage;
  }

  locate(range: Range): Range {
    if (!this.#outer) return range;
    return this.#outer.passage.locate(this.#toOuter(range) ?? this.#outer.range);
  }

  /**
   * There is no edit where the range cannot be traced, or the text would need escaping. `change` is what it does to the
   * data written in this passage; to the passage around it, the change is that of one string.
   */
  edit(range: Range, text: string, change?: Change): ConfigEdit | undefined {
    if (!this.#outer) return { range, text, change };
    const { passage, range: written } = this.#outer;
    const outer = this.#toOuter(range);
    if (outer && this.#isBlanked) return passage.edit(outer, text, change);
    const isQuoted = /["'`]/.test(passage.value.charAt(written[0]));
    if (!outer || (isQuoted && /["'`\n]/.test(text))) return undefined;
    const to = this.value.slice(0, range[0]) + text + this.value.slice(range[1]);
    return passage.edit(outer, text, { from: this.value, to });
  }

  #toOuter([start, end]: Range): Range | undefined {
    const { passage, range } = this.#outer as { passage: Passage; range: Range };
    if (this.#alignment === undefined) this.#alignment = align(passage.value.slice(...range), this.value) ?? null;
    if (!this.#alignment || this.value === "") return undefined;
    const last = end > 0 ? this.#alignment(end - 1)[1] : this.#alignment(0)[0];
    return [range[0] + (start < end ? this.#alignment(start)[0] : last), range[0] + last];
  }
}

/** A quote, or the header of a YAML block. */
const OPENING = /^(?:"""|'''|["'`]|[|>][-+\d]*[ \t]*(?:#.*)?\r?\n)/;
const ESCAPE = /\\(?:u[\da-f]{4}|x[\da-f]{2}|[^])/iy;

function align(written: string, value: string): Alignment | undefined {
  const start = written === value ? 0 : (OPENING.exec(written)?.[0].length ?? 0);
  const hasDoubledQuote = written.startsWith("'") && written !== value && value.includes("'");
  if (!hasDoubledQuote && written.startsWith(value, start)) return (index) => [start + index, start + index + 1];
  const ranges = match(written, start, value, false) ?? match(written, start, value, true);
  return ranges && ((index) => ranges[index] as Range);
}

/** Steps over what the formats add to a string: indentation, continued lines, doubled quotes and escapes. */
function match(written: string, at: number, value: string, hasEscapes: boolean): Range[] | undefined {
  const ranges: Range[] = [];
  while (ranges.length < value.length) {
    const [have, want] = [written.charAt(at), value.charAt(ranges.length)];
    ESCAPE.lastIndex = at;
    const escape = hasEscapes ? ESCAPE.exec(written)?.[0] : undefined;
    if (escape && /[\r\n]/.test(escape)) at += escape.length;
    else if (escape) ranges.push([at, (at += escape.length)]);
    else if (want === "'" && written.startsWith("'") && written.startsWith("''", at)) ranges.push([at, (at += 2)]);
    else if (have === want || (have === "\n" && want === " ")) ranges.push([at, ++at]);
    else if (/[\s']/.test(have)) at++;
    else if (have === "" && want === "\n") ranges.push([at, at]);
    else return undefined;
  }
  return ranges;
}
