import { asPossibleReply, type Inspection, inspectionOf, type Located } from "../../../findings/located.js";
import { withFailures } from "../../../tree-sitter/failures.js";
import type { Node } from "../../../tree-sitter/nodes.js";
import type { JvmFile } from "../file.js";
import { findChildren } from "./children.js";
import { findDiversions } from "./diversions.js";
import { findEarlyLogs, findSpringStarts } from "./early-logs.js";
import { findHandedOn } from "./handed-on.js";
import { findWrites, isInTransport, type Write } from "./writes.js";

export interface Particulars {
  readsStdin: boolean;
  /** Whether a statement throws, or exits with an error. */
  isFailure: (last: Node) => boolean;
  /** The writes that do not name `System.out`. */
  prints?: readonly Write[];
}

export function inspect(file: JvmFile, { readsStdin, isFailure, prints = [] }: Particulars): Inspection {
  const writes = findStdout(file, [...findWrites(file), ...prints]);
  return inspectionOf(file.tree.hasError, {
    writes: [
      ...withFailures(file.tree, readsStdin ? writes.map(asPossibleReply) : writes, isFailure),
      ...findDiversions(file),
    ],
    children: findChildren(file),
    loggers: findEarlyLogs(file),
    starts: findSpringStarts(file),
  });
}

/** The places that write to `System.out`, or hand it to something that will. */
function findStdout(file: JvmFile, writes: readonly Write[]): Located[] {
  const judged = writes.filter(({ call, finding }) => finding.payload === "text" || !isInTransport(file, call));
  return [...judged.map(({ finding }) => finding), ...findHandedOn(file, writes)];
}
