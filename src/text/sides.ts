// Two versions of a thing, and the one that both came from.

export type Side = "ours" | "theirs";

export type Sides<T> = Record<Side | "base", T>;

export function mapSides<T, U>(sides: Sides<T>, map: (value: T) => U): Sides<U> {
  return { base: map(sides.base), ours: map(sides.ours), theirs: map(sides.theirs) };
}

/** The side whose version stands. Nothing if both changed it, each in its own way. */
export function changedSide<T>({ base, ours, theirs }: Sides<T>, isSame: (a: T, b: T) => boolean): Side | undefined {
  if (isSame(ours, theirs) || isSame(base, theirs)) return "ours";
  return isSame(base, ours) ? "theirs" : undefined;
}

export function keysOf<K>({ base, ours, theirs }: Sides<Map<K, unknown>>): Set<K> {
  return new Set([...theirs.keys(), ...ours.keys(), ...base.keys()]);
}

export function sidesAt<K, T>(maps: Sides<Map<K, T>>, key: K): Sides<T | undefined> {
  return mapSides(maps, (map) => map.get(key));
}
