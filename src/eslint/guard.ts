/** What holds for the reports of every rule: they are plain text, and they edit no file that must be left alone. */
import { isUtf8 } from "node:buffer";
import fs from "node:fs";
import type { TSESLint } from "@typescript-eslint/utils";
import { askEngine } from "../worker/client.js";
import { looksLikeUtf16 } from "../workspace/disk.js";
import { isInside } from "../workspace/root.js";
import { realPathIn } from "../workspace/links.js";
import { type Context, fileKeyOf, pathOf } from "./file-key.js";
import { printable } from "./printable.js";

type Report<Id extends string> = TSESLint.ReportDescriptor<Id>;

interface Restraint {
  why: string;
  maySuggest: boolean;
}

const NOT_UTF8 = { why: "No fix is offered, since the file is not UTF-8.", maySuggest: false };
const OUTSIDE = { why: "No fix is offered, since the file lies outside the project.", maySuggest: false };
const IGNORED = { why: "It is not fixed automatically, since git ignores the file.", maySuggest: true };

/** By syntax tree: whether git ignores the file, where the engine has said so along with another answer. */
const ignored = new WeakMap<object, boolean>();

export function noteIgnored({ sourceCode }: Context, isIgnored: boolean): void {
  ignored.set(sourceCode.ast, isIgnored);
}

/** The context, with a `report` that keeps to the above. */
export function guarded<Id extends string, Options extends readonly unknown[]>(
  context: Readonly<TSESLint.RuleContext<Id, Options>>,
  messages: Record<Id, string>,
): Readonly<TSESLint.RuleContext<Id, Options>> {
  let restraint: { value: Restraint | undefined } | undefined;
  const report = (found: Report<Id>): void => {
    const hasEdit = found.fix ?? found.suggest?.length;
    const applied = hasEdit ? (restraint ??= { value: restraintOf(context) }).value : undefined;
    context.report(asText(applied ? restrained(found, applied, messages) : found));
  };
  return Object.create(context, { report: { value: report } }) as typeof context;
}

function restraintOf(context: Context): Restraint | undefined {
  if (isMisdecoded(pathOf(context), context.sourceCode.text)) return NOT_UTF8;
  const { root, entries, file } = fileKeyOf(context, "javascript");
  const real = realPathIn(root, file);
  if (!isInside(root, real)) return OUTSIDE;
  return (ignored.get(context.sourceCode.ast) ?? askEngine("isIgnored", { root, entries }, real)) ? IGNORED : undefined;
}

/** An editor that knows the encoding hands over sound text, and saves it as it was. */
function isMisdecoded(file: string, text: string): boolean {
  return looksLikeUtf16(text) || (text.includes("\uFFFD") && fs.existsSync(file) && !isUtf8(fs.readFileSync(file)));
}

function restrained<Id extends string>(
  found: Report<Id>,
  { why, maySuggest }: Restraint,
  messages: Record<Id, string>,
): Report<Id> {
  const { fix, data = {}, messageId } = found;
  if (maySuggest && !fix) return found;
  const demoted =
    fix && "remedy" in messages ? [{ messageId: "remedy" as Id, data: { description: data.action }, fix }] : [];
  const edits = { saysWhy: true, fix: null, suggest: maySuggest ? [...demoted, ...(found.suggest ?? [])] : [] };
  if (typeof data.action === "string")
    return { ...found, ...edits, data: { ...data, action: `${data.action} ${why}` } };
  // With no placeholder for the reason, the message is given whole.
  return {
    ...found,
    ...edits,
    messageId: undefined,
    message: `${messages[messageId]} ${why}`,
  } as unknown as Report<Id>;
}

function asText<Id extends string>(found: Report<Id>): Report<Id> {
  const escaped = (data: Report<Id>["data"]): Report<Id>["data"] =>
    data &&
    Object.fromEntries(
      Object.entries(data).map(([name, value]) => [name, typeof value === "string" ? printable(value) : value]),
    );
  const suggest = found.suggest?.map((suggestion) => ({ ...suggestion, data: escaped(suggestion.data) }));
  return { ...found, data: escaped(found.data), suggest };
}
