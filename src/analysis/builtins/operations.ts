/** The methods of collections and promises. */
import type { Operation } from "../../catalog/collections.js";
import { allOf, argumentAt, argumentsOf } from "../arguments.js";
import { callBack, type CallSite } from "../calls.js";
import { elementsOf, entriesOf, keysOf, lacksKeys, pairOf, readKey } from "../containers.js";
import type { Frame } from "../frame.js";
import { contains } from "../guards.js";
import type { Obj } from "../heap.js";
import { setField, storeKey } from "../stores.js";
import { BOOLEAN, DATA, isClosure, literal, NONE, NULL, UNDEFINED, UNKNOWN, type Values } from "../values.js";
import { isSurelySet, union, unionOf, where } from "../sets.js";

const CHAINED = { role: "callback", isChained: true } as const;

/** A list that the running instruction makes. */
export function listWith(frame: Frame, elements: Values, part = ""): Values {
  const list = frame.make("list", part);
  frame.add(list.rest, elements);
  return list.only;
}

/** A list of `[key, value]`. */
export function pairsOf(frame: Frame, values: Values): Values {
  return listWith(frame, pairOf(frame, keysOf(frame, values), elementsOf(frame, values)));
}

/** Copies the entries of `sources`, which may also be lists of pairs. */
export function copyEntries(frame: Frame, target: Obj, sources: Values): void {
  for (const source of sources) {
    if (source.kind === "literal") continue;
    if (source.kind !== "object") frame.add(target.rest, elementsOf(frame, source.only));
    else if (source.shape === "list") {
      for (const pair of elementsOf(frame, source.only))
        storeKey(frame, target.only, readKey(frame, pair.only, literal(0)), readKey(frame, pair.only, literal(1)));
    } else {
      for (const [key, values] of entriesOf(frame, source)) setField(frame, target, key, values, false, false);
      const hidden = source.shape === "instance" ? NONE : frame.read(source.parents);
      frame.add(target.rest, union(frame.read(source.rest), hidden.length > 0 ? elementsOf(frame, hidden) : NONE));
    }
  }
}

