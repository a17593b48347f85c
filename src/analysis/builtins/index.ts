/** What the functions of the runtimes give. The catalog of each language says which of its functions is which. */
import path from "node:path";
import type { Builtin } from "../../catalog/behaviour.js";
import { MISSING_MEMBER } from "../../ir/ir.js";
import { closure } from "../../util/collections.js";
import type { Api } from "../apis.js";
import { allOf, argumentAt, argumentsAfter, argumentsOf, fill } from "../arguments.js";
import { callBack, callMethod, type CallSite } from "../calls.js";
import { elementsOf, entriesOf, itemsOf, keysOf, lacksKeys, pairOf, readKey } from "../containers.js";
import { handOver } from "../escapes.js";
import { negated } from "../guards.js";
import { apiMember, membersIn, objectMember, ownField } from "../members.js";
import { imported, loadMatching } from "../modules.js";
import { isScriptPath, joinedPath, pathPatternsOf } from "../strings.js";
import { setField, storeKey } from "../stores.js";
import {
  DATA,
  dataFrom,
  isClosure,
  literal,
  NONE,
  NULL,
  pattern,
  textOf,
  UNDEFINED,
  UNKNOWN,
  type Value,
  type Values,
  wordsOf,
} from "../values.js";
import { isSurelySet, union, unionOf, where } from "../sets.js";
import { giveContext, hasMember, invokeCommand, loadCommands, retrieve, runCommand } from "./command-lines.js";
import { partial, withAccess } from "./functions.js";
import { copyEntries, listWith, operate } from "./operations.js";
import { callHook, implementHook, loadPlugins } from "./plugins.js";

type Implementation = (site: CallSite, api: Api | undefined) => Values;

const first = ({ args }: CallSite): Values => argumentAt(args, 0);
const second = ({ args }: CallSite): Values => argumentAt(args, 1);

