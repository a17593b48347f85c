import { callOf, keyOn, memberOn, type Node, withWrappers } from "../../syntax/nodes.js";
import { insert } from "../../../../findings/edits.js";
import type { LintedFile } from "../linted-file.js";
import type { Judgement } from "./judgement.js";

/** Methods that leave the command as loud as it was. The others capture its output. */
const SETTINGS = /^(?:nothrow|throws|cwd|env)$/;

/** A command runs when it is awaited, and prints unless its output is captured or redirected. */
export function judgeBunShell(_: LintedFile, command: Node): Judgement | undefined {
  if (command.type !== "TaggedTemplateExpression") return undefined;
  if (command.quasi.quasis.some(({ value }) => /(?<!2)>/.test(value.raw))) return undefined;
  let last: Node | undefined = command;
  while (last && SETTINGS.test(keyOn(last) ?? "")) last = callOf(memberOn(last) as Node);
  const isAwaited = last && (withWrappers(last).parent?.type === "AwaitExpression" || keyOn(last) === "then");
  return isAwaited ? { edits: [insert(command.range[1], ".quiet()")], isSafe: false } : undefined;
}
