import { ConfigCommentParser } from "@eslint/plugin-kit";
import { NAMESPACE } from "../eslint/settings.js";

const parser = new ConfigCommentParser();

/**
 * A comment's text as `check` shows it to ESLint, or nothing. One that switches on a rule of ESLint's own must not
 * reach it, since those rules need tokens, which oxc does not give.
 */
export function ownDirective(comment: string): string | undefined {
  if (!comment.includes("eslint")) return undefined;
  const directive = parser.parseDirective(comment);
  if (directive?.label !== "eslint") return /^eslint-(?:dis|en)able/.test(directive?.label ?? "") ? comment : undefined;

  const parsed = parser.parseJSONLikeConfig(directive.value);
  const rules = Object.entries(parsed.ok ? parsed.config : {}).filter(([name]) => name.startsWith(`${NAMESPACE}/`));
  return rules.length > 0 ? `eslint ${JSON.stringify(Object.fromEntries(rules)).slice(1, -1)}` : undefined;
}