export const BUILTINS: Record<Builtin, Implementation> = {
  same: (site) => (site.args.positional.length > 0 ? first(site) : DATA),
  second,
  receiver: (_, api) => api?.owner?.only ?? UNKNOWN,
  nothing: ({ args }) => dataFrom(allOf(args)),
  // Packages keep their private fields under symbols.
  symbol: ({ frame, args }) =>
    frame.grain.isExact ? literal(`symbol ${frame.site.routine.id} ${frame.index}`) : dataFrom(allOf(args)),
  truth: (site) => negated(site.frame, negated(site.frame, first(site))),
  argv: ({ frame }) => frame.program.apis.parsedArguments.only,
  environment: environmentVariable,

  "list-of"({ frame, args }) {
    const list = frame.make("list");
    fill(frame, list, args);
    return list.only;
  },
  "new-list"(site) {
    const { frame, args } = site;
    const elements = args.positional.length > 0 ? itemsOf(frame, first(site)) : NONE;
    const mapped = callBack(site, second(site), argumentsOf(elements, DATA));
    callBack(site, args.named?.get("key") ?? NONE, argumentsOf(elements));
    return listWith(frame, mapped.length > 0 ? mapped : elements);
  },
  "new-dictionary": (site) => newHolder(site, "dictionary"),
  "new-record": (site) => newHolder(site, "record"),
  values: (site) => listWith(site.frame, elementsOf(site.frame, first(site))),
  keys: (site) => listWith(site.frame, keysOf(site.frame, first(site))),
  entries: (site) => memberPairs(site, () => true),
  classes: (site) =>
    memberPairs(site, (value) => value.kind !== "closure" && (value.kind !== "object" || value.shape === "class")),
  first: (site) => union(elementsOf(site.frame, first(site)), site.args.positional[1] ?? NONE),
  map: (site) => listWith(site.frame, callBack(site, first(site), argumentsOf(elementsOf(site.frame, second(site))))),
  reduce: (site) =>
    operate({ ...site, args: argumentsOf(first(site), ...site.args.positional.slice(2)) }, "reduce", second(site)),
  numbered: (site) => listWith(site.frame, pairOf(site.frame, DATA, itemsOf(site.frame, first(site)))),
  zip: ({ frame, args }) =>
    listWith(frame, pairOf(frame, itemsOf(frame, argumentAt(args, 0)), itemsOf(frame, argumentAt(args, 1)))),

  assign,
  define(site) {
    const { frame, args } = site;
    const descriptor = argumentAt(args, 2);
    const part = (name: string): Values =>
      membersIn(frame, descriptor, name).filter((value) => value.only !== UNDEFINED);
    storeKey(frame, first(site), second(site), union(part("value"), withAccess(part("get"), "getter")));
    return first(site);
  },
  "get-member"(site) {
    // What `Reflect.get` takes there is a receiver.
    const fallback = site.frame.program.semantics.hasUndefined ? undefined : site.args.positional[2];
    if (fallback && lacksKeys(site.frame, first(site), second(site))) return fallback;
    return union(readKey(site.frame, first(site), second(site), true), fallback ?? NONE);
  },
  "set-member"(site) {
    storeKey(site.frame, first(site), second(site), argumentAt(site.args, 2));
    return DATA;
  },
  "class-of": (site) =>
    unionOf(first(site), (value) =>
      value.kind === "object" && value.shape === "instance" ? site.frame.read(value.parents) : UNKNOWN,
    ),
  subclasses(site) {
    const below = closure(first(site), (type) =>
      type.kind === "object" && type.type ? site.frame.read(type.type.subclasses) : NONE,
    );
    return listWith(site.frame, [...below].slice(first(site).length));
  },
  "default-value"(site) {
    const { frame, args } = site;
    const made = callBack(site, args.named?.get("default_factory") ?? NONE, argumentsOf());
    const given = args.named?.get("default") ?? args.positional[0] ?? NONE;
    handOver(frame, args.named?.get("callback") ?? NONE, { role: "command" });
    return union(
      made,
      given.filter(({ kind }) => kind !== "closure"),
    );
  },

  partial: (site) => partial(site.frame, first(site), argumentsAfter(site.args, 0)),
  apply(site) {
    const args = argumentsAfter(site.args, 0);
    return callMethod({ ...site, args, receiver: undefined }, first(site), {}) ?? NONE;
  },
  "call-first": (site) => callArgument(site, 0),
  "call-second": (site) => callArgument(site, 1),
  getter: (site) => withAccess(first(site), "getter"),
  "static-method": (site) => withAccess(first(site), "static"),
  "class-method": (site) => withAccess(first(site), "class"),
  promise(site) {
    const resolver = site.frame.make("resolver");
    callBack(site, first(site), argumentsOf(resolver.only, site.frame.make("resolver", "reject").only));
    const settled = site.frame.read(resolver.rest);
    return settled.length > 0 ? settled : UNKNOWN;
  },
  proxy,

  load,
  "load-matching": (site) => loadMatching(site.frame, wordsOf(first(site))?.[0] ?? "", site.frame.file),
  "own-module": ({ frame }) => frame.activation.top.namespace?.only ?? UNKNOWN,
  "command-folder": loadCommands,
  "given-context": giveContext,
  "has-member": hasMember,
  retrieve,
  "run-command": runCommand,
  "invoke-command": invokeCommand,
  plugins: loadPlugins,
  "implement-hook": implementHook,
  "call-hook": callHook,
  "module-names"(site) {
    const { frame } = site;
    const prefix = site.args.named?.get("prefix") ?? site.args.positional[1];
    const names = prefix ? unionOf(prefix, (value) => pattern(`${textOf(value)}*`)) : pattern(".*");
    const module = frame.make("list", "module");
    fill(frame, module, argumentsOf(DATA, names, DATA));
    frame.add(module.field("name"), names);
    return listWith(frame, module.only);
  },
  "path-join": ({ args }) =>
    joinedPath(args.positional.length > 0 ? [...args.positional, ...(args.more.length > 0 ? [DATA] : [])] : [DATA]),
  "path-parent": (site) => (first(site).some(isScriptPath) ? DATA : joinedPath([first(site), literal("..")])),
  "path-beside": (site) =>
    site.args.positional.length > 1 ? joinedPath([second(site), literal(".."), first(site)]) : first(site),
  "path-of-module": (site) =>
    unionOf(first(site), (value) =>
      textOf(value).startsWith(".") ? pattern(path.join(site.frame.file, "..", textOf(value))) : DATA,
    ),
};

/** A list of `[name, value]`. */
function memberPairs(site: CallSite, isWanted: (value: Value) => boolean): Values {
  const { frame } = site;
  const values = where(readKey(frame, first(site), DATA, !frame.program.semantics.hasUndefined), isWanted);
  return listWith(frame, pairOf(frame, keysOf(frame, first(site)), values));
}

