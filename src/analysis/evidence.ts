/** Weighs a sign that serving starts against what else its package does. */
import type { AnchorForm } from "../catalog/behaviour.js";
import { TRANSPORT_FILE } from "../catalog/names.js";
import { namesMcp } from "../catalog/protocol.js";
import { memo } from "../util/collections.js";
import type { Event } from "./activation.js";
import type { Program } from "./program.js";
import type { Survey } from "./survey.js";

export const SURE: ReadonlySet<AnchorForm> = new Set(["transport", "loop"]);

/** A loop imports its dispatcher, perhaps through an index. Further down, a large program imports everything. */
const MAX_HOPS_TO_ANSWER = 2;

export class Evidence {
  readonly #program: Program;
  readonly #answers = new Map<string, boolean>();
  /** By package: the forms of its anchors, and whether it serves HTTP. */
  readonly #signs = new Map<string, Set<AnchorForm | "http">>();

  constructor(program: Program) {
    this.#program = program;
  }

  /** To be called once the survey has run the programs. */
  note({ solver }: Survey): void {
    const signOf = (event: Event): AnchorForm | "http" | [] =>
      event.kind === "anchor" ? event.start.form : event.kind === "http" ? "http" : [];
    for (const [{ file }, activations] of solver.activations)
      for (const sign of activations.flatMap(({ events }) => events.flatMap(signOf)))
        this.#signsBeside(file.path).add(sign);
  }

  holds(form: AnchorForm, file: string): boolean {
    const signs = this.#signsBeside(file);
    // Beside a transport of the SDK's, a loop that only speaks JSON-RPC is some other service.
    const { codebase } = this.#program;
    if (form === "loop" && signs.has("transport") && codebase.scanOf(file).isPlainRpc)
      return namesMcp(codebase.label(file)) || this.isAnswered(file);
    if (SURE.has(form)) return true;
    if ([...SURE].some((sure) => signs.has(sure))) return false;
    return form === "stdin" ? this.isAnswered(file) : form === "likely" || !signs.has("http");
  }

  /** Whether the file, or one near it, tells MCP's methods apart. */
  isAnswered(file: string): boolean {
    const program = this.#program;
    const { codebase } = program;
    return memo(this.#answers, file, () => {
      let near = new Set([file]);
      for (let hops = 0; hops < MAX_HOPS_TO_ANSWER; hops++)
        near = new Set([...near].flatMap((each) => [each, ...program.importsOf(each)]));
      // A transport is given its dispatcher by the file that imports it.
      const users = TRANSPORT_FILE.test(file) ? program.importersOf(file) : [];
      const sources = users.filter((user) => codebase.roleOf(user) === "source");
      return [...near, ...sources].some((each) => codebase.scanOf(each).answersMethods);
    });
  }

  #signsBeside(file: string): Set<AnchorForm | "http"> {
    return memo(this.#signs, this.#program.codebase.packageOf(file), () => new Set());
  }
}
