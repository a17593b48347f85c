/** SARIF 2.1.0, with each route as a code flow. */
import type * as Sarif from "sarif";
import { printable } from "../../eslint/printable.js";
import { NAMESPACE } from "../../eslint/settings.js";
import { ownManifest } from "../../util/package.js";
import { describeStep } from "../steps.js";
import { type Placed, problemsOf, RULELESS } from "./placed.js";
import type { Report } from "./reporter.js";

export function format(report: Report): string {
  const problems = problemsOf(report);
  const ruleIds = [...new Set(problems.map(({ ruleId }) => ruleId))].sort();
  const run: Sarif.Run = {
    tool: {
      driver: { name: NAMESPACE, version: ownManifest().version, rules: ruleIds.map((id) => ruleOf(id, report)) },
    },
    invocations: [
      {
        executionSuccessful: report.isComplete,
        toolExecutionNotifications: report.notes.map((note) => ({ level: "note", message: messageOf(note) })),
      },
    ],
    columnKind: "utf16CodeUnits",
    results: problems.map((problem) => ({
      ruleId: problem.ruleId,
      ruleIndex: ruleIds.indexOf(problem.ruleId),
      ...resultOf(problem),
    })),
  };
  const log: Sarif.Log = { $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] };
  return printable(JSON.stringify(log));
}

function ruleOf(id: string, { rulesMeta }: Report): Sarif.ReportingDescriptor {
  const { description = "There is no such rule" } =
    rulesMeta[id]?.docs ?? Object.values(RULELESS).find((each) => each.id === id) ?? {};
  const text = { text: `${description}.` };
  return { id, shortDescription: text, fullDescription: text, help: text };
}

function resultOf({ severity, message, label, line, column, endLine, endColumn, details }: Placed): Sarif.Result {
  const place = locationOf(label, { startLine: line, startColumn: column, endLine, endColumn });
  const result: Sarif.Result = {
    level: severity === 2 ? "error" : "warning",
    message: messageOf(message),
    locations: [place],
  };
  if (!details?.steps) return result;
  const route = [
    ...details.steps.map((step) => ({
      ...locationOf(step.file, { startLine: step.line }),
      message: messageOf(describeStep(step)),
    })),
    { ...place, message: messageOf(details.headline) },
  ];
  return { ...result, codeFlows: [{ threadFlows: [{ locations: route.map((location) => ({ location })) }] }] };
}

function locationOf(label: string, region: Sarif.Region): Sarif.Location {
  const uri = label.split("/").map(encodeURIComponent).join("/");
  return { physicalLocation: { artifactLocation: { uri, uriBaseId: "%SRCROOT%" }, region } };
}

/** Braces would mark a placeholder, and brackets a link. */
function messageOf(text: string): Sarif.Message {
  return {
    text: printable(text)
      .replace(/[{}]/g, "$&$&")
      .replace(/[\\[\]]/g, "\\$&"),
  };
}
