import type { Offers } from "./report.js";

/** A call, a read or a prompt that the user asked for. */
export interface Action {
  kind: keyof Offers;
  /** A name, or a resource's URI. */
  target: string;
  arguments?: object;
}

/** How each kind of thing is listed and used, by the name of its capability. */
export const KINDS = {
  tools: { noun: "tool", option: "--call", key: "name", use: "tools/call", lists: ["tools/list"] },
  resources: {
    noun: "resource",
    option: "--read",
    key: "uri",
    use: "resources/read",
    lists: ["resources/list", "resources/templates/list"],
  },
  prompts: { noun: "prompt", option: "--prompt", key: "name", use: "prompts/get", lists: ["prompts/list"] },
} as const;

export const KIND_NAMES = Object.keys(KINDS) as (keyof Offers)[];

/** Its name in a report. */
export function requestOf({ kind, target }: Action): string {
  return `${KINDS[kind].use} ${target}`;
}

/** Whether an action uses something that is listed. A URI is taken to fit a template if their fixed parts agree. */
export function uses({ kind, target }: Action, listed: string): boolean {
  const [start = "", ...later] = kind === "resources" ? listed.split(/\{[^{}]*\}/) : [listed];
  if (later.length === 0) return target === listed;
  return (
    target.startsWith(start) && target.endsWith(later.at(-1) ?? "") && later.every((part) => target.includes(part))
  );
}
