import type { Condition, Fact } from "./summary.js";

/** `undefined` is "cannot be known". */
export type Truth = boolean | undefined;
export type Facts = Partial<Record<Fact, boolean>>;

/** What holds anywhere in a process that serves stdio. */
export const WHILE_SERVING: Facts = { stdio: true, http: false, terminal: false, test: false, help: false };

export function truthOf(
  condition: Condition | undefined,
  facts: Facts,
  resultOf: (call: Extract<Condition, { kind: "result" }>) => Truth = () => undefined,
): Truth {
  if (!condition) return undefined;
  switch (condition.kind) {
    case "fact":
      return facts[condition.fact];
    case "result":
      return resultOf(condition) ?? truthOf(condition.fallback, facts);
    case "not": {
      const truth = truthOf(condition.operand, facts, resultOf);
      return truth === undefined ? undefined : !truth;
    }
    default: {
      const decisive = condition.kind === "any";
      const truths = condition.operands.map((operand) => truthOf(operand, facts, resultOf));
      if (truths.includes(decisive)) return decisive;
      return truths.includes(undefined) ? undefined : !decisive;
    }
  }
}
