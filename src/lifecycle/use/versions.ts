// A skill through time. Each use is judged by the text that was there to be loaded.
import type { Skill } from "../../../vault-schema/contents.ts";
import { isAfter } from "../../../vault-schema/time.ts";
import type { Outline } from "../../procedure/index.ts";

/** A SKILL.md as one commit left it. */
export interface Version extends Pick<Skill, "trust" | "tier"> {
  at: string;
  byPerson: boolean;
  outline: Outline;
}

/** The versions, oldest first, that changed `what`. The first version changed nothing. */
export function changesOf(versions: Version[], what: (version: Version) => unknown): Version[] {
  const values = versions.map((version) => JSON.stringify(what(version)));
  return versions.filter((_, index) => index > 0 && values[index] !== values[index - 1]);
}

export type Edition = Pick<Version, "at" | "outline">;

/** The texts that were in force at some time of a month, such as `2026-12`. The first also stands for all before it. */
export function editionsIn(versions: Version[], month: string): Edition[] {
  const all = [...versions.slice(0, 1), ...changesOf(versions, ({ outline }) => outline)];
  const first = Math.max(
    0,
    all.findLastIndex(({ at }) => at < month),
  );
  return all
    .filter(({ at }, index) => index === first || at.startsWith(month))
    .map(({ at, outline }) => ({ at, outline }));
}

export function outlineAt(editions: Edition[], time: string): Outline | undefined {
  return (editions.findLast(({ at }) => !isAfter(at, time)) ?? editions[0])?.outline;
}
