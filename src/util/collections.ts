export function append<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}

/** The cached value for `key`, computed on first use. */
export function memo<Key, Value>(cache: Map<Key, Value>, key: Key, compute: (key: Key) => Value): Value {
  const known = cache.get(key);
  if (known !== undefined || cache.has(key)) return known as Value;
  const value = compute(key);
  cache.set(key, value);
  return value;
}

/** As `memo`, with an answer for a question that comes up again while it is being answered. */
export function settle<Key, Answer>(known: Map<Key, Answer>, key: Key, meanwhile: Answer, find: () => Answer): Answer {
  if (!known.has(key)) known.set(key, meanwhile).set(key, find());
  return known.get(key) as Answer;
}

/** The starts and all that `next` leads to from them, nearest first. */
export function closure<Item>(starts: Iterable<Item>, next: (item: Item) => Iterable<Item>): Set<Item> {
  const found = new Set(starts);
  for (const item of found) for (const other of next(item)) found.add(other);
  return found;
}

/** How many of the sorted numbers are less than the limit. */
export function countBelow(sorted: readonly number[], limit: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] as number) < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}
