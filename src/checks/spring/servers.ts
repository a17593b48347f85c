/** What the checks of Java's settings ask the analysis. */
import path from "node:path";
import type { Question, Verdict } from "../../analysis/verdict.js";
import { SYSTEM_OUT } from "../../catalog/jvm/runtime.js";
import { APPLICATION_HINT } from "../../catalog/jvm/spring.js";
import type { Inspection } from "../../findings/located.js";
import { type Files, JvmModule, moduleFolderOf } from "../../languages/jvm/config/module.js";
import { jvm } from "../../languages/index.js";
import { askEngine, inspectOnce } from "../../worker/client.js";
import type { FileKey } from "../../worker/protocol.js";
import { labelOf } from "../../workspace/root.js";

export interface Server {
  entry: string;
  module: JvmModule;
}

/** `draft` is the linted file. */
export function serversOf(files: Files, draft: FileKey): Server[] {
  const { root, entries } = draft;
  return askEngine("servers", { root, entries }, jvm.name)
    .map((label) => path.join(root, label))
    .map((entry) => ({ entry, module: new JvmModule(files, moduleFolderOf(files, entry), draft) }));
}

/** The end of an entry's text is where its `main` is called. */
export function redirectsSystemOut({ entry, module }: Server, key: FileKey): boolean {
  const question = { at: module.read(entry).length, stoppedBy: [SYSTEM_OUT], writesLater: true };
  const [verdict] = verdictsIn(entry, module, key, [question]);
  return verdict?.kind === "outside" && verdict.reason === "redirected";
}

/** Whether Spring starts in the process that serves. One that a redirect covers does not count. */
export function startsSpring({ entry, module }: Server, key: FileKey): boolean {
  const entries = [labelOf(key.root, entry)];
  return module.sourcesWith(APPLICATION_HINT).some((file) => {
    const starts = jvm.claims(file) ? (inspectOnce(jvm.name, file, module.read(file)) as Inspection).starts : [];
    const questions = (starts ?? []).map(({ at = 0 }) => ({ at, entries, stoppedBy: [SYSTEM_OUT] }));
    return verdictsIn(file, module, key, questions).some(({ kind }) => kind === "serving");
  });
}

function verdictsIn(file: string, module: JvmModule, key: FileKey, questions: readonly Question[]): Verdict[] {
  return questions.length === 0
    ? []
    : askEngine("verdicts", { ...key, file, text: module.read(file) }, questions).verdicts;
}
