/**
 * Several entries often lead to one `main`: a console script, a `__main__.py` and the module itself. Those that start
 * alike also serve alike, so only the first is followed beyond its start-up.
 */

import type { Activation } from "./activation.js";
import type { Plan } from "./plan.js";
import type { Routine } from "./program.js";
import type { Solver } from "./solver.js";
import type { Literal, Value, Values } from "./values.js";

/** Past this, an entry is not worth following again for the sake of its own flags. */
const COSTLY_WORK = 400_000;

export class StartUps {
  readonly #digests = new Set<string>();
  readonly #costly: ReadonlySet<Routine>[] = [];

  /** To be asked when the solver has finished start-up. */
  isNew(solver: Solver): boolean {
    return this.#digests.size < this.#digests.add(digestOf(solver)).size;
  }

  /** The functions on the plan's spine, if a long solution has followed them all from another entry. */
  followedOf(plan: Plan): ReadonlySet<Routine> | undefined {
    const own = functionsOn(plan);
    return this.#costly.some((other) => [...own].every((routine) => other.has(routine))) ? own : undefined;
  }

  noteSolved({ work, activations }: Solver, plan: Plan): void {
    // A redirect in one entry says nothing about another.
    const redirects = ({ isMain, events }: Activation): boolean =>
      isMain && events.some(({ kind }) => kind === "redirect");
    if (work > COSTLY_WORK && ![...activations.values()].flat().some(redirects)) this.#costly.push(functionsOn(plan));
  }
}

function functionsOn({ spine }: Plan): Set<Routine> {
  return new Set([...spine.steps.keys()].flatMap(({ routine }) => (routine.isTopLevel ? [] : routine)));
}

/** All that start-up has done, but for the calls by which a top level has set it going. */
function digestOf({ activations }: Solver): string {
  const lines = [...activations].flatMap(([{ file, index }, each]) =>
    each.flatMap(factsOf).map((fact) => `${file.path} ${index} ${fact}`),
  );
  return [...new Set(lines)].sort().join("\n");
}

function factsOf({ routine, flow, events, variables, arguments: args }: Activation): string[] {
  const redirects = events.flatMap((event) => ("channels" in event ? `${event.index} ${event.channels.join()}` : []));
  if (!routine.isTopLevel) return [flow.join(""), args.map(constantsIn).join(), ...redirects];
  const settings = routine.code.instructions.flatMap((instruction, index) => {
    if (!flow[index]) return [];
    if (instruction.kind !== "assign") return instruction.kind === "store" ? String(index) : [];
    const { target, value } = instruction;
    const constants =
      target.kind === "variable" && value.kind !== "module" && constantsIn(variables[target.slot]?.values);
    return constants ? `${index} ${constants}` : [];
  });
  return [...settings, ...redirects];
}

function constantsIn(values: Values = []): string {
  const isTelling = (value: Value): boolean => value.kind === "literal" || (value.kind === "api" && !!value.origin);
  return values
    .flatMap((value) =>
      isTelling(value) ? (value.kind === "api" ? value.path : String((value as Literal).value)) : [],
    )
    .join("|");
}
