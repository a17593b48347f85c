import { Validator } from "@cfworker/json-schema";

/** What is wrong with a value by a JSON Schema, beginning with the keys that lead there. */
export function flawIn(value: unknown, schema: object): string | undefined {
  // The validator marks the schema that it is given.
  const { errors } = new Validator(structuredClone(schema), "7").validate(value);
  const depthOf = ({ instanceLocation }: (typeof errors)[number]): number => instanceLocation.split("/").length;
  // Of the alternatives that were tried, the one that got furthest is likely the one that was meant.
  const deepest = errors.toSorted((a, b) => depthOf(a) - depthOf(b)).at(-1);
  if (!deepest) return undefined;
  const keys = deepest.instanceLocation
    .split("/")
    .slice(1)
    .map((key) => decodeURI(key).replaceAll("~1", "/").replaceAll("~0", "~"));
  const place = keys.length > 0 ? `"${keys.join(".")}"` : "its content";
  return deepest.keyword === "false" ? `${place} is not a known key.` : `${place} is wrong. ${deepest.error}`;
}
