/** The edit that moves a write from `System.out` to `System.err`, and whether it changes nothing else. */
import { CHAINING_METHOD } from "../../../catalog/jvm/runtime.js";
import type { Edit, Remedy } from "../../../findings/finding.js";
import { type Node, unwrap } from "../../../tree-sitter/nodes.js";
import type { Stdout } from "./streams.js";
import type { Call, JvmFile } from "../file.js";

export function remedyOf(file: JvmFile, stream: Node, stdout: Stdout): Omit<Remedy, "description"> | undefined {
  const { origin, isDescriptor, keepers, isWrapped, isOneOfMany } = stdout;
  // A plain alias can be left for whoever else holds it. A writer or a choice changes for them all.
  const isShared =
    keepers.length > 0 && (isWrapped || isOneOfMany || !keepers.every((kept) => file.isPlainAlias(kept)));
  const edit = toStderr(file, keepers.length > 0 && !isShared ? unwrap(stream) : origin, isDescriptor);
  const last = lastCallOn(file, stream);
  const closesStderr = last?.name === "close" || (isShared && keepers.some((kept) => file.isClosed(kept)));
  if (!edit || closesStderr) return undefined;

  const handsStreamOn = last && CHAINING_METHOD.test(last.name) && !file.isDiscarded(last.node);
  // `IO.println` takes any value as an object.
  const changesOverload = last && file.nameOf(origin) === "IO" && file.mayBeCharacters(last.args[0]);
  return { edits: [edit], isSafe: !isShared && !handsStreamOn && !changesOverload && !replacesStderr(file) };
}

/** What it puts in the place of `System.err` may keep the bytes, or hand them back to the write that is moved. */
export function replacesStderr(file: JvmFile): boolean {
  return file.callsNamed("setErr").length > 0;
}

/** How `System.err`, or the descriptor, is spelt at a place. None if the file hides both spellings. */
export function stderrAt(file: JvmFile, place: Node, isDescriptor = false): string | undefined {
  const isTaken = (name: string): boolean =>
    file.declares(name, place) || file.imports.named(name)?.module.startsWith("java.lang.") === false;
  if (!isDescriptor && !isTaken("System")) return "System.err";
  return isTaken("java") ? undefined : `${isDescriptor ? "java.io.FileDescriptor" : "java.lang.System"}.err`;
}

function toStderr(file: JvmFile, stream: Node, isDescriptor: boolean): Edit | undefined {
  const field = stream.children.at(-1);
  if (field?.text === "out" && !file.variableOf(stream)) return { range: field.range, text: "err" };
  const text = stderrAt(file, stream, isDescriptor);
  return text === undefined ? undefined : { range: stream.range, text };
}

/** The end of the chain of calls that starts at the stream. */
function lastCallOn(file: JvmFile, stream: Node): Call | undefined {
  const call = file.callOn(stream);
  return call && (lastCallOn(file, call.node) ?? call);
}
