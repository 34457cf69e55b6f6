// Within a procedure one name means one value: blanks that held the same value share a name, and others never do.
import { share, unique } from "../../../vault-schema/tally.ts";
import type { Action } from "../timeline.ts";
import { blanksOf, type Template } from "./template.ts";
import type { Blank } from "./values.ts";

const VAGUE = /^(?:name|number|head|id|path|file|text|target|tag|commit|revision)$/;
const ORDINALS = ["second", "third", "fourth"];
const SECOND_NAMES = new Map([
  ["message", "details"],
  ["version", "next-version"],
]);
const VALUES_SHOWN = 5;

/** Gives the run that an action was part of. */
type RunOf = (action: Action) => unknown;

/** An id may be written in full or abbreviated. */
function isSame(a: string, b: string): boolean {
  return (
    a === b || (Math.min(a.length, b.length) >= 7 && /^[a-z\d]+$/.test(a + b) && (a.startsWith(b) || b.startsWith(a)))
  );
}

/** How often the two held one value in one run; nothing if no run had both. */
function agreement(a: Blank, b: Blank, runOf: RunOf): number | undefined {
  const byRun = new Map([...a.values].map(([action, value]) => [runOf(action), value]));
  const both = [...b.values].filter(([action]) => byRun.has(runOf(action)));
  return both.length === 0
    ? undefined
    : share(both, ([action, value]) => isSame(byRun.get(runOf(action)) ?? "", value));
}

/** Renames the blanks in place, and returns the values seen for each name, newest first. */
export function linkBlanks(templates: Template[], runOf: RunOf): Record<string, string[]> {
  const groups: Blank[][] = [];
  for (const template of templates) {
    const own = blanksOf(template);
    for (const blank of own) {
      const joins = (other: Blank): boolean => {
        if (blank.prose || other.prose || (blank.isTarget && other.isTarget))
          return blank.name === other.name && !own.includes(other);
        return (agreement(other, blank, runOf) ?? Number(other.name === blank.name)) >= 0.5;
      };
      const group = groups.find((members) => members.some(joins));
      if (group) group.push(blank);
      else groups.push([blank]);
    }
  }
  const seen = new Map<string, string[]>();
  for (const group of groups) {
    const wanted = (group.find(({ name }) => !VAGUE.test(name)) ?? group[0])?.name ?? "value";
    let name = wanted;
    for (let number = 2; seen.has(name); number++)
      name = (number === 2 && SECOND_NAMES.get(wanted)) || `${ORDINALS[number - 2] ?? `no${number}`}-${wanted}`;
    for (const blank of group) blank.name = name;
    const values = group.flatMap((blank) => (blank.prose ? [] : [...blank.values.values()].reverse()));
    seen.set(name, unique(values).slice(0, VALUES_SHOWN));
  }
  return Object.fromEntries([...seen].filter(([, values]) => values.length > 0));
}
