import type { Range } from "../ir/positions.js";
import { parseProperties } from "./properties.js";

export interface IniOption {
  section: string;
  key: string;
  value: string;
  valueRange: Range;
}

/** The options of a file for Python's `configparser`. Its lines are those of a properties file, with headings. */
export function parseIni(text: string): IniOption[] {
  const options: IniOption[] = [];
  let [section, indent] = ["", Infinity];
  for (const { key, range } of parseProperties(text).flat()) {
    const [start, , valueStart, end] = range;
    const column = start - text.lastIndexOf("\n", start) - 1;
    const last = options.at(-1);
    if (key.startsWith(";")) continue;
    // A line that is indented further goes on with the value above it.
    if (last && column > indent) last.valueRange = [last.valueRange[0], end];
    else if (key.startsWith("[")) [section, indent] = [/^\[(.*)\]/.exec(text.slice(start, end))?.[1] ?? "", Infinity];
    else {
      options.push({ section, key: key.toLowerCase(), value: "", valueRange: [valueStart, end] });
      indent = column;
    }
  }
  return options.map((option) => ({ ...option, value: text.slice(...option.valueRange).trim() }));
}

export function iniData(text: string): unknown {
  return new Map(parseIni(text).map(({ section, key, value }) => [`${section}.${key}`, value]));
}
