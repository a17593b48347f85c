/** What a file does elsewhere that an edit has to allow for. */
import type { Variable } from "../jvm/file.js";
import { nameOf } from "./syntax.js";
import type { JavaFile } from "./file.js";

export interface Entanglements {
  /** Its fields may have setters that are not written out. */
  usesLombok: boolean;
  /** The names in `object.name = value`, which `Scopes` follows only for `this`. */
  fieldsSetOnObjects: Set<string>;
  closed: Set<Variable>;
}

const known = new WeakMap<JavaFile, Entanglements>();

export function entanglementsOf(file: JavaFile): Entanglements {
  let found = known.get(file);
  if (!found) known.set(file, (found = findEntanglements(file)));
  return found;
}

function findEntanglements({ scopes, tree: { nodes, text } }: JavaFile): Entanglements {
  const calls = nodes.filter(({ type }) => type === "method_invocation");
  const targets = nodes.flatMap((node) => (node.type === "assignment_expression" && node.get("left")) || []);
  const closed = [
    ...calls.flatMap((call) => (nameOf(call) === "close" && call.get("object")) || []),
    ...nodes.flatMap((node) => (node.type === "resource" && (node.get("name") ?? node.children[0])) || []),
  ];
  return {
    usesLombok: text.includes("import lombok."),
    fieldsSetOnObjects: new Set(targets.filter((target) => !scopes.variableOf(target)).map(nameOf)),
    closed: new Set(closed.flatMap((name) => scopes.variableOf(name) ?? [])),
  };
}
