import { addTo, compareText } from "../../vault-schema/tally.ts";
import { overlap } from "./keywords.ts";

/** A bound on comparisons, for a ledger in which thousands of texts share their rarest word. */
const MAX_RIVALS = 30;

/** Groups items whose keywords overlap by `least` with those of a group's first. */
export function cluster<Item extends { keywords: Set<string> }>(items: Item[], least: number): Item[][] {
  const frequency = new Map<string, number>();
  for (const { keywords } of items) for (const word of keywords) frequency.set(word, (frequency.get(word) ?? 0) + 1);
  const groups: Item[][] = [];
  const byWord = new Map<string, Item[][]>();
  for (const item of items) {
    // Two sets that overlap this much must share one of their rarest few words.
    const rarest = [...item.keywords]
      .sort((a, b) => (frequency.get(a) ?? 0) - (frequency.get(b) ?? 0) || compareText(a, b))
      .slice(0, Math.floor(item.keywords.size * (1 - least) + 0.001) + 1);
    const rivals = rarest.flatMap((word) => byWord.get(word)?.slice(-MAX_RIVALS) ?? []);
    const group = rivals.find(([first]) => first && overlap(first.keywords, item.keywords) >= least);
    if (group) group.push(item);
    else {
      groups.push([item]);
      for (const word of rarest) addTo(byWord, word, groups.at(-1) ?? []);
    }
  }
  return groups;
}
