/** A type is named to the engine by the qualified names that it may have, best first, joined by this. */
export const OR = "|";

const PACKAGE = /^[ \t]*package\s+([\w.]+)\s*;/m;

/** A type of another file, and a path to one of its members. */
export interface Imported {
  module: string;
  path: string[];
}

export interface Import {
  name: string;
  alias?: string;
  /** With `*`, it brings the members of a type or all of a package. */
  brings: "one" | "members" | "package";
}

/** What the names of a file mean, by its package and its imports. */
export class Imports {
  /** The types of `import static Type.*`. */
  readonly staticWildcards: Imported[] = [];
  readonly #named = new Map<string, Imported>();
  readonly #packages: string[];

  constructor(home: string, imports: Iterable<Import>) {
    this.#packages = [home];
    for (const { name, alias = name.slice(name.lastIndexOf(".") + 1), brings } of imports) {
      if (brings === "one") this.#named.set(alias, qualified(name));
      else if (brings === "members") this.staticWildcards.push(qualified(name));
      else this.#packages.push(name);
    }
  }

  named(name: string): Imported | undefined {
    return this.#named.get(name);
  }

  type(name: string): Imported {
    const candidates = this.#packages.map((prefix) => (prefix ? `${prefix}.${name}` : name));
    return this.named(name) ?? { module: candidates.join(OR), path: [] };
  }
}

/** By convention, the first capitalised name is the file's type. */
export function qualified(name: string): Imported {
  const parts = name.split(".");
  const end = parts.findIndex((part) => /^\p{Lu}/u.test(part)) + 1 || parts.length;
  return { module: parts.slice(0, end).join("."), path: parts.slice(end) };
}

/** For Java. */
export function packageIn(text: string): string {
  return PACKAGE.exec(text)?.[1] ?? "";
}
