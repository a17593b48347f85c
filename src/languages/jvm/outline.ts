import path from "node:path";
import { OTHER_PLATFORM, TEST_FILE } from "../../catalog/jvm/runtime.js";
import { append, memo } from "../../util/collections.js";
import type { Tree } from "../../workspace/language.js";
import { dialectOf, type JvmDialect } from "./dialect.js";
import { OR, packageIn } from "./imports.js";

/**
 * - `file`: a class that is its whole file, as in Java. All else is a member of its file's value.
 * - `functional`: an interface that is called with a lambda to make an object of it.
 * - `receiving`: an alias for the type of a lambda with a receiver.
 * - `printing`: a function that runs its lambda on a writer, whose `println` hides the usual one.
 */
export type Kind =
  | "file"
  | "type"
  | "functional"
  | "function"
  | "property"
  | "extension"
  | "extension-property"
  | "receiving"
  | "printing";

export interface Declaration {
  name: string;
  kind: Kind;
}

/** What a file declares, as far as its text shows without parsing. */
export interface Head {
  package: string;
  /** Those of its top level that other files can see. */
  declarations: Declaration[];
  /** The functions and properties of its classes. */
  members: Declaration[];
}

export interface Placed extends Declaration {
  file: string;
}

/** Where a project declares each name, in any module. */
export class Outline {
  /** Empty where every file is a class, since a name then means the same whichever file has it. */
  readonly key: string;
  /** Whether some files are classes and others are not. */
  readonly isMixed: boolean;
  readonly #tree: Tree;
  readonly #byName = new Map<string, Placed[]>();
  readonly #members = new Set<string>();
  readonly #packages = new Map<string, string>();

  constructor(tree: Tree, sources: readonly string[], dialects: readonly JvmDialect[]) {
    this.#tree = tree;
    for (const file of sources) {
      const head = dialectOf(dialects, file).headOf?.(tree.textOf(file) ?? "", file);
      const own = head?.declarations ?? [{ name: path.parse(file).name, kind: "file" }];
      for (const declaration of own) append(this.#byName, declaration.name, { ...declaration, file });
      for (const { kind, name } of head?.members ?? []) this.#members.add(`${kind} ${name}`);
      if (head) this.#packages.set(file, head.package);
    }
    const hasHeads = this.#packages.size > 0;
    this.isMixed = hasHeads && this.#packages.size < sources.length;
    this.key = hasHeads
      ? JSON.stringify([[...this.#byName], [...this.#members], sources.map((file) => this.packageOf(file))])
      : "";
  }

  /** What the first of a specifier's qualified names that is declared stands for, in the nearest module that has it. */
  find(specifier: string, from: string, kinds?: readonly Kind[]): Placed[] {
    const named = this.#byName.get(
      specifier.slice(Math.max(specifier.lastIndexOf("."), specifier.lastIndexOf(OR)) + 1),
    );
    for (const name of named ? specifier.split(OR) : []) {
      const home = name.slice(0, Math.max(name.lastIndexOf("."), 0));
      const found = named?.filter(
        (each) => (kinds?.includes(each.kind) ?? true) && this.packageOf(each.file) === home && isVisible(each, from),
      );
      if (found?.length) return nearestOf(found, from);
    }
    return [];
  }

  /** Whether any class has such a member, of those that a head describes. */
  hasMember(kind: Kind, name: string): boolean {
    return this.#members.has(`${kind} ${name}`);
  }

  packageOf(file: string): string {
    return memo(this.#packages, file, () => packageIn(this.#tree.textOf(file) ?? ""));
  }
}

/** A test's extension would otherwise take the calls of any method with its name. */
function isVisible({ kind, file }: Placed, from: string): boolean {
  return kind === "file" || !TEST_FILE.test(slashed(file)) || TEST_FILE.test(slashed(from));
}

/** A function may have overloads in several files of a module, and a body for each platform. */
function nearestOf(found: Placed[], from: string): Placed[] {
  const distance = ({ file }: Placed): number => path.relative(from, file).split("..").length;
  const moduleOf = ({ file }: Placed): string => file.slice(0, file.lastIndexOf(`${path.sep}src${path.sep}`) + 1);
  const nearest = found.sort((a, b) => distance(a) - distance(b))[0] as Placed;
  if (nearest.kind === "file") return [nearest];
  const inModule = found.filter((each) => moduleOf(each) === moduleOf(nearest));
  const onJvm = inModule.filter(({ file }) => !OTHER_PLATFORM.test(slashed(file)));
  return onJvm.length > 0 && !OTHER_PLATFORM.test(slashed(from)) ? onJvm : inModule;
}

function slashed(file: string): string {
  return file.replaceAll(path.sep, "/");
}
