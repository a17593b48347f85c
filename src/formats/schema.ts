import { type OutputUnit, Validator } from "@cfworker/json-schema";

/** What is wrong with a value by a JSON Schema, beginning with the keys that lead there. */
export function flawIn(value: unknown, schema: object): string | undefined {
  // The validator marks the schema that it is given.
  const { errors } = new Validator(structuredClone(schema), "7").validate(value);
  const keysOf = ({ instanceLocation }: OutputUnit): string[] => instanceLocation.split("/").slice(1);
  // Of the alternatives that were tried, the one that got furthest is likely the one that was meant.
  const deepest = errors.toSorted((a, b) => keysOf(a).length - keysOf(b).length).at(-1);
  if (!deepest) return undefined;
  // The validator takes a known key with a wrong value for an unknown key too.
  const flaw = errors.findLast(
    ({ instanceLocation, keyword }) => instanceLocation === deepest.instanceLocation && keyword !== "false",
  );
  const keys = keysOf(deepest).map((key) => decodeURI(key).replaceAll("~1", "/").replaceAll("~0", "~"));
  const place = keys.length > 0 ? `"${keys.join(".")}"` : "the top level";
  return flaw ? `${place} is wrong: ${flaw.error.replace(/^Instance/, "it")}` : `${place} is not known.`;
}
