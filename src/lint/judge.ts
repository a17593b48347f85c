import { askEngine } from "../engine/client.js";
import type { Answers } from "../engine/protocol.js";
import type { Phase, Verdict } from "../reach/verdict.js";
import type { Edit, Finding } from "../writes/write.js";
import { type Context, fileKeyOf } from "./file-key.js";
import { readSettings, type Settings } from "./settings.js";

/** The messages of every rule that reports a write. */
export const MESSAGES = {
  serving: "{{fact}} {{when}} ({{route}}), where only MCP messages may go. {{action}}",
  stolenStdin: "{{fact}} {{when}} ({{route}}), so it can take requests that are meant for the server. {{action}}",
  noServer:
    '{{fact}}, where a stdio MCP server may send only MCP messages. {{action}} No server was found; the "entries" setting names one.',
  outside: "{{fact}}, though no stdio server is known to run it. {{action}}",
  unsure: "{{fact}}, and a stdio server may run it: {{brokenFile}} cannot be parsed. {{action}}",
  remedy: "{{description}}",
};

export type MessageId = keyof typeof MESSAGES;

const WHEN: Record<Phase, string> = {
  startup: "at startup",
  request: "while a request is handled",
  shutdown: "at shutdown",
};

/** A long route keeps this many names at each end. */
const ROUTE_ENDS = 3;

type Fix = () => { range: [number, number]; text: string }[];

/** A report, but for its place. */
export interface Problem {
  messageId: MessageId;
  data: Record<string, string>;
  fix?: Fix;
  suggest: { messageId: "remedy"; data: { description: string }; fix: Fix }[];
}

interface Ruling {
  messageId: MessageId;
  data?: Record<string, string>;
  mayFix: boolean;
}

/** Asks the reach engine about a file's findings, and returns those to report, each with its report. */
export function judge<Found extends Finding>(
  context: Context,
  language: string,
  findings: readonly Found[],
  offsetOf: (finding: Found) => number,
): [Found, Problem][] {
  if (findings.length === 0) return [];
  const questions = findings.map((finding) => {
    const { stoppedBy, captured, writesLater, isImport, runs } = finding;
    return { at: offsetOf(finding), stoppedBy, captured, writesLater, isImport, runs };
  });
  const answers = askEngine("verdicts", fileKeyOf(context, language), questions);
  const settings = readSettings(context.settings);
  return findings.flatMap((finding, index) => {
    const ruling = rule(finding, answers.verdicts[index] as Verdict, answers, settings);
    return ruling ? [[finding, problemOf(finding, ruling)]] : [];
  });
}

function rule(
  finding: Finding,
  verdict: Verdict,
  { role, hasTransport }: Answers,
  { scope = "auto", entries = [] }: Settings,
): Ruling | undefined {
  if (verdict.kind === "serving") return ruleOnServing(finding, verdict);
  if (finding.stealsStdin) return undefined;
  if (verdict.kind === "unsure")
    return { messageId: "unsure", data: { brokenFile: verdict.brokenFile }, mayFix: false };

  const knowsServer = hasTransport || entries.length > 0;
  if (scope === "all" && (knowsServer || role !== "source")) return { messageId: "outside", mayFix: false };
  if (scope === "server" || knowsServer || role !== "source") return undefined;
  return { messageId: "noServer", mayFix: finding.payload !== "json" && !finding.isChild };
}

function ruleOnServing(finding: Finding, verdict: Extract<Verdict, { kind: "serving" }>): Ruling | undefined {
  const { phase, route, isShared, isHandWritten, isAnchor, isInFunction } = verdict;
  const mayBeProtocol = isHandWritten && (finding.payload === "json" || finding.payload === "opaque");
  if (mayBeProtocol || (isAnchor && finding.isChild) || (finding.isHarmlessAtShutdown && phase === "shutdown"))
    return undefined;

  const mayBeLauncher = finding.mayStartServer && phase === "startup";
  // A launcher that filters the real server's output still gives it stdin.
  if (mayBeLauncher && finding.stealsStdin) return undefined;

  const isRisky =
    (isShared && !finding.isBanner) || mayBeLauncher || (finding.isSetUp && !isInFunction && route.length > 1);
  const shown =
    route.length > 2 * ROUTE_ENDS + 1 ? [...route.slice(0, ROUTE_ENDS), "...", ...route.slice(-ROUTE_ENDS)] : route;
  return {
    messageId: finding.stealsStdin ? "stolenStdin" : "serving",
    data: { when: WHEN[phase], route: shown.join(" -> ") },
    mayFix: !isRisky,
  };
}

function problemOf({ fact, action, remedies }: Finding, { messageId, data, mayFix }: Ruling): Problem {
  const automatic = mayFix && remedies[0]?.isSafe ? remedies[0] : undefined;
  return {
    messageId,
    data: { fact, action, ...data },
    fix: automatic && fixOf(automatic.edits),
    suggest: remedies
      .filter((remedy) => remedy !== automatic)
      .map(({ description, edits }) => ({ messageId: "remedy", data: { description }, fix: fixOf(edits) })),
  };
}

export function fixOf(edits: readonly Edit[]): Fix {
  return () => edits.map(({ range, text }) => ({ range: [...range], text }));
}
