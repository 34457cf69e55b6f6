// Phrases that recur, and are no wish.
import { isSubset } from "es-toolkit/array";
import type { LedgerStep } from "../../../vault-schema/episode.ts";
import { commonest, countSessions, groupBy, share } from "../../../vault-schema/tally.ts";
import { contentOf } from "../../text/clauses.ts";
import { stemsOf } from "../../text/clearest-wording.ts";
import { plainText } from "../../text/series.ts";
import type { SpokenWord } from "../../text/spoken-words.ts";
import type { Pattern } from "../pattern.ts";
import { isShortLived, type Project } from "../project.ts";
import { hasEdit } from "../timeline.ts";
import { isRequest } from "../workflows/phrases.ts";
import { isMarked, opensSessions, stemsIn, type Wish } from "./phrases.ts";
import { MIN_SESSIONS } from "./typed.ts";

function onlyHandsOver(steps: LedgerStep[]): boolean {
  return !hasEdit(steps) && steps.some(({ text }) => /^git (?:commit|push)\b/.test(text));
}

/** `inSteps` are the workflows and lines that the project has anyway. */
export function isWishIn(project: Project, inSteps: Pattern[]): (wish: Wish) => boolean {
  // A request that starts a workflow, or names a command of the handbook, needs no draft of its own.
  const triggers = inSteps.map(({ line, title, trigger, steps }) =>
    stemsOf(line ? steps.map(({ key }) => key).join(" ") : plainText([title, " ", ...trigger])),
  );
  const isTrigger = ({ best, wording, phrase }: Wish): boolean => {
    const [words, recurring] = [contentOf(wording), stemsIn(phrase)];
    const telling = words.filter(({ kind }) => kind === "telling");
    const said = (telling.length > 0 ? telling : words).map(({ stem }) => stem);
    const starts = (stems: string[]): boolean =>
      isSubset(stems, said) || (recurring.length > 1 && isSubset(stems, recurring));
    return !best.insists && !best.choice && triggers.some(starts);
  };
  // One word is as quickly typed as the name of a skill.
  const isOneWord = ({ said, wording }: Wish): boolean => opensSessions(said) && stemsOf(wording).length < 2;
  // Tasks that begin alike, each with a subject of its own, are no request to call by name.
  const isOneTask = ({ said, wording }: Wish): boolean =>
    opensSessions(said) &&
    contentOf(wording).some(
      ({ kind, stem }) =>
        kind === "telling" && said.filter(({ sentence }) => stemsOf(sentence).includes(stem)).length < 2,
    );
  const isTopic = ({ said }: Wish): boolean =>
    !said.some(({ insists, choice, isForGood }) => insists || choice || isForGood) &&
    isShortLived(
      project,
      said.map(({ typed }) => typed.entry),
    );
  // What is ordered as often as it is forbidden depends on the day.
  const isContested = ({ said, best }: Wish): boolean =>
    best.forbids && countSessions(said.filter((one) => one.isOrder && !isMarked(one))) >= countSessions(said) / 2;
  // "Commit and push", in whatever language, hands over that day's work.
  const isHandOver = ({ said }: Wish): boolean =>
    share(said, (one) => !isMarked(one) && one.isAlone && one.words.length <= 3 && onlyHandsOver(one.typed.steps)) >
    0.5;
  // A few orders that begin alike, each with an object of its own, meet by chance.
  const isAnyTask = ({ phrase, said }: Wish): boolean => {
    const telling = said.map(({ sentence }) => contentOf(sentence).filter(({ kind }) => kind === "telling"));
    const uses = groupBy(telling.flat(), ({ stem }) => stem);
    const hasOwnObject = (words: SpokenWord[]): boolean =>
      words.filter(({ stem }) => uses.get(stem)?.length === 1).length > 1;
    return (
      phrase.includes("\n") &&
      countSessions(said) === MIN_SESSIONS &&
      !said.some(isMarked) &&
      share(telling, hasOwnObject) > 0.5
    );
  };
  // "Yes" and "not that one", in whatever language, are always said alike, and lead to other work each time.
  const isReply = ({ said, wording }: Wish): boolean =>
    !isRequest(wording) &&
    share(
      said,
      ({ typed, sentence, insists, prefers }) =>
        sentence === wording && typed.words.length <= 3 && !insists && !prefers,
    ) > 0.5 &&
    commonest(said, ({ typed }) => typed.steps[0]?.text ?? "").length < 0.7 * said.length;
  const faults = [isReply, isAnyTask, isHandOver, isTrigger, isOneWord, isOneTask, isTopic, isContested];
  return (wish) => !faults.some((holds) => holds(wish));
}
