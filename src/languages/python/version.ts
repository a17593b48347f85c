import { satisfies, valid } from "@renovatebot/pep440";
import type { Disk } from "../../workspace/disk.js";
import { type Choices, requirementsOf } from "./requirements.js";

/** What is known of the version of a package that a file imports. Nothing is read until it is asked. */
export class Version {
  readonly #read: () => Choices[];
  #requirements: Choices[] | undefined;

  constructor(disk: Disk, name: string, file: string, source: string) {
    this.#read = () => requirementsOf(disk, name, file, source);
  }

  get isRequired(): boolean {
    return (this.#requirements ??= this.#read()).length > 0;
  }

  /** Whether it surely meets the PEP 440 specifier. Any does, if there is none. */
  is(versions: string | undefined): boolean {
    return versions === undefined || this.#samples(versions).every((version) => meets(version, versions));
  }

  mayBe(versions: string | undefined): boolean {
    return versions === undefined || this.#samples(versions).some((version) => meets(version, versions));
  }

  /** An answer can change only at a version that is named, so those and their next neighbours stand for all. */
  #samples(versions: string): string[] {
    const requirements = (this.#requirements ??= this.#read());
    const named = [versions, ...requirements.flat()].join().match(/\d(?:[\w!+]|[.-]\w)*/g) ?? [];
    const above = named.map((version) => `${/^\d+(?:\.\d+)*/.exec(version)?.[0]}.0.0.1`);
    const all = [...new Set(["0", ...named, ...above])].filter(valid);
    const allowed = all.filter((version) =>
      requirements.every((choices) => choices.some((specifier) => meets(version, specifier))),
    );
    // Requirements that contradict each other tell nothing.
    return allowed.length > 0 ? allowed : all;
  }
}

function meets(version: string, specifier: string): boolean {
  return satisfies(version, specifier, { prereleases: true });
}
