import { type Document, parseAllDocuments } from "yaml";
import { withoutLoneCr } from "./line-ends.js";

/** The documents of a YAML file, each with its own errors. */
export function parseYaml(text: string, { merge = false } = {}): Document.Parsed[] {
  // Maven fills in `@project.version@` before Spring reads the file, but no YAML scalar may start so.
  return parseAllDocuments(withoutLoneCr(text).replace(/(?<=\s)@(?=[\w.-]+@)/g, "_"), {
    merge,
    prettyErrors: false,
    uniqueKeys: false,
  });
}

/** The data of each document, with aliases and merge keys resolved. */
export function yamlData(text: string): unknown {
  const documents = parseYaml(text, { merge: true });
  if (documents.some(({ errors }) => errors.length > 0)) return undefined;
  return documents.map((document): unknown => document.toJS({ mapAsMap: true }));
}
