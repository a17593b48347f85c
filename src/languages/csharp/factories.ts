/** What the text around a logging call says: whose logger it sets up, and which levels that shows. */
import { DEFAULT_LEVEL, LEVELS } from "../../catalog/csharp/loggers.js";
import type { Node } from "../../tree-sitter/nodes.js";
import { ancestorOf, apiOf, functionOf, nameOf, rootOf } from "./syntax.js";

const MINIMUM = /MinimumLevel(?:\.Is)?[(.](?:[\w.]*Level\.)?(\w+)/g;
const COLLECTION = /\b(\w+)\s*=\s*new\s+ServiceCollection\b|\bServiceCollection\s+(\w+)\s*=/g;

/** The call around the node that makes loggers apart from the host's. What is set in it holds for them alone. */
export function separateFactoryOf(node: Node): Node | undefined {
  return ancestorOf(node, (call) => {
    if (call.type !== "invocation_expression") return false;
    if (nameOf(call) !== "AddLogging") return apiOf(call) === "LoggerFactory.Create";
    const collections = [...functionOf(call).text.matchAll(COLLECTION)].map((match) => match[1] ?? match[2]);
    return ["ServiceCollection", ...collections].includes(nameOf(rootOf(call)));
  });
}

/** Whether the threshold that an assignment or an argument sets lies above a level that is shown. */
export function letsLogsThrough(setting: Node): boolean {
  const level = setting.children.at(-1);
  const rank = level?.type === "member_access_expression" ? LEVELS.indexOf(nameOf(level)) : -1;
  if (rank < LEVELS.indexOf("Debug")) return false;
  const minimums = Array.from(functionOf(setting).text.matchAll(MINIMUM), ([, name]) => name as string);
  return [DEFAULT_LEVEL, ...minimums].some((name) => LEVELS.includes(name) && LEVELS.indexOf(name) < rank);
}
