/** Plugins that a manifest declares, and the hooks that they implement by name, as with pluggy. */
import type { Api } from "../apis.js";
import { argumentAt } from "../arguments.js";
import { callBack, type CallSite } from "../calls.js";
import type { Frame } from "../frame.js";
import type { Cell } from "../heap.js";
import { membersIn } from "../members.js";
import { loadFile } from "../modules.js";
import { union, unionOf } from "../sets.js";
import { NONE, UNKNOWN, type Values, wordsOf } from "../values.js";
import { listWith } from "./operations.js";

/** Other distributions may offer plugins too. */
export function loadPlugins({ frame }: CallSite): Values {
  const membersOf = (owners: Values, name: string): Values => membersIn(frame, owners, name);
  const plugins = frame.program.codebase.packages?.pluginsFor?.(frame.file) ?? [];
  return union(
    unionOf(plugins, ({ file, path }) => path.reduce(membersOf, loadFile(frame, file, "path"))),
    UNKNOWN,
  );
}

/** `@hookimpl`, or `@hookimpl(specname="tools")` for a function that is not named after its hook. */
export function implementHook({ frame, args }: CallSite, marker: Api | undefined): Values {
  if (marker && args.positional.length === 0)
    return frame.activation.made(frame.site, () => marker.withIdentity({ arguments: args })).only;
  const [named] = wordsOf(marker?.identity?.arguments?.named?.get("specname") ?? NONE) ?? [];
  const given = argumentAt(args, 0);
  for (const each of given)
    if (each.kind === "closure") frame.add(implementationsOf(frame, named ?? each.routine.code.name), each.only);
  return given;
}

/** `manager.hook.tools()` gives a list of what each implementation gives, or only the first. */
export function callHook(site: CallSite, hook: Api | undefined): Values {
  const { frame, args } = site;
  // Which plugins were registered is not followed.
  const results = callBack(site, frame.read(implementationsOf(frame, hook?.name)), args, { guess: "name" });
  return union(union(listWith(frame, union(results, UNKNOWN)), results), UNKNOWN);
}

function implementationsOf({ solver }: Frame, hook = ""): Cell {
  return solver.globals.field(`<hook ${hook}>`);
}
