/** A type is named to the engine by the qualified names that it may have, best first, joined by this. */
export const OR = "|";

const PACKAGE = /^[ \t]*package\s+([\w.]+)\s*;/m;
const IMPORT = /\bimport\s+(static\s+)?([\w.]+?)(\.\*)?\s*;/g;

/** A type of another file, and a path to one of its members. */
export interface Imported {
  module: string;
  path: string[];
}

/** What the names of a file mean, by its package and its imports. */
export class Imports {
  /** The types of `import static Type.*`. */
  readonly staticWildcards: Imported[] = [];
  readonly #named = new Map<string, Imported>();
  readonly #packages: string[];

  /** The text has no comments. */
  constructor(text: string) {
    this.#packages = [packageIn(text)];
    for (const [, isStatic, name = "", isWildcard] of text.matchAll(IMPORT)) {
      if (!isWildcard) this.#named.set(name.slice(name.lastIndexOf(".") + 1), qualified(name));
      else if (isStatic) this.staticWildcards.push(qualified(name));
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

export function packageIn(text: string): string {
  return PACKAGE.exec(text)?.[1] ?? "";
}
