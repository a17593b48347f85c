/** What the user of a library does with it. See `Launch`. */
import { CONSTRUCTOR } from "../../ir/ir.js";
import { argumentAt, argumentsFrom } from "../arguments.js";
import { callBack, type CallSite } from "../calls.js";
import { makeOutOfSight, methodsOf } from "../classes.js";
import { entriesOf } from "../containers.js";
import { handOver } from "../escapes.js";
import type { Frame } from "../frame.js";
import { lineageOf, objectMember } from "../members.js";
import { DATA, isClosure, NONE, UNKNOWN, type Value, type Values } from "../values.js";
import { unionOf } from "../sets.js";

export const LAUNCHES: Readonly<Record<string, (site: CallSite) => Values>> = {
  "<library>": (site) => runExports(site, "command", false),
  "<inside>": (site) => runExports(site, "command", true),
  "<plugin>": runPlugin,
  "<hooks>": ({ frame, args }) => handOver(frame, argumentAt(args, 0), { role: "hook", opens: true }),
  "<handlers>": (site) => runExports(site, "request", false),
};

function runExports(site: CallSite, role: "command" | "request", takesAll: boolean): Values {
  const { frame } = site;
  for (const value of exportsOf(site, takesAll))
    handOver(frame, functionsOf(frame, value, role), { role, opens: true });
  return DATA;
}

function runPlugin(site: CallSite): Values {
  const functions = exportsOf(site, false).filter(isClosure);
  const tables = callBack(site, functions, argumentsFrom(UNKNOWN), { isOneOfAll: false });
  return handOver(site.frame, tables, { role: "command", opens: true });
}

function exportsOf({ frame, args }: CallSite, takesAll: boolean): Values {
  const exported = unionOf(argumentAt(args, 0), (module) => {
    if (module.kind !== "object" || module.shape === "class" || module.shape === "instance") return module.only;
    const variables = takesAll ? (module.top?.variables ?? []).flatMap((cell) => (cell ? frame.read(cell) : [])) : [];
    return [...entriesOf(frame, module).flatMap(([, values]) => values), ...variables];
  });
  const isOwn = (value: Value): boolean => {
    const home = value.kind === "closure" ? value.scope : value.kind === "object" ? value.creator : undefined;
    // Python exports whatever it imports.
    return !frame.program.semantics.hasSubmodules || home?.routine.file.path === frame.file;
  };
  return exported.filter(isOwn);
}

function functionsOf(frame: Frame, value: Value, role: "command" | "request"): Values {
  if (value.kind !== "object" || (value.shape !== "class" && value.shape !== "instance")) return value.only;
  const made = value.shape === "class" ? makeOutOfSight(frame, value, { isOneOfAll: role === "request" }) : value.only;
  return unionOf(made, (instance) => {
    if (instance.kind !== "object") return NONE;
    const methods = methodsOf(frame, lineageOf(frame, instance));
    const names = methods.flatMap(([name, { access }]) =>
      name.startsWith("<") || name === CONSTRUCTOR || access === "getter" ? [] : name,
    );
    return unionOf(names, (name) => objectMember(frame, instance, name));
  });
}
