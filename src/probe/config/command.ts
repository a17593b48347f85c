import os from "node:os";
import path from "node:path";
import { parseEnv } from "node:util";
import { BELOW_PROJECT, type Client, USER_CONFIGS } from "../../catalog/launch/clients.js";
import { entryOf } from "../../checks/launch/config-entries.js";
import { commandLineOf, type Entry } from "../../checks/launch/entry.js";
import { select, wordAt, wordsByKey } from "../../checks/launch/select.js";
import { type Data, isWord } from "../../checks/launch/words.js";
import { openDisk } from "../../workspace/disk.js";
import { ProbeError } from "../probe-error.js";
import { type Command, isFolder } from "../server-process.js";
import type { Config, ConfigEntry } from "./read.js";
import { Variables } from "./variables.js";

/** What the user says in place of the client. */
export interface Overrides {
  env: Readonly<Record<string, string>>;
  /** The project's folder. */
  cwd: string | undefined;
}

/** The process that the client makes of a stdio entry. It throws `Unavailable` or `ProbeError`. */
export function commandOf(config: Config, declared: ConfigEntry, overrides: Overrides): Command {
  const { file } = config;
  const client = declared.isLiteral ? { ...config.client, placeholders: [] } : config.client;
  const data = forThisPlatform(declared.data);
  const [entry] = entryOf(data, ({ value }) => value);
  if (!entry) throw new ProbeError("The entry has no command for this platform.");

  const folders = foldersOf(config, declared, overrides);
  const clientEnv = { ...process.env, ...overrides.env };
  const variables = new Variables({
    client,
    file,
    document: declared.document,
    folders,
    env: clientEnv,
    given: overrides.env,
  });
  const pathAt = (written: string): string => path.resolve(folders.project, ...variables.fillWord(written));

  const written = wordsOf(entry, client);
  const [command = "", ...args] = written.flatMap((word) => variables.fillWord(word));
  const cwd = entry.cwd ? pathAt(entry.cwd) : folders.project;
  if (!isFolder(cwd))
    throw new ProbeError(`Cannot start it in ${entry.cwd || folders.project}: there is no such folder.`);

  const envFile = wordAt(data, "envFile")?.value;
  const ownEnv: NodeJS.ProcessEnv = envFile ? readEnvFile(pathAt(envFile), envFile) : {};
  // What the user overrides may hold a variable that has no value.
  for (const [name, value] of entry.env)
    if (!Object.hasOwn(overrides.env, name)) ownEnv[name] = variables.fill(value, true);
  if (client.appendsPath && ownEnv.PATH) ownEnv.PATH = [process.env.PATH, ownEnv.PATH].join(path.delimiter);
  const places = Object.entries(client.sets ?? {}).map(([name, place]) => [name, variables.pathOf(place)] as const);

  return {
    command,
    args,
    cwd,
    env: { ...passedOn(client, data), ...Object.fromEntries(places), ...ownEnv, ...overrides.env },
    label: written[0] ?? "",
    secrets: [...variables.secrets, ...Object.values({ ...ownEnv, ...overrides.env }).map(String)],
  };
}

/** A bundle may replace parts of its entry on each platform, and add to its `env`. */
function forThisPlatform(entry: Data): Data {
  const [override] = select(entry, `platform_overrides.${process.platform}`);
  if (!(entry instanceof Map && override instanceof Map)) return entry;
  const env = new Map([entry, override].flatMap((part) => select(part, "env")).flatMap(wordsByKey));
  return new Map([...entry, ...override, ["env", env]]);
}

/** A line that needs a shell to be understood is left whole, and is then not found. */
function wordsOf({ words }: Entry, client: Client): string[] {
  const line = client.takesCommandLine ? commandLineOf(words)?.value : undefined;
  return line && !/["'`\\|&;<>]/.test(line) ? line.trim().split(/\s+/) : words.map(({ value }) => value);
}

function foldersOf(
  { file, client }: Config,
  { keys }: ConfigEntry,
  { cwd }: Overrides,
): Record<"project" | "package", string> {
  const slashed = (name: string): string => name.replaceAll(path.sep, "/");
  const own = path.resolve(slashed(file).replace(BELOW_PROJECT, "/-"), "..");
  // Claude Code keeps each project's entries under its path.
  const named = keys[0] === "projects" ? keys[1] : undefined;
  const isForAnyProject =
    client.isPackage || own === os.homedir() || USER_CONFIGS.test(slashed(path.relative(os.homedir(), file)));
  return { project: path.resolve(cwd ?? named ?? (isForAnyProject ? "." : own)), package: own };
}

function readEnvFile(file: string, written: string): NodeJS.ProcessEnv {
  const text = openDisk().text(file);
  if (text === undefined) throw new ProbeError(`Cannot read the envFile ${written}.`);
  return { ...parseEnv(text) };
}

/** Codex lets an entry name more variables to pass on. */
function passedOn({ passesOn }: Client, entry: Data): NodeJS.ProcessEnv {
  if (!passesOn || process.platform === "win32") return process.env;
  const added = select(entry, "env_vars.*").map((item) => (isWord(item) ? item : wordAt(item, "name"))?.value);
  const names = new Set([...passesOn, ...added]);
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => names.has(name)));
}