export function operate(site: CallSite, operation: Operation, receivers: Values): Values {
  const { frame, args } = site;
  const objects = receivers.filter((receiver) => receiver.kind === "object");
  const [first, second] = [argumentAt(args, 0), argumentAt(args, 1)];
  const missing = frame.program.semantics.hasUndefined ? UNDEFINED : NULL;
  const elements = (): Values => elementsOf(frame, receivers);
  const mapped = (): Values =>
    callBack(site, union(first, args.named?.get("key") ?? NONE), argumentsOf(elements(), DATA));

  switch (operation) {
    case "add":
      for (const object of objects) frame.add(object.rest, allOf(args));
      return site.name === "splice" ? listWith(frame, elements()) : DATA;
    case "add-all":
      for (const object of objects) {
        if (object.shape === "list") frame.add(object.rest, elementsOf(frame, first));
        else copyEntries(frame, object, union(first, args.moreNamed));
        for (const [key, values] of args.named ?? []) setField(frame, object, key, values, false, false);
      }
      return DATA;
    case "put":
      storeKey(frame, objects, first, second);
      // Java's gives what was there before.
      return site.name === "put" ? UNKNOWN : receivers;
    case "get-or-put": {
      const value = site.name.startsWith("compute") ? callBack(site, second, argumentsOf(first)) : second;
      const [key] = first;
      // `options.setdefault("file", sys.stderr)` leaves the key set for sure.
      for (const object of objects)
        if (key?.kind === "literal" && first.length === 1)
          setField(frame, object, String(key.value), value, true, false);
        else frame.add(object.rest, value);
      const held = where(readKey(frame, receivers, first), (each) => each.only !== UNDEFINED);
      return site.name === "putIfAbsent" ? union(held, NULL) : held;
    }
    case "get": {
      if (args.positional.length === 0 || objects.every(({ shape }) => shape === "list"))
        return union(elements(), missing);
      const fallback = args.positional[1] ?? missing;
      if (lacksKeys(frame, receivers, first)) return fallback;
      const found = readKey(frame, receivers, first);
      return haveKeys(frame, objects, first) ? found : union(found, fallback);
    }
    case "contains": {
      const { instruction } = frame;
      const item = instruction.kind === "call" ? instruction.arguments[0]?.value : undefined;
      if (!site.receiver || !item) return BOOLEAN;
      return contains(frame, { expression: site.receiver, values: receivers }, { expression: item, values: first });
    }
    case "element":
      return union(elements(), missing);
    case "some": {
      // `argv.some((word) => word === "build")` asks what `argv.includes("build")` does.
      const answers = mapped();
      return answers.length > 0 && answers.every((each) => each.kind === "flag") ? answers : DATA;
    }
    case "find":
      mapped();
      return union(elements(), missing);
    case "or-else":
      return union(
        elementsOf(frame, receivers).filter((each) => each.only !== NULL),
        site.name === "orElse" ? first : callBack(site, first, argumentsOf()),
      );
    case "pair-key":
    case "pair-value":
      return readKey(frame, receivers, literal(operation === "pair-key" ? 0 : 1));
    case "each":
      if (receivers.some(({ kind }) => kind !== "object")) frame.note({ kind: "subscription" });
      // Java's `map.forEach((key, value) -> ...)`
      if (frame.program.semantics.hasFunctionalInterfaces && objects.some(({ shape }) => shape === "dictionary"))
        callBack(site, first, argumentsOf(keysOf(frame, receivers), elements()));
      else mapped();
      return DATA;
    case "select":
      mapped();
      return listWith(frame, elements());
    case "same":
      return objects.some(({ shape }) => shape === "dictionary") ? receivers : listWith(frame, elements());
    case "values":
      return listWith(frame, site.name === "flat" ? flattened(frame, elements()) : elements());
    case "keys":
      return listWith(frame, keysOf(frame, receivers));
    case "entries":
      return pairsOf(frame, receivers);
    // An `AsyncLocalStorage` is a list of the stores that it has run with, and is taken to be read inside a run.
    case "within":
      for (const object of objects) frame.add(object.rest, first);
      return callBack(site, second, argumentsOf(...args.positional.slice(2)));
    case "stored": {
      const stores = unionOf(objects, (object) => frame.read(object.rest));
      return stores.length > 0 ? stores : UNDEFINED;
    }
    case "with":
      return listWith(frame, union(elements(), flattened(frame, allOf(args))));
    case "map":
      return listWith(frame, mapped());
    case "flat-map":
      return listWith(frame, flattened(frame, mapped()));
    case "reduce": {
      const sum = frame.make("list", "sum").rest;
      frame.add(sum, args.positional[1] ?? elements());
      frame.add(sum, callBack(site, first, argumentsOf(frame.read(sum), elements(), DATA)));
      return sum.values;
    }
    case "then": {
      const recovered = callBack(site, second, argumentsOf(UNKNOWN), CHAINED);
      const result = callBack(site, first, argumentsOf(receivers), CHAINED);
      return union(result.length > 0 || first.some(isClosure) ? result : receivers, recovered);
    }
    case "whenever": {
      const result = callBack(site, first, argumentsOf(UNKNOWN), CHAINED);
      return site.name === "catch" ? union(receivers, result) : receivers;
    }
  }
}

function haveKeys(frame: Frame, objects: readonly Obj[], keys: Values): boolean {
  const has = (object: Obj, key: string): boolean => isSurelySet(frame.read(object.field(key)));
  return keys.every((key) => key.kind === "literal" && objects.every((object) => has(object, String(key.value))));
}

function flattened(frame: Frame, values: Values): Values {
  return unionOf(values, (value) =>
    value.kind === "object" && value.shape === "list" ? elementsOf(frame, value.only) : value.only,
  );
}
