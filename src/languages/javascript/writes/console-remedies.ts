import { STDOUT_METHODS } from "../../../catalog/javascript/console.js";
import { type Call, callOf, type Node, withWrappers } from "../syntax/nodes.js";
import { appendArgument, freeName, insertFirstLine, renameMember, replace } from "./edits.js";
import { insert } from "../../../findings/edits.js";
import { identityUsesOf, isMuted, runsInStderrOverride } from "./entanglements.js";
import type { LintedFile } from "./linted-file.js";
import { type Remedy, risky, safe } from "../../../findings/finding.js";

const SHARED_CONSOLE = "stderrConsole";

/** The ways to move one use of a console method to stderr. `call` is absent where the method is passed as a value. */
export function consoleRemedies(file: LintedFile, node: Node, method: string, call: Call | undefined): Remedy[] {
  if (node.parent?.type === "ExportSpecifier" || runsInStderrOverride(file, node)) return [];
  const console = file.global("console", node);
  const ownConsole = `new ${console}.Console(${file.global("process", node)}.stderr)`;
  const toError = renameMember(node, "error", `${console}.error`);
  const { moves, sharesWith = [] } = STDOUT_METHODS.get(method) ?? {};

  switch (moves) {
    case "error": {
      // On Bun, console.error() with no argument writes its newline to stdout.
      const filler = call?.arguments.length === 0 ? [appendArgument(file, call, '""')] : [];
      const isLookedFor = !call && identityUsesOf(file, `console.${method}`).length > 0;
      return [(isLookedFor || isMuted(file, "console.error") ? risky : safe)("Use console.error.", toError, ...filler)];
    }
    case "label": {
      const isStatement = call && withWrappers(call).parent?.type === "ExpressionStatement";
      const indent = isStatement ? [insert(call.range[1], `, ${console}.${method}()`)] : [];
      return [risky("Print the label with console.error.", toError, ...indent)];
    }
    case "shared-console": {
      const isDeclared = file.text.includes(`const ${SHARED_CONSOLE} = ${ownConsole}`);
      const shared = isDeclared ? SHARED_CONSOLE : freeName(file, SHARED_CONSOLE);
      const uses = sharesWith.flatMap((name) =>
        file
          .uses(`console.${name}`)
          .filter((use) => callOf(use.node))
          .map((use) => replace(use.node, `${shared}.${name}`)),
      );
      const declaration = isDeclared ? [] : [insertFirstLine(file, `const ${shared} = ${ownConsole};`)];
      return call
        ? [risky("Move this file's counters or timers to one console on stderr.", ...declaration, ...uses)]
        : [];
    }
    default:
      return [
        risky(`Call ${method} on a console that is built on process.stderr.`, replace(node, `${ownConsole}.${method}`)),
      ];
  }
}
