// Where a note has gone that was renamed, promoted, archived or restored, so that its open page can follow it.
import type { Draft, Skill } from "../../vault-schema/contents.ts";
import { noteAddress } from "./addresses.ts";
import type { Site } from "./site.ts";

type Lesson = Draft | Skill;
type Lessons = Map<string, Lesson>;

function readsAlike(a: Lesson, b: Lesson): boolean {
  return a.title === b.title && a.description === b.description;
}

/** A name does not tell a draft from a skill, and a typed note's id follows its name. So it is sought among the newcomers. */
function successorOf(gone: Lesson, then: Lessons, now: Lessons): string | undefined {
  const newcomers = [...now].filter(([address]) => !then.has(address));
  const found =
    newcomers.find(([, { id }]) => id === gone.id) ??
    newcomers.find(([, { name }]) => name === gone.name) ??
    newcomers.find(([, lesson]) => readsAlike(lesson, gone)) ??
    // For a moment, a note that is being moved lies in both places.
    [...now].find(([, lesson]) => lesson.id === gone.id && lesson.kind !== gone.kind && readsAlike(lesson, gone));
  return found?.[0];
}

/** For an address from before the site was started: the one note of that name, or the entry with that id. */
function namesakeOf(address: string, site: Site): string | undefined {
  const name = /^(?:drafts|skills|archive)\/([^/]+?)(?:\/SKILL)?\.html$/.exec(address)?.[1];
  const ending = /^ledger\/.*(-\w{12}\.html)$/.exec(address)?.[1];
  const found = ending
    ? [...site.all().keys()].filter((other) => other.endsWith(ending))
    : site.lessons.filter((lesson) => lesson.name === name).map(({ path }) => noteAddress(path));
  return found.length === 1 ? found[0] : undefined;
}

export function followMoves(): { see: (site: Site) => void; find: (address: string) => string | undefined } {
  let site: Site | undefined;
  let now: Lessons = new Map();
  /** By address: the lessons of the last reading that had one there. */
  const lastWith = new Map<string, Lessons>();
  return {
    see(read) {
      site = read;
      now = new Map(read.lessons.map((lesson) => [noteAddress(lesson.path), lesson]));
      for (const address of now.keys()) lastWith.set(address, now);
    },
    find(address) {
      const then = lastWith.get(address);
      const gone = then?.get(address);
      return then && gone ? successorOf(gone, then, now) : site && namesakeOf(address, site);
    },
  };
}
