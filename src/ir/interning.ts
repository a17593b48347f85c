/** A long-lived process may forget them, since equal names are one string only for speed. */
const MAX_NAMES = 200_000;

const names = new Map<string, string>();

/** The one copy of the name. V8 tells such strings apart by their address, and others by their characters. */
export function interned(name: string): string {
  const known = names.get(name);
  if (known !== undefined) return known;
  if (names.size > MAX_NAMES) names.clear();
  // The key of a property is V8's own copy.
  const [copy = name] = Object.keys({ __proto__: null, [name]: true });
  names.set(copy, copy);
  return copy;
}
