// Grouping and counting. Ties fall to what came first, so results never depend on chance.
export { mean, sum, sumBy } from "es-toolkit/math";

/** In a Map, since an object would reorder keys that are numbers. `Map.groupBy` needs Node 21. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) addTo(groups, keyOf(item), item);
  return groups;
}

export function addTo<Key, Item>(groups: Map<Key, Item[]>, key: Key, item: Item): void {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}

export function unique<Item>(items: Iterable<Item>): Item[] {
  return [...new Set(items)];
}

export function bestBy<Item>(items: Iterable<Item>, scoreOf: (item: Item) => number): Item | undefined {
  let best: Item | undefined;
  let bestScore = Number.NEGATIVE_INFINITY;
  for (const item of items) {
    const score = scoreOf(item);
    if (score > bestScore) [best, bestScore] = [item, score];
  }
  return best;
}

/** The largest group of items that agree. */
export function commonest<Item, Key>(items: Item[], keyOf: (item: Item) => Key): Item[] {
  return bestBy(groupBy(items, keyOf).values(), (group) => group.length) ?? [];
}

export function share<Item>(items: Item[], holds: (item: Item) => boolean): number {
  return items.length === 0 ? 0 : items.filter(holds).length / items.length;
}

export function countSessions(items: { session: string }[]): number {
  return new Set(items.map((item) => item.session)).size;
}

/** The same on every machine, which `localeCompare` is not. */
export function compareText(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}
