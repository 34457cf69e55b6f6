// Finds the versions of one draft or skill on both sides, wherever each has moved it and whatever it calls it.
import type { Lesson } from "../../../vault-schema/contents.ts";
import { matchFindings } from "../../curator/matching.ts";
import { keysOf, type Sides, sidesAt } from "../../text/sides.ts";
import type { ReadItem } from "./item.ts";

type ByKey = Map<string, ReadItem>;

/** An undone promotion leaves an archived skill with its draft's id. The live one goes by the id. */
function byKey(items: ReadItem[]): ByKey {
  const keyed: ByKey = new Map();
  for (const item of items.toSorted((a, b) => Number(!!a.lesson.archived) - Number(!!b.lesson.archived))) {
    keyed.set(keyed.has(item.lesson.id) ? item.path : item.lesson.id, item);
  }
  return keyed;
}

function rekey(items: ByKey, from: string, to: string): void {
  items.set(to, items.get(from) as ReadItem);
  items.delete(from);
}

/** An id that is not written down changes with the name or the project. */
function followPaths(side: ByKey, base: ByKey): void {
  const gone = new Map([...base].filter(([key]) => !side.has(key)).map(([key, { path }]) => [path, key]));
  for (const [key, { path }] of [...side]) {
    const old = gone.get(path);
    if (old !== undefined && !base.has(key)) rekey(side, key, old);
  }
}

/** The items of `side` that none of `others` has. A revision's pattern is no workflow's. */
function onlyIn(side: ByKey, others: ByKey[]): (Lesson & { key: string; signature: string[] })[] {
  return [...side].flatMap(([key, { lesson }]) => {
    const isKnown = key !== lesson.id || others.some((other) => other.has(key));
    return isKnown || (lesson.kind === "draft" && lesson.revises) ? [] : { ...lesson, key, signature: lesson.pattern };
  });
}

/** Machines that mined the same work from different sessions may see its pattern, and so its id, a little apart. */
function followPatterns(side: ByKey, known: ByKey, base: ByKey): void {
  const matches = matchFindings(onlyIn(side, [known, base]), onlyIn(known, known === base ? [side] : [side, base]));
  for (const [own, other] of matches) rekey(side, own.key, other.key);
}

export function pairItems(items: Sides<ReadItem[]>): Sides<ReadItem | undefined>[] {
  const keyed = { base: byKey(items.base), ours: byKey(items.ours), theirs: byKey(items.theirs) };
  for (const side of [keyed.ours, keyed.theirs]) {
    followPaths(side, keyed.base);
    // An earlier merge may have kept it under the other machine's id.
    followPatterns(side, keyed.base, keyed.base);
  }
  followPatterns(keyed.ours, keyed.theirs, keyed.base);
  return [...keysOf(keyed)].map((key) => sidesAt(keyed, key));
}
