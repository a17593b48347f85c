/** Reads what lists, dictionaries and records hold, by key or as a whole. */
import { ANY_KEY } from "./apis.js";
import { argumentsOf, fill } from "./arguments.js";
import { instancesOf } from "./classes.js";
import { lose } from "./escapes.js";
import type { Frame } from "./frame.js";
import type { Obj } from "./heap.js";
import { lineageOf, memberOf, membersIn, objectMember, ownField } from "./members.js";
import { exportNamesOf } from "./modules.js";
import {
  DATA,
  dataFrom,
  isClosure,
  isFromRequest,
  literal,
  NONE,
  REQUEST_DATA,
  textOf,
  UNDEFINED,
  UNKNOWN,
  type Value,
  type Values,
  wordsOf,
} from "./values.js";
import { ifSet, union, unionOf } from "./sets.js";

export const ANY_NAME = /^/;

/** The fields that are set, without those that front ends add. For a class it notes which names are `sought`. */
export function entriesOf(frame: Frame, object: Obj, sought?: readonly RegExp[]): [string, Values][] {
  if (object.type) for (const names of sought ?? [ANY_NAME]) object.type.sought.add(names);
  frame.read(object.growth);
  const entries: [string, Values][] = [];
  for (const name of object.top ? exportNamesOf(frame, object) : object.filledNames) {
    const values = name.startsWith("<") ? NONE : ifSet(ownField(frame, object, name));
    if (values.length > 0) entries.push([name, values]);
  }
  frame.solver.work += entries.length;
  return entries;
}

/** All that the values hold. */
export function elementsOf(frame: Frame, values: Values): Values {
  const elements = unionOf(values, (value) => {
    if (value.kind !== "object") return foreignElement(value);
    return value.shape === "instance" || value.shape === "class" ? UNKNOWN : contentsOf(frame, value);
  });
  return elements.length > 0 ? elements : DATA;
}

/** What a loop over the values takes, or a spread of them. */
export function itemsOf(frame: Frame, values: Values): Values {
  const { loopsOver } = frame.program.semantics;
  if (loopsOver === "values" || !values.some(isDictionary)) return elementsOf(frame, values);
  const [dictionaries, others] = [values.filter(isDictionary), values.filter((value) => !isDictionary(value))];
  const keys = keysOf(frame, dictionaries);
  return union(
    loopsOver === "keys" ? keys : pairOf(frame, keys, elementsOf(frame, dictionaries), "item"),
    others.length > 0 ? elementsOf(frame, others) : NONE,
  );
}

function isDictionary(value: Value): boolean {
  return value.kind === "object" && value.shape === "dictionary";
}

export function pairOf(frame: Frame, first: Values, second: Values, part = ""): Values {
  const pair = frame.make("list", `pair ${part}`);
  fill(frame, pair, argumentsOf(first, second));
  return pair.only;
}

export function contentsOf(frame: Frame, object: Obj): Values {
  const hidden = object.shape === "instance" || object.shape === "class" ? NONE : frame.read(object.parents);
  const known = unionOf(entriesOf(frame, object), ([, values]) => values);
  return union(union(known, frame.read(object.rest)), unionOf(hidden, foreignElement));
}

function foreignElement(value: Value): Values {
  if (value.kind === "api") return (value.input ? value.member(ANY_KEY) : value.member(ANY_KEY).result()).only;
  if (value.kind === "unknown") return value.truth === undefined ? value.only : DATA;
  if (value.kind === "literal" && value.value == null) return NONE;
  return value.kind === "typed" ? UNKNOWN : DATA;
}

/** Where a dictionary keeps the functions that are its keys. */
const OTHER_KEYS = "<keys>";

export function noteKeys(frame: Frame, dictionary: Obj, keys: Values): void {
  const functions = keys.filter(isClosure);
  if (functions.length > 0) frame.add(dictionary.field(OTHER_KEYS), functions);
}

export function keysOf(frame: Frame, values: Values): Values {
  const keys = unionOf(values, (value) => {
    if (value.kind !== "object" || value.shape === "list") return dataFrom(value.only);
    const isOpen = frame.read(value.rest).length + frame.read(value.parents).length > 0;
    const known = unionOf(entriesOf(frame, value), ([key]) => literal(key));
    if (!isOpen) return known;
    const others = value.shape === "dictionary" ? frame.read(value.field(OTHER_KEYS)) : NONE;
    return union(union(known, others), dataFrom(frame.read(value.parents)));
  });
  return keys.length > 0 ? keys : DATA;
}

