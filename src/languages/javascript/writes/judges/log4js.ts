import type { Leak } from "../../../../catalog/leak.js";
import { isCall, keyOf, type Node } from "../../syntax/nodes.js";
import { passes, possibilitiesOf } from "../../syntax/options.js";
import { isPrivateTo, replace } from "../edits.js";
import type { LintedFile } from "../linted-file.js";
import type { Judgement } from "./judgement.js";

/** An appender writes only if a category, or a filter, names it. */
export function judgeLog4js(file: LintedFile, call: Node, leak: Leak): Judgement | undefined {
  const { values } = file;
  const [test] = leak.when ?? [];
  if (!isCall(call) || !test) return undefined;
  const found = (path: string): Node[] =>
    possibilitiesOf(values, call.arguments, leak, { path: path.split("."), matches: [] }).flatMap((possibility) =>
      possibility.kind === "found" ? [possibility.value] : [],
    );
  const used = [...found("categories.[].appenders.[]"), ...found("appenders.[].appender")].map((name) =>
    values.constantOf(name),
  );
  const types = found("appenders")
    .flatMap((appenders) => (appenders.type === "ObjectExpression" ? appenders.properties : []))
    .flatMap((appender) =>
      appender.type === "Property" && used.includes(keyOf(appender) ?? "")
        ? values.found(appender.value, ["type"])
        : [],
    )
    .filter((value) => passes(values, { kind: "found", value }, test));
  if (types.length === 0) return undefined;
  return {
    edits: [...new Set(types)].map((type) => replace(type, '"stderr"')),
    isSafe: types.every((type) => isPrivateTo(file, call, type)),
  };
}
