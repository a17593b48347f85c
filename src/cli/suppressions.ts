/** ESLint's `eslint-suppressions.json`: how many errors of each rule a file is allowed. */
import fs from "node:fs";
import path from "node:path";
import type { Linter } from "eslint";
import { nameOfRule } from "../eslint/settings.js";
import { parseValidated } from "../formats/validated.js";
import { memo } from "../util/collections.js";
import { BOM, type Disk } from "../workspace/disk.js";
import { WHY } from "../workspace/flaws.js";
import { labelOf } from "../workspace/root.js";
import type { Rewrite } from "./outcome.js";
import type { Sorted } from "./runner/disabling.js";

interface Allowance {
  count: number;
}

/** By file, relative to the folder of the suppressions, and then by rule. */
type Written = Record<string, Record<string, Allowance>>;

/** Whether the run has seen all that a rule has to say of a file. */
export type IsKnown = (file: string, name: string) => boolean;

const ALLOWANCE = { type: "object", required: ["count"], properties: { count: { type: "integer", minimum: 0 } } };
const SCHEMA = { type: "object", additionalProperties: { type: "object", additionalProperties: ALLOWANCE } };

/** Only our rules' entries are ever changed. */
export class Suppressions {
  readonly #file: string;
  readonly #before: string | undefined;
  readonly #allowed: Map<string, Map<string, Allowance>>;
  readonly #found: Map<string, Map<string, number>>;
  #isChanged = false;

  constructor(disk: Disk, file: string, reports: ReadonlyMap<string, Sorted>) {
    const content = disk.read(file);
    if ("problem" in content && content.problem !== "missing")
      throw new Error(`${file} cannot be used: ${WHY[content.problem]}.`);
    const written = "text" in content ? (parseValidated(file, content.text, SCHEMA) as Written) : {};
    this.#file = file;
    this.#before = "text" in content ? (content.hasBom ? BOM : "") + content.text : undefined;
    this.#allowed = new Map(Object.entries(written).map(([key, rules]) => [key, new Map(Object.entries(rules))]));
    this.#found = new Map(
      [...reports].map(([reported, { messages }]) => [this.#keyOf(reported), countErrors(messages)]),
    );
  }

  /** Allows every error that was found. */
  addAll(isKnown: IsKnown): void {
    for (const [key, counts] of this.#found) {
      for (const [ruleId, count] of counts) {
        const allowed = this.#allowed.get(key)?.get(ruleId)?.count ?? 0;
        if (count > allowed || isKnown(this.#pathOf(key), nameOfRule(ruleId) as string))
          this.#allow(key, ruleId, count);
      }
    }
  }

  /** The entries that allow more than there is, each with what there is. */
  stale(isKnown: IsKnown): [key: string, ruleId: string, found: number][] {
    return [...this.#allowed].flatMap(([key, rules]) =>
      [...rules].flatMap(([ruleId, { count }]): [string, string, number][] => {
        const [file, name, found] = [this.#pathOf(key), nameOfRule(ruleId), this.#found.get(key)?.get(ruleId) ?? 0];
        return name !== undefined && found < count && (isKnown(file, name) || isGone(file))
          ? [[key, ruleId, found]]
          : [];
      }),
    );
  }

  prune(isKnown: IsKnown): void {
    for (const entry of this.stale(isKnown)) this.#allow(...entry);
  }

  /** As in ESLint, one error too many shows all those of its rule in the file. */
  applyTo(file: string, { messages, suppressedMessages }: Sorted): Sorted {
    const key = this.#keyOf(file);
    const isAllowed = ({ ruleId }: Linter.LintMessage): boolean => {
      const found = this.#found.get(key)?.get(ruleId ?? "");
      return found !== undefined && found <= (this.#allowed.get(key)?.get(ruleId ?? "")?.count ?? 0);
    };
    const hidden = messages
      .filter(isAllowed)
      .map((message) => ({ ...message, suppressions: [{ kind: "file", justification: "" }] }));
    return {
      messages: messages.filter((message) => !isAllowed(message)),
      suppressedMessages: [...suppressedMessages, ...hidden],
    };
  }

  /** In ESLint's layout, so that neither reorders what the other wrote. */
  get rewrite(): Rewrite | undefined {
    if (!this.#isChanged) return undefined;
    const written = sorted(new Map([...this.#allowed].map(([key, rules]) => [key, sorted(rules)])));
    return { file: this.#file, before: this.#before, after: JSON.stringify(written, undefined, 2) };
  }

  #allow(key: string, ruleId: string, count: number): void {
    const rules = memo(this.#allowed, key, () => new Map<string, Allowance>());
    this.#isChanged ||= rules.get(ruleId)?.count !== count;
    if (count > 0) rules.set(ruleId, { count });
    else rules.delete(ruleId);
    if (rules.size === 0) this.#allowed.delete(key);
  }

  #keyOf(file: string): string {
    return labelOf(path.dirname(this.#file), file);
  }

  #pathOf(key: string): string {
    return path.resolve(path.dirname(this.#file), key);
  }
}

function countErrors(messages: readonly Linter.LintMessage[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { ruleId, severity } of messages)
    if (ruleId && severity === 2) counts.set(ruleId, (counts.get(ruleId) ?? 0) + 1);
  return counts;
}

/** A file in a folder that may not be read is not gone. */
function isGone(file: string): boolean {
  try {
    return !fs.statSync(file, { throwIfNoEntry: false });
  } catch {
    return false;
  }
}

function sorted<Value>(entries: ReadonlyMap<string, Value>): Record<string, Value> {
  return Object.fromEntries([...entries].sort(([a], [b]) => (a < b ? -1 : 1)));
}
