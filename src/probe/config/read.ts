import path from "node:path";
import { type Client, CLIENTS, DESCRIPTIONS, OTHER_CLIENT } from "../../catalog/launch/clients.js";
import { SPRING_SERVERS_FILE } from "../../catalog/launch/files.js";
import { referredFile } from "../../checks/launch/config-entries.js";
import { readData } from "../../checks/launch/formats/index.js";
import { Malformed } from "../../checks/launch/formats/malformed.js";
import { type NamedEntry, namedEntriesOf } from "../../checks/launch/named-entries.js";
import { Passage } from "../../checks/launch/passage.js";
import { select } from "../../checks/launch/select.js";
import { type Data, isWord } from "../../checks/launch/words.js";
import { jsonErrorAt } from "../../formats/json.js";
import { openDisk } from "../../workspace/disk.js";

const PROBLEMS = {
  missing: "there is no such file",
  denied: "it may not be read",
  "too-large": "it is too large",
  binary: "it is not UTF-8 text",
};

export interface Config {
  file: string;
  client: Client;
  entries: ConfigEntry[];
}

export interface ConfigEntry extends NamedEntry {
  /** It stands in a file that the config refers to, where no variables are filled in. */
  isLiteral?: boolean;
}

/** It throws an `Error` that says why the file holds nothing to probe. */
export function readConfig(name: string): Config {
  const file = path.resolve(name);
  const { source, documents } = parse(file, name);
  const at = (where: string): Data[] => documents.flatMap((document) => select(document, where));
  const referred = at(SPRING_SERVERS_FILE)
    .filter(isWord)
    .flatMap((word) => namedEntriesOf(parse(referredFile(word), word.value).source))
    .map((entry) => ({ ...entry, isLiteral: true }));
  const entries = [...namedEntriesOf(source), ...referred];
  if (entries.length > 0) return { file, client: clientOf(source), entries };

  const reason = DESCRIPTIONS.find(([where]) => at(where).length > 0)?.[1];
  if (!reason) throw new Error(`${name} declares no MCP server.`);
  throw new Error(`${name} holds no command to start: ${reason}. Give the command after --.`);
}

function parse(file: string, name: string): { source: Passage; documents: Data[] } {
  const content = openDisk().read(file);
  if ("problem" in content) throw new Error(`cannot read ${name}: ${PROBLEMS[content.problem]}.`);
  const source = new Passage(file, content.text);
  const extension = path.extname(file);
  const format = /^\.(ya?ml|toml)$/.exec(extension)?.[1]?.toUpperCase() ?? "JSON";
  // A parser's own message may quote a secret.
  const malformed = (at: number): Error =>
    new Error(
      `cannot read ${name}: it is not valid ${format} at line ${content.text.slice(0, at).split("\n").length}.`,
    );
  let documents: Data[];
  try {
    documents = readData(source, extension);
  } catch (error) {
    throw error instanceof Malformed ? malformed(error.at) : error;
  }
  const at = documents.length === 0 && content.text.trim() !== "" ? jsonErrorAt(content.text) : undefined;
  if (at !== undefined) throw malformed(at);
  return { source, documents };
}

function clientOf({ file, value }: Passage): Client {
  const slashed = file.replaceAll(path.sep, "/");
  return CLIENTS.find(({ files, text }) => files?.test(slashed) && (text?.test(value) ?? true)) ?? OTHER_CLIENT;
}
