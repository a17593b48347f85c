import path from "node:path";
import { candidatesIn, entryOf, isRemote, placesIn } from "./config-entries.js";
import { readData } from "./formats/index.js";
import type { Passage } from "./passage.js";
import { type Field, wordAt } from "./select.js";
import type { Data } from "./words.js";

/** A server of a config, stdio or remote, as its client lists it. */
export interface NamedEntry extends Field {
  name: string;
  document: Data;
}

/** It throws `Malformed`. */
export function namedEntriesOf(source: Passage): NamedEntry[] {
  return readData(source, path.extname(source.file)).flatMap((document) =>
    candidatesIn(document, placesIn(source.file))
      .filter(({ data }) => isRemote(data) || entryOf(data).length > 0)
      .map((field) => ({ ...field, document, name: nameOf(field, document) ?? path.parse(source.file).name })),
  );
}

/** An entry of a list holds its own name, and the one entry of a bundle has the bundle's. */
function nameOf({ keys, data }: Field, document: Data): string | undefined {
  const key = keys.at(-1);
  if (key === "mcp_config") return wordAt(document, "name")?.value;
  if (key === "transport") return keys.at(-2);
  return key === undefined || /^\d+$/.test(key) ? (wordAt(data, "name")?.value ?? key) : key;
}
