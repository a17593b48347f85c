/** The formats that ESLint has or finds: its own, a package's, or a file's. */
import { styleText } from "node:util";
import { type ESLint, loadESLint } from "eslint";
import { printable } from "../../eslint/printable.js";
import type { Report } from "./reporter.js";
import { resultOf } from "./results.js";

/** Nothing if there is no such format. */
export async function loadFormat(
  name: string,
  root: string,
): Promise<((report: Report) => Promise<string>) | undefined> {
  // ESLint 8 and 9 take the option; 10 has only flat config.
  const FlatESLint = await (loadESLint as (options: object) => Promise<typeof ESLint>)({ useFlatConfig: true });
  const eslint = new FlatESLint({ cwd: root, overrideConfigFile: true });
  const formatter = await eslint.loadFormatter(name).catch(() => undefined);
  if (!formatter) return undefined;

  return async (report) => {
    // ESLint answers this only for results of its own.
    eslint.getRulesMetaForResults = () => metaOfReported(report);
    const results = report.files.map(resultOf);
    if (name === "json-with-metadata") return printable(await formatter.format(results));
    const hasColors = styleText("bold", "") !== "";
    const shown = results.map((result) => ({ ...result, filePath: printable(result.filePath) }));
    return formatter.format(shown, { color: hasColors || undefined });
  };
}

function metaOfReported({ files, rulesMeta }: Report): Report["rulesMeta"] {
  const ruleIds = files.flatMap(({ messages, suppressedMessages }) =>
    [...messages, ...suppressedMessages].flatMap(({ ruleId }) => ruleId ?? []),
  );
  return Object.fromEntries(ruleIds.flatMap((ruleId) => (rulesMeta[ruleId] ? [[ruleId, rulesMeta[ruleId]]] : [])));
}
