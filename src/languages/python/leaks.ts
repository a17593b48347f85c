/** Finds the places where a file uses a library in a way that one of the catalog's records describes. */
import { channelOf, hintOf, type PythonLeak, RICH_DISPLAYS } from "../../catalog/python/leaks.js";
import { CURRENT_STDOUT } from "../../catalog/python/redirects.js";
import type { Located } from "../../findings/located.js";
import type { Node } from "../../tree-sitter/nodes.js";
import { append } from "../../util/collections.js";
import { remedyOf } from "./cures.js";
import { isUsage, makerOf } from "./options.js";
import { byValues } from "./streams.js";
import { argumentOf, calleeOf, lastName, rootOf } from "./syntax.js";
import type { Values } from "./values.js";
import type { Version } from "./version.js";

export type VersionOf = (name: string) => Version;

export function findLeaks(
  values: Values,
  calls: readonly Node[],
  leaks: readonly PythonLeak[],
  versionOf: VersionOf,
): Located[] {
  if (!hintOf(leaks).test(values.tree.text)) return [];
  const uses = usesOf(values, calls);
  return leaks.flatMap((leak) => {
    const version = versionOf(leak.package);
    const sites = leak.apis.flatMap((api) => uses.get(leak.trigger === "import" ? `import ${api}` : api) ?? []);
    return sites.flatMap((site) => {
      const { apis, calledWith, versions, unlessWith } = leak;
      const configured = calledWith ? makerOf(values, site) : site;
      const isLeak =
        configured &&
        isUsage(values, configured, leak) &&
        isUsage(values, site, { apis, when: calledWith }) &&
        version.is(versions) &&
        !(unlessWith && versionOf(unlessWith).isRequired);
      return isLeak ? findingOf(values, site, configured, leak) : [];
    });
  });
}

/** A rich display that is given a console. Only the analysis knows where that prints. */
export function findDisplays(values: Values, calls: readonly Node[]): Located[] {
  return calls.flatMap((call) => {
    const callee = calleeOf(call);
    const api = argumentOf(call, { keyword: "console" }) && values.apiOf(callee);
    const display = api && RICH_DISPLAYS.find(({ apis }) => apis.includes(api));
    if (!display) return [];
    const fact = `${display.name} writes to stdout`;
    return { ...byValues(call, "Give it a Console(stderr=True)."), range: callee.range, fact };
  });
}

/** The calls by their API, and the imports by `import` and their package. */
function usesOf(values: Values, calls: readonly Node[]): Map<string, Node[]> {
  const uses = new Map<string, Node[]>();
  for (const call of calls) {
    const callee = calleeOf(call);
    const maker = values.apiOf(callee) === undefined ? values.apiOf(makerOf(values, call)) : undefined;
    append(uses, values.apiOf(callee) ?? `${maker}.${lastName(callee)}`, call);
  }
  for (const statement of values.tree.nodes.filter(({ type }) => /^import(?:_from)?_statement$/.test(type))) {
    const from = statement.get("module_name");
    for (const { text } of from ? [from] : statement.getAll("name"))
      append(uses, `import ${/^\w*/.exec(text)?.[0]}`, statement);
  }
  return uses;
}

function findingOf(values: Values, site: Node, configured: Node, leak: PythonLeak): Located {
  const callee = site.type === "call" ? calleeOf(site) : undefined;
  const load = callee && leak.capturesOnImport ? values.definitionOf(rootOf(callee))?.node : undefined;
  return {
    range: (callee ?? site).range,
    fact: `${leak.name} writes to stdout`,
    action: leak.cures[0]?.action ?? "Do not use it while serving.",
    stoppedBy: [...leak.stoppedBy, ...(leak.switches ?? []).map(channelOf)],
    captured: load && { at: load.range[0], stoppedBy: CURRENT_STDOUT },
    remedies: callee ? leak.cures.flatMap((cure) => remedyOf(values, configured, leak, cure) ?? []) : [],
  };
}
