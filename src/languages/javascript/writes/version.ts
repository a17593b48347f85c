import { createRequire } from "node:module";
import type * as Semver from "semver";
import { versionRangeOf } from "../../../workspace/versions.js";

const require = createRequire(import.meta.url);

/** What is known of the version of a package that a file loads. Few files ask, so nothing is read or loaded until then. */
export class Version {
  readonly #name: string;
  readonly #file: string;
  #range: string | undefined;

  constructor(name: string, file: string) {
    this.#name = name;
    this.#file = file;
  }

  /** Whether it surely lies among the versions. Any does, if none are named. */
  is(versions: string | undefined): boolean {
    return versions === undefined || semver().subset(this.#known(), versions);
  }

  mayBe(versions: string | undefined): boolean {
    return versions === undefined || semver().intersects(this.#known(), versions);
  }

  #known(): string {
    return (this.#range ??= semver().validRange(versionRangeOf(this.#name, this.#file) ?? "*") ?? "*");
  }
}

function semver(): typeof Semver {
  return require("semver") as typeof Semver;
}
