import type { Edit, Remedy } from "../../findings/finding.js";
import type { Node } from "../../tree-sitter/nodes.js";
import { replace } from "./edits.js";
import { entanglementsOf } from "./entanglements.js";
import { importAt } from "./imports.js";
import type { Values } from "./values.js";

/** The attribute of `sys` that is the process's own stderr. A stand-in may keep the bytes, or have no descriptor. */
export function stderrNameOf(values: Values): string {
  return entanglementsOf(values).replacesStderr ? "__stderr__" : "stderr";
}

/** A remedy whose edit names stderr. `description` calls it `sys.stderr`. */
export function withStderr(values: Values, place: Node, description: string, edit: (stderr: string) => Edit[]): Remedy {
  const { name, edits, isPlain } = importAt(values, place, "sys");
  const stderr = stderrNameOf(values);
  return {
    description: description.replace("sys.stderr", `sys.${stderr}`),
    edits: [...edits, ...edit(`${name}.${stderr}`)],
    isSafe: isPlain,
  };
}

/** A remedy that tells a library to use `sys.stderr`, whatever that is at the time. */
export function withCurrentStderr(values: Values, description: string, edits: Edit[]): Remedy {
  return { description, edits, isSafe: !entanglementsOf(values).replacesStderr };
}

/** Replaces an expression for stdout with its twin. */
export function toStderr(values: Values, stream: Node): Remedy {
  const attribute = values.apiOf(stream.get("object")) === "sys" ? stream.get("attribute") : undefined;
  if (!attribute) return withStderr(values, stream, "Use sys.stderr.", (stderr) => [replace(stream, stderr)]);
  const twin = attribute.text === "__stdout__" ? "__stderr__" : stderrNameOf(values);
  return { description: `Use sys.${twin}.`, edits: [replace(attribute, twin)], isSafe: true };
}
