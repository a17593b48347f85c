import { ALL_LOGGERS, channelOf } from "../../../catalog/javascript/leaks.js";
import type { Leak } from "../../../catalog/leak.js";
import { readsOf } from "../syntax/bindings.js";
import { assignmentTo, callOf, isCall, type Node, stringOf, withWrappers } from "../syntax/nodes.js";
import { isUsage } from "../syntax/options.js";
import { remedyOf, type Site } from "./cures.js";
import { judgeBunShell } from "./judges/bun-shell.js";
import type { Judgement } from "./judges/judgement.js";
import { judgeLog4js } from "./judges/log4js.js";
import { judgePino } from "./judges/pino.js";
import { judgeWinston } from "./judges/winston.js";
import type { LintedFile } from "./linted-file.js";
import { Version } from "./version.js";
import type { Write } from "./write.js";

type Judge = (file: LintedFile, node: Node, leak: Leak) => Judgement[] | Judgement | undefined;

const JUDGES: Record<NonNullable<Leak["judge"]>, Judge> = {
  "bun-shell": judgeBunShell,
  log4js: judgeLog4js,
  pino: judgePino,
  winston: judgeWinston,
};

/** The places where a file uses a library in a way that one of the records describes. */
export function findLeaks(file: LintedFile, leaks: readonly Leak[]): Write[] {
  return leaks.flatMap((leak) => {
    const version = new Version(leak.package, file.path);
    return sitesOf(file, leak)
      .filter(({ args }) => isUsage(file.values, args, leak) && version.is(leak.versions))
      .flatMap((site) =>
        judgementsOf(file, site, leak).map((judgement) => writeOf(file, site, leak, version, judgement)),
      );
  });
}

/** One for each report. A record with no judge has one report and no judgement. */
function judgementsOf(file: LintedFile, { node, args }: Site, leak: Leak): (Judgement | undefined)[] {
  if (!leak.judge) return [undefined];
  return args.some(({ type }) => type === "SpreadElement") ? [] : [JUDGES[leak.judge](file, node, leak) ?? []].flat();
}

function writeOf(file: LintedFile, site: Site, leak: Leak, version: Version, judgement?: Judgement): Write {
  const node = judgement?.site ?? site.node;
  const cures = leak.cures.filter(({ versions }) => version.is(versions));
  const action = cures[0]?.action ?? "Do not use it while serving.";
  const switches = (leak.switches ?? []).filter(({ versions }) => version.mayBe(versions));
  return {
    node,
    fact: `${leak.name} writes to stdout`,
    action,
    stoppedBy: [...(judgement?.stoppedBy ?? leak.stoppedBy), ...switches.map(channelOf)],
    stoppedAnywhereBy: leak.isLazy ? switches.map(channelOf) : undefined,
    captured: leak.stoppedFirstBy && { at: node.range[0], stoppedBy: leak.stoppedFirstBy },
    writesLater: leak.writes !== undefined,
    isSetUp: ALL_LOGGERS.includes(leak),
    needsListener: leak.writes === "listening",
    runsScript: leak.runsScript,
    isBanner: cures[0]?.effect === "banner",
    remedies: judgement
      ? [{ description: action, edits: judgement.edits, isSafe: judgement.isSafe }]
      : cures.flatMap((cure) => remedyOf(file, site, leak, cure) ?? []),
  };
}

function sitesOf(file: LintedFile, { apis, trigger }: Leak): Site[] {
  if (trigger === "import") return apis.flatMap((module) => loadsOf(file, module)).map((node) => ({ node, args: [] }));
  return apis
    .flatMap((api) => file.uses(api))
    .flatMap(({ node }): Site | [] => {
      if (trigger === "assignment") {
        const assignment = assignmentTo(node);
        return assignment ? { node: assignment, args: [assignment.right] } : [];
      }
      const { parent } = withWrappers(node);
      if (parent?.type === "TaggedTemplateExpression") return { node: parent, args: [] };
      const call = callOf(node);
      return call ? { node: call, args: call.arguments } : [];
    });
}

/** The imports and requires of a module that are there at run time. */
function loadsOf(file: LintedFile, module: string): Node[] {
  const isErased = (node: Node): boolean =>
    ("importKind" in node && node.importKind === "type") ||
    ("exportKind" in node && node.exportKind === "type") ||
    (node.type === "ImportDeclaration" &&
      /\.[cm]?tsx?$/.test(file.path) &&
      node.specifiers.length > 0 &&
      file.values.declaredBy(node).every((variable) => readsOf(variable).length === 0));
  return [
    ...file.sourceCode.ast.body.filter((node) => "source" in node && node.source?.value === module && !isErased(node)),
    ...file
      .uses(module)
      .map(({ node }) => node)
      .filter((node) => node.type === "ImportExpression" || (isCall(node) && stringOf(node.arguments[0]) === module)),
  ];
}
