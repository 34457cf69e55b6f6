// Of the ways in which one wish was put, the one that can stand as a rule.
import { uniqBy } from "es-toolkit/array";
import { bestBy, countSessions, groupBy, sumBy, unique } from "../../vault-schema/tally.ts";
import { type Clause, contentOf } from "./clauses.ts";
import { BINDS, NO_ORDER, POINTS } from "./everyday.ts";
import type { SpokenWord } from "./spoken-words.ts";

/** What a word costs a wording if no other has it, and what the usual spelling adds, which keeps typing errors out. */
const [STRAY_WORD, SPELLING] = [0.15, 0.05];
/** A rule is kept in every task, so it should not bring along another order that was often given with it. */
const SECOND_ORDER = 0.4;
const MOST_STRAYS = 2;
/** A sentence this short may report something first, as the occasion of its order: "It is merged, so clean up". */
const LONGEST_ASIDE = 70;

export function stemsOf(text: string): string[] {
  return unique(contentOf(text).map(({ stem }) => stem));
}

/** The wording whose words the others share most, and that says least besides. */
export function clearestWording<Said extends Clause & { session: string }>(
  said: Said[],
  isQuotable: (text: string) => boolean,
): { best: Said; wording: string } | undefined {
  const words = said.flatMap(({ sentence, session }) => contentOf(sentence).map((word) => ({ ...word, session })));
  const sessions = new Map([...groupBy(words, ({ stem }) => stem)].map(([stem, uses]) => [stem, countSessions(uses)]));
  const spellings = groupBy(words, ({ text }) => text.toLowerCase());
  const others = (stem: string): number => (sessions.get(stem) ?? 1) - 1;
  const worth = ({ stem, text }: SpokenWord): number =>
    (others(stem) + SPELLING * (spellings.get(text.toLowerCase())?.length ?? 0)) / said.length - STRAY_WORD;
  const candidates = said.flatMap((best) => {
    const wordings = best.isForGood ? [best.sentence] : best.wordings;
    return best.isOrder && isQuotable(best.quote) ? wordings.map((wording) => ({ best, wording })) : [];
  });
  const standing = candidates.filter(({ best: { choice, isForGood }, wording }) => {
    // A number that is said again and again, as a version is, points at nothing of that day's.
    const lasting = wording.replace(/(?<!#)\b\d+\b/g, (number) =>
      others(number) + 1 >= said.length / 2 && others(number) > 1 ? "" : number,
    );
    if (choice || POINTS.test(lasting)) return choice;
    const strays = stemsOf(wording).filter((stem) => others(stem) === 0);
    // A name that nobody said again was that day's.
    const isShared =
      strays.length <= Math.min(MOST_STRAYS, stemsOf(wording).length / 2) && !strays.some((stem) => /[-/_]/.test(stem));
    return (
      isForGood ||
      BINDS.test(wording) ||
      (isShared && (!NO_ORDER.test(wording) || (wording.length < LONGEST_ASIDE && wording.includes(", "))))
    );
  });
  const isRule = said.some(({ insists, prefers }) => insists || prefers);
  return bestBy(
    standing.toReversed(),
    ({ best, wording }) =>
      sumBy(
        uniqBy(contentOf(wording), ({ stem }) => stem),
        worth,
      ) +
      (best.insists ? 2 * STRAY_WORD : 0) -
      (isRule ? SECOND_ORDER : 0) * wording.split(/,| and | then /).length,
  );
}
