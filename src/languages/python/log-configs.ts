import { LOG_CONFIG_LOADERS, READS_DATA_FILE } from "../../catalog/python/log-configs.js";
import { CURRENT_STDOUT } from "../../catalog/python/redirects.js";
import type { Located } from "../../findings/located.js";
import { entryOf, type Node } from "../../tree-sitter/nodes.js";
import { argumentsOf, calleeOf } from "./syntax.js";
import type { Values } from "./values.js";

/** The calls that may set logging up from a file. Each `fact` is the call's API: only the file can tell a fault. */
export function findLogConfigLoads(values: Values, calls: readonly Node[]): Located[] {
  return calls.flatMap((call) => {
    const callee = calleeOf(call);
    const api = values.apiOf(callee) ?? "";
    const loader = entryOf(LOG_CONFIG_LOADERS, api);
    const [given] = loader ? argumentsOf(call) : [];
    if (!loader || !given) return [];
    const isSpeltOut = values.settled(given.get("value") ?? given).type === "dictionary";
    if (loader.takesData && (isSpeltOut || !READS_DATA_FILE.test(values.tree.text))) return [];
    return { range: callee.range, fact: api, action: "", remedies: [], stoppedBy: CURRENT_STDOUT, isSetUp: true };
  });
}
