/** What is taken to hold in a process, and the truth of values under that. */
import type { Fact } from "../catalog/names.js";
import type { Semantics } from "../ir/ir.js";
import { ANY_KEY, type Api } from "./apis.js";
import type { Flag, InputTest, Value } from "./values.js";

/** `undefined` is "cannot be known". */
export type Truth = boolean | undefined;
export type Facts = Partial<Record<Fact, boolean>>;

/** What holds in any process that serves MCP, and in one that serves stdio. */
const WHILE_SERVING: Facts = { terminal: false, test: false, help: false, subcommand: true };
const ON_STDIO: Facts = { ...WHILE_SERVING, stdio: true, http: false };

export class Assumptions {
  static readonly NONE = new Assumptions({});
  /** `command` is the weakest of the facts: the word that starts the server can be any. */
  static readonly STDIO = new Assumptions(ON_STDIO);
  static readonly STDIO_ONLY = new Assumptions({ ...ON_STDIO, command: false });
  static readonly ANY_TRANSPORT = new Assumptions(WHILE_SERVING);
  static readonly ANY_TRANSPORT_ONLY = new Assumptions({ ...WHILE_SERVING, command: false });

  /** The command line holds no option. */
  static readonly NO_FLAGS = new Assumptions({}, true);
  static readonly SERVING_WITH_NO_FLAGS = new Assumptions({ ...WHILE_SERVING, command: false }, true);

  readonly #facts: Facts;
  readonly #hasNoFlags: boolean;
  /** For each input: whether it is set, and whether it is each word. */
  readonly #inputs = new Map<string, Map<string | undefined, boolean>>();

  constructor(facts: Facts, hasNoFlags = false) {
    this.#hasNoFlags = hasNoFlags;
    this.#facts = facts;
  }

  get rulesOutHttp(): boolean {
    return this.#facts.http === false;
  }

  withSubcommand(isGiven: Truth): Assumptions {
    return new Assumptions({ ...this.#facts, subcommand: isGiven });
  }

  /** These, and what the tests on the way to the anchor must give. */
  and(outcomes: Iterable<readonly [InputTest, boolean]>): Assumptions {
    const both = new Assumptions(this.#facts);
    for (const [{ input, word }, truth] of outcomes)
      both.#inputs.set(input, (both.#inputs.get(input) ?? new Map<string | undefined, boolean>()).set(word, truth));
    return both;
  }

  truthOf(value: Value, semantics: Semantics): Truth {
    switch (value.kind) {
      case "literal":
        return Boolean(value.value);
      case "unknown":
        return value.truth;
      case "flag":
        return this.ofFlag(value);
      case "api":
        return value.input ? this.#ofInput(testOf(value)) : value.isObject || undefined;
      case "object":
        if (value.mayBeFalse) return undefined;
        return semantics.isEmptyFalse && (value.shape === "list" || value.shape === "dictionary") ? undefined : true;
      case "typed":
        return undefined;
      default:
        return true;
    }
  }

  ofFlag({ fact, test, isNegated }: Flag): Truth {
    const truth = this.#ofInput(test) ?? (fact && this.#facts[fact]);
    return truth === undefined ? undefined : truth !== isNegated;
  }

  #ofInput(test: InputTest | undefined): Truth {
    if (this.#hasNoFlags && test?.isFlag) return false;
    const known = test && this.#inputs.get(test.input);
    if (!known) return undefined;
    if (known.has(test.word)) return known.get(test.word);
    const isOtherWord = [...known].some(([word, truth]) => word !== undefined && truth);
    if (test.word === undefined) return isOtherWord || undefined;
    return isOtherWord || (known.get(undefined) === false && test.word !== "") ? false : undefined;
  }
}

/** None for an input that is not the same value each time, such as the variable of a loop over the arguments. */
export function testOf(input: Api, word?: string): InputTest | undefined {
  return input.owner && !input.path.includes(ANY_KEY)
    ? { input: input.path, word, isFlag: input.input === "argv" && word === undefined }
    : undefined;
}
