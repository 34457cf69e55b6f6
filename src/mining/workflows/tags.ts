// A tag is pushed in many ways: with the branch, by its name, or with all the others. No one of them may be usual, and a
// procedure without any would leave the tag behind.

import { templateOf, textOf } from "../templates/template.ts";
import { type Action, passed } from "../timeline.ts";
import type { Slot } from "./order.ts";

const CARRIES_TAG = /--(?:follow-)?tags\b|refs\/tags\/| "?\S*(?:\d\.\d|<version>|<tag>)/;
/** In actions. */
const LOOK_AHEAD = 12;

function keyOf(slot: Slot): string | undefined {
  return slot.values().next().value?.key;
}

function pushOf({ line, index }: Action): Action | undefined {
  return line
    .slice(index + 1, index + 1 + LOOK_AHEAD)
    .find((action) => action.key === "git push" && passed(action) && CARRIES_TAG.test(action.step.text));
}

export function withTagPushed(slots: Slot[]): Slot[] {
  const tagAt = slots.findIndex((slot) => keyOf(slot) === "git tag");
  const tags = slots[tagAt];
  if (!tags) return slots;
  // Creating a release makes its tag, as the runs without one show.
  if (slots.some((slot) => / release create$/.test(keyOf(slot) ?? "") && slot.size > 2 * tags.size))
    return slots.filter((slot) => slot !== tags);
  const [first, ...further] = slots.slice(tagAt).filter((slot) => keyOf(slot) === "git push");
  const carries = (slot: Slot): boolean => CARRIES_TAG.test(textOf(templateOf([...slot.values()].filter(passed))));
  if (first && carries(first)) return slots.filter((slot) => !further.includes(slot) || !carries(slot));

  const pushes: Slot = new Map();
  for (const [run, tag] of tags) {
    const push = pushOf(tag);
    if (push) pushes.set(run, push);
  }
  if (pushes.size < 2) return slots;
  return slots
    .filter((slot) => !further.includes(slot))
    .flatMap((slot) => (slot === (first ?? tags) ? [slot, pushes] : [slot]));
}

export function pushesTag(key: string, text: string): boolean {
  return key === "git push" && CARRIES_TAG.test(text);
}
