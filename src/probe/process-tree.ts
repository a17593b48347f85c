import { spawnSync } from "node:child_process";
import fs from "node:fs";

/** Whether a child can lead a process group, which one signal reaches as a whole. */
export const HAS_GROUPS = process.platform !== "win32";

/** Signals the group that a process leads; on Windows, ends its tree. */
export function signalGroup(leader: number, signal: NodeJS.Signals): void {
  if (!HAS_GROUPS) return void spawnSync("taskkill", ["/pid", String(leader), "/t", "/f"]);
  try {
    process.kill(-leader, signal);
  } catch {
    // There is no such group, or no longer.
  }
}

/** The processes below one. Only Linux tells. */
export function descendantsOf(pid: number): number[] {
  try {
    return fs
      .readdirSync(`/proc/${pid}/task`)
      .flatMap((thread) => fs.readFileSync(`/proc/${pid}/task/${thread}/children`, "utf8").match(/\d+/g) ?? [])
      .map(Number)
      .flatMap((child) => [child, ...descendantsOf(child)]);
  } catch {
    return [];
  }
}
