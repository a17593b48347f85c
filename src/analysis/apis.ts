/** Values that come from outside the project, each known by its path. */
import type { Behaviour, Catalog, Effects } from "../catalog/behaviour.js";
import type { Semantics } from "../ir/ir.js";
import { memo } from "../util/collections.js";
import type { Arguments } from "./arguments.js";
import type { Site } from "./program.js";
import { AbstractValue, NONE, UNKNOWN, type Value, type Values } from "./values.js";

/** The root of what any parser makes of the command line. */
export const PARSED_ARGUMENTS = "<arguments>";
/** A key that is not known. What is read through it is not the same value each time. */
export const ANY_KEY = "*";

/** Longer paths say nothing that the catalog asks about, and a loop could make them endless. */
const MAX_PATH_STEPS = 6;

/** One command of a command-line library. */
export interface Command {
  parents: Set<Command>;
  /** The functions that were registered for it. */
  actions: Values;
  /** The command line was given to it, so it is the root of its tree. */
  isDispatched: boolean;
}

/** What tells one value of a library from others with its path. Its members have the same. */
export interface Identity {
  /** Where the code named this stream. */
  origin?: Site;
  command?: Command;
  /** Those of the call that made it. */
  arguments?: Arguments;
  /** For `server.tool()`, which has yet to be given its function: what it will do with that. */
  registers?: Effects;
}

export class Api extends AbstractValue {
  readonly kind = "api";
  /** The module or global, then `.member` and `()` for each step: `process.stdout.write`. */
  readonly path: string;
  /** The last member. */
  readonly name: string;
  /** What it is a member or the result of. */
  readonly owner: Api | undefined;
  readonly isResult: boolean;
  /** It is what a call gave, or a part of that. */
  readonly isComputed: boolean;
  readonly input: "environment" | "argv" | undefined;
  readonly identity: Identity | undefined;
  readonly origin: Site | undefined;
  readonly #apis: Apis;
  readonly #steps: number;
  #meanings: Meaning[] | undefined;
  #members: Map<string, Api> | undefined;
  #result: Api | undefined;
  #chained: Api | undefined;
  #behaviours: Behaviour[] | undefined;
  #mentions: Map<Site, Api> | undefined;

  constructor(apis: Apis, path: string, name: string, owner?: Api, identity = owner?.identity) {
    super();
    const { environment, argv } = apis.catalog.paths;
    this.path = path;
    this.name = name;
    this.owner = owner;
    this.isResult = path.endsWith("()");
    this.isComputed = path.includes("(");
    this.input =
      owner?.input ??
      (environment.test(path) ? "environment" : path === PARSED_ARGUMENTS || argv.test(path) ? "argv" : undefined);
    this.identity = identity;
    this.origin = identity?.origin;
    this.#apis = apis;
    this.#steps = owner ? owner.#steps + 1 : 0;
  }

