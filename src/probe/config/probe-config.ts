import { HELD_BACK } from "../../catalog/launch/clients.js";
import { isRemote } from "../../checks/launch/config-entries.js";
import { wordAt } from "../../checks/launch/select.js";
import { requestOf } from "../actions.js";
import { ProbeError } from "../probe-error.js";
import { probe, reportOf } from "../probe.js";
import type { ConfigReport, Report, ServerReport } from "../report.js";
import { notStarted, type Plan } from "../run.js";
import { commandOf, type Overrides } from "./command.js";
import { type Config, type ConfigEntry, readConfig } from "./read.js";
import { Unavailable } from "./variables.js";

export interface Choice extends Overrides {
  file: string;
  /** The entries to start. With none, every one is. */
  names: string[];
}

/** Probes the entries of a client's config, one after the other. `tell` gets each report as soon as it is made. */
export async function probeConfig(
  choice: Choice,
  plan: Plan,
  tell: (report: ServerReport) => void,
): Promise<ConfigReport> {
  const config = readConfig(choice.file);
  const entries = chosenIn(config, choice);
  const isShared = entries.length > 1;
  const servers: ServerReport[] = [];
  for (const entry of entries) {
    const report = await probeEntry(config, entry, choice, { ...plan, isShared });
    if (plan.signal.aborted) break;
    servers.push(report);
    tell(report);
  }

  // A mistyped name must not pass for a clean tool.
  const made = new Set(servers.flatMap((server) => ("requests" in server ? requestsOf(server) : [])));
  const unoffered = isShared ? plan.actions.map(requestOf).filter((request) => !made.has(request)) : [];
  const statuses = [...servers.map(({ status }) => status), ...unoffered.map(() => "failed")];
  const status = (["polluted", "failed", "clean"] as const).find((each) => statuses.includes(each)) ?? "skipped";
  return { status, client: config.client.name, servers, unoffered };
}

function requestsOf({ requests, failure }: Report): unknown[] {
  return [...requests.map(({ request }) => request), failure?.request];
}

function chosenIn({ entries }: Config, { file, names }: Choice): ConfigEntry[] {
  const known = new Set(entries.map(({ name }) => name));
  const unknown = names.find((name) => !known.has(name));
  if (unknown !== undefined)
    throw new Error(`${file} has no server named ${unknown}. It has ${[...known].join(", ")}.`);
  return names.length === 0 ? entries : entries.filter(({ name }) => names.includes(name));
}

async function probeEntry(config: Config, entry: ConfigEntry, choice: Choice, plan: Plan): Promise<ServerReport> {
  const name = labelOf(entry, config);
  const skipped = (reason: string): ServerReport => ({ name, status: "skipped", reason });
  if (isRemote(entry.data)) return skipped("it is remote");
  const heldBack = HELD_BACK.find(([key, value]) => wordAt(entry.data, key)?.value === value)?.[2];
  if (heldBack && choice.names.length === 0) return skipped(`${heldBack}; --server starts it all the same`);
  try {
    return { name, ...(await probe(commandOf(config, entry, choice), plan)) };
  } catch (error) {
    if (error instanceof Unavailable) return skipped(error.message);
    if (error instanceof ProbeError) return { name, ...reportOf(notStarted(error.message)) };
    throw error;
  }
}

/** Entries of one name are told apart by where they stand. */
function labelOf({ name, keys }: ConfigEntry, { entries }: Config): string {
  const isAmbiguous = entries.filter((other) => other.name === name).length > 1;
  return isAmbiguous ? `${name} (${keys.slice(0, -1).join(" > ")})` : name;
}
