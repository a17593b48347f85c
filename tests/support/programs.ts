import { spawnSync } from "node:child_process";

/** For `test.skipIf`: whether a program that a test needs is missing. In CI that is a failure. */
export function isMissing(command, args = ["--version"]) {
  if (spawnSync(command, args).status === 0) return false;
  const problem = `\`${[command, ...args].join(" ")}\` does not work here`;
  if (process.env.CI) throw new Error(`${problem}, and CI may skip no test.`);
  console.warn(`${problem}, so the tests that need it are skipped. See .ci/install.`);
  return true;
}