  /** Whether it is one of the paths that mean something by themselves. */
  is(meaning: Meaning): boolean {
    return (this.#meanings ??= this.#apis.meaningsOf(this.path)).includes(meaning);
  }

  /** A module, a stream or what a constructor made, as opposed to a value that may be missing. */
  get isObject(): boolean {
    return !this.input && this.is("object");
  }

  /** The records that may apply to a call of it. */
  get behaviours(): Behaviour[] {
    return (this.#behaviours ??= this.#apis.behavioursOfPath(this));
  }

  member(name: string): Api {
    let member = (this.#members ??= new Map<string, Api>()).get(name);
    if (!member) this.#members.set(name, (member = this.#step(`${this.path}.${name}`, name, this.identity)));
    return member;
  }

  /** What a call gives. What a chain of calls gives is known only by its package, unless `isNamed`. */
  result(isNamed = false): Api {
    if (!isNamed && this.isComputed && (this.#chained || this.path.includes("()")))
      return (this.#chained ??= this.#apis.named(`${/^[^.(…]*/.exec(this.path)?.[0]}…()`));
    return (this.#result ??= this.#step(`${this.path}()`, this.name, this.origin ? undefined : this.identity));
  }

  withIdentity(identity: Identity): Api {
    return new Api(this.#apis, this.path, this.name, this.owner, identity);
  }

  mentionedAt(origin: Site): Api {
    return memo((this.#mentions ??= new Map<Site, Api>()), origin, () => this.withIdentity({ origin }));
  }

  #step(path: string, name: string, identity: Identity | undefined): Api {
    const synonym = this.#apis.catalog.synonyms.get(path);
    if (synonym !== undefined) return this.#apis.named(synonym);
    if (this.#steps >= MAX_PATH_STEPS) return this.input ? this.#apis.anyInput : this.#apis.named("…()");
    return new Api(this.#apis, path, name, this, identity ?? {});
  }
}

type Meaning = keyof Catalog["paths"] | "object";

/** Makes the APIs of one language, and looks them up in its catalog. */
export class Apis {
  readonly catalog: Catalog;
  readonly #roots = new Map<string, Api>();
  readonly #modules = new Map<string, Values>();
  readonly #meanings = new Map<string, Meaning[]>();
  readonly #byPath = new Map<string, Behaviour[]>();
  readonly #byName = new Map<string, Behaviour[]>();

  constructor(catalog: Catalog) {
    this.catalog = catalog;
  }

  /** The module that a specifier names, which is no file of the project's. */
  imported(specifier: string, { hasSubmodules }: Semantics): Values {
    return memo(this.#modules, specifier, () => {
      const path = this.catalog.moduleOf(specifier);
      return path.startsWith(".") && !hasSubmodules ? UNKNOWN : this.named(path).only;
    });
  }

  get parsedArguments(): Api {
    return this.named(PARSED_ARGUMENTS);
  }

  /** Some word of the command line. */
  get anyInput(): Api {
    return this.parsedArguments.member(ANY_KEY);
  }

  named(path: string): Api {
    let api = this.#roots.get(path);
    if (!api) {
      const spelling = this.catalog.synonyms.get(path) ?? path;
      const dot = spelling.lastIndexOf(".");
      api =
        dot > 0 && /^[\w$]+$/.test(spelling.slice(dot + 1))
          ? this.named(spelling.slice(0, dot)).member(spelling.slice(dot + 1))
          : new Api(this, spelling, /[\w$]*(?=(?:…?\(\))?$)/.exec(spelling)?.[0] ?? "");
      this.#roots.set(path, api);
    }
    return api;
  }

  meaningsOf(path: string): Meaning[] {
    return memo(this.#meanings, path, () => {
      const meanings = Object.entries(this.catalog.paths).flatMap(([key, test]) => (test.test(path) ? key : []));
      const isStream = meanings.some((meaning) => meaning.startsWith("std"));
      return (isStream || /^[^.(]*$|\b[A-Z]\w*\(\)$/.test(path) ? [...meanings, "object"] : meanings) as Meaning[];
    });
  }

  /** The records that may apply to a call of the API or, where the callee is unknown, of the name. */
  behavioursOf(api: Api | undefined, name: string): Behaviour[] {
    if (api) return api.behaviours;
    return memo(this.#byName, name, () => this.catalog.behaviours.filter((record) => record.name?.test(name)));
  }

  behavioursOfPath(api: Api): Behaviour[] {
    return memo(this.#byPath, api.path, () =>
      this.catalog.behaviours.filter((record) =>
        record.api ? record.api.test(api.path) : !record.isUnknownOnly && !api.isResult && record.name?.test(api.name),
      ),
    );
  }
}

export function commandIn(value: Value): Command | undefined {
  return (value.kind === "api" ? value : value.kind === "object" ? value.asCommand : undefined)?.identity?.command;
}

export function createCommand(parent: Command | undefined): Command {
  return { parents: new Set(parent ? [parent] : []), actions: NONE, isDispatched: false };
}
