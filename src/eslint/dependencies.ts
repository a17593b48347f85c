/** Reports the imports and calls that lead to a print inside an installed package. */
import type { TSESLint } from "@typescript-eslint/utils";
import type { DependencyPrint } from "../analysis/verdict.js";
import type { Cover } from "../findings/finding.js";
import { askEngine } from "../worker/client.js";
import { fileKeyOf, setupOf } from "./file-key.js";
import { type MessageId, type Problem, suggestionOf, WHEN } from "./judge.js";
import { locationOf } from "./located.js";

export function reportDependencies(
  context: Readonly<TSESLint.RuleContext<MessageId, readonly unknown[]>>,
  language: string,
  coverOf: (print: DependencyPrint) => Cover,
): void {
  if (!setupOf(context).dependencies) return;
  for (const print of askEngine("dependencyPrints", fileKeyOf(context, language))) {
    const { action, remedies } = coverOf(print);
    const { subject, option, place, phase, steps } = print;
    const through = print.package === print.writer ? "" : `${print.package} through `;
    const data = {
      fact: `${subject === undefined ? "This import" : `\`${subject}\``} prints`,
      when: WHEN[phase],
      origin: `${through}${print.writer}, ${place.file}:${place.line}`,
      action: option === undefined ? action : `It does so only with the option \`${option}\`. ${action}`,
    };
    const suggest = remedies.map(suggestionOf);
    const problem: Problem = { messageId: "dependency", data, suggest, steps };
    context.report({ loc: locationOf(context, print.range), ...problem });
  }
}
