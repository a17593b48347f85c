/** Runs the catalog's tests on the arguments of a call. */
import { GIVEN, type Match, MISSING, OBJECT, STDOUT, type Test, UNKNOWN, type Usage } from "../catalog/leak.js";
import type { Arguments } from "./arguments.js";
import { elementsOf, entryOf } from "./containers.js";
import type { Frame } from "./frame.js";
import { membersIn } from "./members.js";
import { UNDEFINED, type Value, type Values } from "./values.js";
import { unionOf } from "./sets.js";

type Conditions = Pick<Usage, "optionsAt" | "when" | "unless">;

export function isUsage(frame: Frame, args: Arguments, usage: Conditions): boolean {
  const holds = (test: Test): boolean => passing(frame, args, test, usage).length > 0;
  return (usage.when?.every(holds) ?? true) && !usage.unless?.some(holds);
}

/** The values that the test reads and accepts. */
export function passing(frame: Frame, args: Arguments, test: Test, usage: Conditions = {}): Values {
  return valuesAt(frame, args, test, usage).filter((value) => test.matches.some((match) => isMatch(value, match)));
}

/** `undefined` is among them if the argument or the option may be left out. */
export function valuesAt(frame: Frame, args: Arguments, test: Test, { optionsAt = 0 }: Conditions = {}): Values {
  const { positional, named, more, moreNamed } = args;
  const { keyword } = test;
  const options = typeof optionsAt === "number" ? optionsAt : Math.max(optionsAt.from, positional.length - 1);
  const index = test.argument ?? (keyword === undefined ? options : undefined);
  const hidden = keyword === undefined ? more : membersIn(frame, moreNamed, keyword);
  let values =
    (keyword === undefined ? undefined : named?.get(keyword)) ??
    (index === undefined ? undefined : positional[index]) ??
    (hidden.length > 0 ? hidden : UNDEFINED);
  for (const key of test.path) {
    values = unionOf(values, (value) => {
      if (value.kind === "literal" || value.kind === "closure") return UNDEFINED;
      if (key === "[]") return elementsOf(frame, value.only);
      const found = entryOf(frame, value, key);
      return found.length > 0 ? found : UNDEFINED;
    });
  }
  return values;
}

function isMatch(value: Value, match: Match): boolean {
  const isMissing = value.kind === "literal" && value.value == null;
  switch (match) {
    case MISSING:
      return isMissing;
    case GIVEN:
      return !isMissing;
    case UNKNOWN:
      return value.kind === "unknown" || value.kind === "api";
    case OBJECT:
      return value.kind === "object" && value.shape !== "list";
    case STDOUT:
      return value.kind === "api" ? value.is("stdout") : value.kind === "literal" && value.value === 1;
    default:
      if (!(match instanceof RegExp)) return value.kind === "literal" && value.value === match;
      if (value.kind === "object")
        return (
          value.shape === "class" && value.parents.values.some((base) => base.kind === "api" && match.test(base.path))
        );
      return match.test(value.kind === "api" ? value.path : value.kind === "literal" ? String(value.value) : "");
  }
}
