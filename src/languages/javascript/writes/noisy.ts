import { channelsOf } from "../../../catalog/javascript/console.js";
import { type Leak, STREAM_ONLY } from "../../../catalog/leak.js";
import { NOISY_PACKAGES } from "../../../catalog/javascript/noisy.js";
import { findLeaks } from "./leaks.js";
import type { LintedFile } from "./linted-file.js";
import type { Write } from "./write.js";

/** A package that the user says prints. */
export interface NamedPackage {
  name: string;
  /** The functions that print. With none, loading it does. */
  functions?: readonly string[];
  /** It writes to `process.stdout` itself, so a redirect of the console does not stop it. */
  bypassesConsole?: boolean;
}

export function findNoisyPackages(file: LintedFile, named: readonly (string | NamedPackage)[]): Write[] {
  const records = named.flatMap((item) => recordsOf(typeof item === "string" ? { name: item } : item));
  return findLeaks(file, [...NOISY_PACKAGES, ...records]);
}

function recordsOf({ name, functions, bypassesConsole }: NamedPackage): Leak[] {
  const action = bypassesConsole ? "Turn its output off." : "Turn its output off, or redirect the console first.";
  const base = {
    package: name,
    stoppedBy: bypassesConsole ? STREAM_ONLY : channelsOf("log"),
    cures: [{ action, effect: "silent" }],
  } as const;
  if (!functions) return [{ ...base, name: `Loading ${name}`, apis: [name], trigger: "import" }];
  // A default import is spelt as its module.
  const apis = functions.map((path) => `${name}.${path}`.replace(/\.default(?=$|[.(])/, ""));
  return apis.map((api) => ({ ...base, name: api, apis: [api] }));
}