/**
 * Many unrelated objects meet in a general helper such as `copy(from, to, key)`. Following an unknown key there would put
 * all that any of them holds into each.
 */
export function isJumble(values: Values): boolean {
  return (
    values.length > MAX_RELATED &&
    values.filter((value) => value.kind === "object" && value.shape === "record").length > MAX_RELATED
  );
}

const MAX_RELATED = 4;

/** `objects[keys]`. A key that is not known finds methods only if `findsMethods`, as for a call or for `this[name]`. */
export function readKey(frame: Frame, objects: Values, keys: Values, findsMethods = false): Values {
  const texts = [...new Set(keys.filter((key) => key.kind !== "literal" || key.value != null).map(textOf))];
  const [names, patterns] = [texts.filter((text) => !text.includes("*")), texts.filter((text) => text.includes("*"))];
  if (patterns.includes("*") && isJumble(objects)) {
    lose(frame, objects);
    return UNKNOWN;
  }
  const read = (object: Value): Values => {
    if (object.kind === "typed") return unionOf(instancesOf(frame, object), read);
    const open = patterns.length > 0 ? matchingMembers(frame, object, patterns, findsMethods) : NONE;
    return patterns.includes("*")
      ? open
      : union(
          open,
          unionOf(names, (name) => entryOf(frame, object, name)),
        );
  };
  const values = unionOf(objects, read);
  // A table in which a request finds nothing at all was filled out of sight.
  if (values === UNDEFINED && isFromRequest(keys)) return union(values, REQUEST_DATA);
  return values.length > 0 ? values : dataFrom(keys);
}

/** Whether nothing that is in sight sets these keys, and nothing out of sight has had the chance to. */
export function lacksKeys(frame: Frame, objects: Values, keys: Values): boolean {
  const words = wordsOf(keys);
  const lacks = (object: Value): boolean =>
    object.kind === "object" &&
    (object.shape === "dictionary" || object.shape === "record") &&
    !object.isLost &&
    [object.rest, object.parents, ...(words ?? []).map((word) => object.field(word))].every(
      (cell) => frame.read(cell).length === 0,
    );
  return !!words && objects.length > 0 && objects.every(lacks);
}

export function entryOf(frame: Frame, object: Value, key: string): Values {
  if (object.kind !== "object" || (object.shape !== "list" && object.shape !== "dictionary"))
    return memberOf(frame, object, key);
  if (object.shape === "list" && key.startsWith("-")) return contentsOf(frame, object);
  const field = frame.read(object.field(key));
  const set = ifSet(field);
  const stored = union(set, frame.read(object.rest));
  if (set === field && set.length > 0) return stored;
  const hidden = membersIn(frame, frame.read(object.parents), key);
  return union(union(stored, hidden), frame.program.semantics.hasUndefined ? UNDEFINED : NONE);
}

function matchingMembers(frame: Frame, object: Value, patterns: string[], findsMethods: boolean): Values {
  if (object.kind !== "object") return foreignElement(object);
  const absent = frame.program.semantics.hasUndefined ? UNDEFINED : NONE;
  const hasMethods = findsMethods && (object.shape === "instance" || object.shape === "class");
  if (!hasMethods && patterns.includes("*")) return union(contentsOf(frame, object), absent);

  const pieces = patterns.map((text) => text.replace(/[^\w*]/g, "\\$&").replaceAll("*", ".*"));
  const matcher = new RegExp(`^(?!__|set )(?:${pieces.join("|")})$`);
  const holders = hasMethods ? lineageOf(frame, object).filter((each) => each.kind === "object") : [object];
  const names = new Set(holders.flatMap((holder) => entriesOf(frame, holder).map(([name]) => name)));
  const found = unionOf(
    [...names].filter((name) => matcher.test(name)),
    (name) => (hasMethods ? objectMember(frame, object, name) : entryOf(frame, object, name)),
  );
  return union(union(found, frame.read(object.rest)), absent);
}
