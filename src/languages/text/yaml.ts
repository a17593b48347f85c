import { type Document, parseAllDocuments } from "yaml";

/** The documents of a YAML file, each with its own errors. */
export function parseYaml(text: string): Document.Parsed[] {
  // Maven fills in `@project.version@` before Spring reads the file, but no YAML scalar may start so.
  return parseAllDocuments(text.replace(/(?<=\s)@(?=[\w.-]+@)/g, "_"), { prettyErrors: false, uniqueKeys: false });
}
