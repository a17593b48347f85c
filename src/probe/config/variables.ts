import os from "node:os";
import path from "node:path";
import type { Client, Place, Placeholder } from "../../catalog/launch/clients.js";
import { select, wordAt } from "../../checks/launch/select.js";
import { type Data, isWord } from "../../checks/launch/words.js";
import { openDisk } from "../../workspace/disk.js";
import { ProbeError } from "../probe-error.js";

/** A default or a property may hold variables of its own. */
const MAX_DEPTH = 8;

/** The entry needs something that only its client, or the user, can give. The message says what. */
export class Unavailable extends Error {}

export interface Scope {
  client: Client;
  file: string;
  document: Data;
  folders: Record<"project" | "package", string>;
  /** The client's environment. */
  env: NodeJS.ProcessEnv;
  /** What the user gave with `--env`. */
  given: Readonly<Record<string, string>>;
}

/** Fills in the variables of one entry, as its client does. */
export class Variables {
  /** The values that it has filled in, but for folders. */
  readonly secrets: string[] = [];
  readonly #anyPlaceholder: RegExp;

  constructor(private readonly scope: Scope) {
    const patterns = scope.client.placeholders.map(({ pattern }) => pattern.source);
    this.#anyPlaceholder = new RegExp(patterns.join("|") || "(?!)", "g");
  }

  /** In one pass, so that a value stays text. It throws `Unavailable` or `ProbeError`. */
  fill(text: string, isInEnv = false, depth = 0): string {
    if (depth > MAX_DEPTH) throw new ProbeError("Its variables refer to each other in a circle.");
    return text.replace(this.#anyPlaceholder, (written) => {
      for (const placeholder of this.scope.client.placeholders) {
        const [whole, name = "", fallback] = placeholder.pattern.exec(written) ?? [];
        if (whole !== written) continue;
        const place = this.#placeNamed(name, placeholder);
        if (place !== undefined) return place;
        if (placeholder.from === "place") continue;
        const value = this.#valueOf(name, placeholder, depth) ?? fallback;
        if (value === undefined) return unsetValueOf(written, name, placeholder, isInEnv);
        this.secrets.push(value);
        return value;
      }
      return written;
    });
  }

  /** A word may stand for a list that a person chooses, as the folders of a bundle do. */
  fillWord(word: string): string[] {
    const name = /^\$\{user_config\.([^}]+)\}$/.exec(word)?.[1];
    const list = name === undefined || name in this.scope.given ? undefined : this.#defaultOf(name);
    const words = Array.isArray(list) ? list.filter(isWord).map(({ value }) => value) : [word];
    return words.map((each) => this.fill(this.scope.client.expandsTilde ? withHome(each) : each));
  }

  pathOf(place: Place): string {
    const { folders } = this.scope;
    if (place === "project" || place === "package") return folders[place];
    if (place === "project name") return path.basename(folders.project);
    return place === "separator" ? path.sep : path.join(os.homedir(), place.slice("home".length));
  }

  #placeNamed(name: string, { from }: Placeholder): string | undefined {
    const { places = {} } = this.scope.client;
    const isPlace = (from === "place" || from === "property") && Object.hasOwn(places, name);
    return isPlace ? this.pathOf(places[name] as Place) : undefined;
  }

  #valueOf(name: string, { from }: Placeholder, depth: number): string | undefined {
    const { env, given, document, file } = this.scope;
    const filled = (data: Data | undefined): string | undefined =>
      isWord(data) ? this.fill(data.value, false, depth + 1) : undefined;
    switch (from) {
      case "person":
        return textAt(given, name) ?? filled(this.#defaultOf(name));
      case "property":
        return (
          textAt(env, name) ?? textAt(env, name.replace(/[.-]/g, "_").toUpperCase()) ?? filled(wordAt(document, name))
        );
      case "file": {
        const text = openDisk().text(path.resolve(path.dirname(file), withHome(name)));
        if (text === undefined) throw new ProbeError(`Cannot read ${name}, which the entry names.`);
        return text.trim();
      }
      case "command":
        throw new Unavailable("it takes a value from a shell command, which the probe does not run");
      default:
        return textAt(env, name);
    }
  }

  /** That of one of VS Code's inputs, or of a bundle's or a plugin's settings. */
  #defaultOf(name: string): Data | undefined {
    const at = (where: string): Data[] => select(this.scope.document, where);
    const inputs = ["inputs.*", "mcp.inputs.*", "settings.mcp.inputs.*"].flatMap(at);
    const settings = at("user_config").flatMap((all) => (all instanceof Map && all.get(name)) || []);
    const declared = [...inputs.filter((input) => wordAt(input, "id")?.value === name), ...settings];
    return declared.flatMap((declaration) => select(declaration, "default"))[0];
  }
}

function unsetValueOf(written: string, name: string, placeholder: Placeholder, isInEnv: boolean): string {
  const unset = (isInEnv && placeholder.unsetInEnv) || placeholder.unset;
  if (!unset) throw new Unavailable(`${written} has no value; give one with --env ${name}=VALUE`);
  return unset === "kept" ? written : "";
}

function textAt(values: NodeJS.ProcessEnv, name: string): string | undefined {
  return Object.hasOwn(values, name) ? values[name] : undefined;
}

function withHome(word: string): string {
  return word.replace(/^~(?=$|[/\\])/, () => os.homedir());
}