function environmentVariable(site: CallSite, api: Api | undefined): Values {
  const { frame, args } = site;
  const environment = frame.program.apis.named(frame.program.catalog.environment);
  const names = wordsOf(first(site));
  if (!names) return args.positional.length === 0 && api ? environment.only : DATA;
  const fallback = args.named?.get("default") ?? args.positional[1] ?? NONE;
  return union(
    unionOf(names, (name) => apiMember(frame, environment, name)),
    fallback.filter((value) => value.only !== NULL),
  );
}

/** `to_thread(work, *rest)` calls one argument with those after it. */
function callArgument(site: CallSite, index: number): Values {
  const { args } = site;
  const result = callBack(site, argumentAt(args, index), argumentsAfter(args, index), { isOneOfAll: false });
  return result.length > 0 ? result : UNKNOWN;
}

function newHolder(site: CallSite, shape: "dictionary" | "record"): Values {
  const { frame, args } = site;
  const holder = frame.make(shape);
  // `defaultdict(list)` is given what makes its values.
  const isMaker = (value: Value): boolean =>
    value.kind === "closure" || (value.kind === "api" && !value.isResult && !value.input);
  const given = args.positional[0] ?? NONE;
  const [makers, sources] = [given.filter(isMaker), given.filter((value) => !isMaker(value))];
  frame.add(holder.rest, callBack(site, makers, argumentsOf()));
  copyEntries(frame, holder, union(sources, args.moreNamed));
  for (const [key, values] of args.named ?? []) setField(frame, holder, key, values, true, false);
  return holder.only;
}

/** `Object.assign(target, ...sources)` */
function assign(site: CallSite): Values {
  const { frame, args } = site;
  const targets = first(site);
  for (const sources of [...args.positional.slice(1), args.more]) {
    for (const source of sources) {
      if (source.kind === "literal") continue;
      if (source.kind !== "object") {
        for (const target of targets)
          storeKey(frame, target.only, DATA, target.kind === "api" ? source.only : elementsOf(frame, source.only));
        continue;
      }
      for (const [key, values] of entriesOf(frame, source)) {
        const isSure = sources.length === 1 && isSurelySet(ownField(frame, source, key));
        storeKey(frame, targets, literal(key), values, undefined, isSure);
      }
      const rest = union(
        frame.read(source.rest),
        source.shape === "record" && frame.read(source.parents).length > 0 ? DATA : NONE,
      );
      if (rest.length > 0) storeKey(frame, targets, DATA, rest);
    }
  }
  return targets;
}

/** A proxy has its target's members, and asks its `get` trap for the others. */
function proxy(site: CallSite): Values {
  const { frame } = site;
  const traps = unionOf(second(site), (handler) =>
    handler.kind === "object" ? objectMember(frame, handler, "get") : NONE,
  );
  const record = frame.make("record");
  frame.add(record.field(MISSING_MEMBER), partial(frame, traps, argumentsOf(first(site))));
  const targets = first(site).filter(
    (target) => target.kind !== "object" || target.shape !== "record" || target.fields.size > 0,
  );
  return union(traps.some(isClosure) ? record.only : NONE, targets);
}

/** `import(name)`, `require(name)` or `import_module(name)`, where the name is computed. */
function load(site: CallSite): Values {
  const { frame, args } = site;
  const { packages } = frame.program.codebase;
  // A relative name starts at the package that is given with it.
  const [owner = ""] = wordsOf(args.named?.get("package") ?? args.positional[1] ?? NONE) ?? [];
  const modules = unionOf(first(site), (value) => {
    const text = textOf(value);
    const guess = value.kind === "literal" ? undefined : "path";
    if (packages) {
      if (text === "*") return UNKNOWN;
      const isOwnPackage = owner === "" || owner === packages.nameOf(frame.file);
      const name = text.startsWith(".") && !isOwnPackage ? owner + text : text.replace(/^\*\./, ".");
      const specifier = packages.specifierOf(name);
      return guess ? loadMatching(frame, specifier, frame.file, guess) : imported(frame, specifier, true);
    }
    if (!guess && !path.isAbsolute(text)) return imported(frame, text, true);
    return unionOf(pathPatternsOf(frame, value.only, true), (each) => loadMatching(frame, each, frame.file, guess));
  });
  if (modules.length > 0 && modules !== UNKNOWN) return modules;
  frame.solver.hasUnknownLoads = true;
  return UNKNOWN;
}
