/** Builtins that make one function out of another. */
import type { Arguments } from "../arguments.js";
import type { Frame } from "../frame.js";
import { type Access, NONE, type Values } from "../values.js";
import { union, unionOf } from "../sets.js";

/** The functions, with their first arguments given. */
export function partial(frame: Frame, callees: Values, { positional, named }: Arguments): Values {
  if (positional.length === 0 && !named) return callees;
  const { activation, index, solver } = frame;
  return unionOf(callees, (callee) => {
    // `partial(print, file=log)` no longer writes where `print` does.
    if (callee.kind === "api") return (named?.has("file") ? callee.result() : callee).only;
    if (callee.kind !== "closure") return callee.only;
    // Binding again and again, as in a loop, makes nothing new.
    const form = callee.base.form(`${activation.id} ${index} ${callee.self?.id}`, "static", callee.self);
    const given = [...callee.given, ...positional].slice(0, callee.routine.code.parameters.length + 1);
    const grown = given.map((values, position) => union(form.given[position] ?? NONE, values));
    if (grown.some((values, position) => form.given[position] && values !== form.given[position]))
      for (const each of form.base.activations?.values() ?? []) solver.notify(each.result);
    form.given = grown;
    if (named) form.givenNamed = new Map([...(callee.givenNamed ?? []), ...named]);
    return form.only;
  });
}

export function withAccess(functions: Values, access: Access): Values {
  return unionOf(functions, (value) => (value.kind === "closure" ? value.form(access, access, undefined) : value).only);
}
