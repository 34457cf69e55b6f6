// What the person keeps asking for, in new words each time. It shows as a phrase that recurs across sessions.
import { isSubset } from "es-toolkit/array";
import { type LedgerStep, ledgerSteps } from "../../../vault-schema/episode.ts";
import { NAMES_PROGRAMS } from "../../../vault-schema/finding.ts";
import { countSessions, groupBy, share, unique } from "../../../vault-schema/tally.ts";
import { isWellKnown } from "../../steps/index.ts";
import { asSentence, contentOf } from "../../text/clauses.ts";
import { stemsOf } from "../../text/clearest-wording.ts";
import { plainText } from "../../text/series.ts";
import type { SpokenWord } from "../../text/spoken-words.ts";
import { titleFrom } from "../../text/title.ts";
import { withCode } from "../draft/inert.ts";
import { type Pattern, sightingOf } from "../pattern.ts";
import { isShortLived, newPattern, type Project, recencyOf } from "../project.ts";
import { isEdit } from "../timeline.ts";
import { uncapitalized } from "../workflows/phrases.ts";
import { isMarked, LIMITS, MARKED, opensSessions, recurringWishes, stemsIn, type Wish } from "./phrases.ts";
import { findPlaybooks, playbookOf } from "./playbooks.ts";
import { MIN_SESSIONS, quoted, typedIn } from "./typed.ts";

/** That is done at the person's word each time. */
const SENDS_WORK = /\b(?:push|merge|deploy|publish|ship|land|pr|pull request)\b/i;
const USUALLY = 0.7;

function isProgram({ entries }: Project, name: string): boolean {
  const ran = entries.flatMap(ledgerSteps).filter(({ kind }) => kind === "shell");
  return isWellKnown(name) || ran.some(({ text }) => `${text} `.startsWith(`${name} `));
}

function onlyHandsOver(steps: LedgerStep[]): boolean {
  return !steps.some((step) => isEdit({ step })) && steps.some(({ text }) => /^git (?:commit|push)\b/.test(text));
}

function isInsistedOn(said: Wish["said"]): boolean {
  return said.some(({ isForGood }) => isForGood) || share(said, isMarked) >= MARKED;
}

/**
 * A rule says how other work is to be done. An order that is given by itself is a last step if it follows a change,
 * and otherwise a request.
 */
function kindOf({ phrase, said, wording }: Wish): "rule" | "last step" | "request" {
  // What a session begins with, or what is meant for one answer, is no rule for all the others.
  if (opensSessions(said) || (LIMITS.test(wording) && !said.some(isMarked))) return "request";
  if (isInsistedOn(said)) return "rule";
  if (SENDS_WORK.test(wording)) return "request";
  if (share(said, ({ isOnlyClause }) => isOnlyClause) <= 0.5 || !phrase.includes("\n")) return "rule";
  return share(said, ({ typed }) => typed.followsChange) >= USUALLY ? "last step" : "request";
}

function wishOf(project: Project, wish: Wish): Pattern {
  const { phrase, said, best, wording: sentence, isReversed } = wish;
  const { choice } = best;
  const signature = phrase.split("\n");
  const kind = kindOf(wish);
  if (kind === "request") {
    const request = { text: sentence, fixed: [], values: {}, said: said.map(({ typed }) => typed) };
    return playbookOf(project, [request], stemsIn(phrase));
  }
  const rule = asSentence(kind === "last step" ? `when a change is done, ${uncapitalized(sentence)}` : sentence);
  const isMeantToLast = choice !== undefined || isInsistedOn(said);
  const sightings = said.map(({ typed, session }) => sightingOf(typed.entry, session));
  return newPattern(project, "domain-pattern", signature, {
    title: choice ? `Use ${choice[0]}, not ${choice[1]}` : titleFrom(sentence),
    signature: choice?.every((name) => isProgram(project, name)) ? [...signature, NAMES_PROGRAMS] : signature,
    trigger: choice
      ? [`whenever you would reach for ${choice[1]}`]
      : [kind === "rule" ? "in every task, as a standing rule" : "before finishing a change"],
    statement: rule,
    line: { section: "rules", words: withCode(rule) },
    remarks: quoted([best, ...said.toReversed()].map(({ quote }) => quote)),
    sightings,
    doubts: [
      ...(isReversed ? ["the opposite was said too"] : []),
      ...(isMeantToLast ? [] : ["it may have been meant for those tasks only"]),
    ],
    merits: {
      consistency: isMeantToLast ? 1 : 0.5,
      success: 1,
      recency: recencyOf(project, sightings),
      specificity: isMeantToLast ? 0.9 : 0.5,
    },
  });
}

export function findInPrompts(project: Project, inSteps: Pattern[]): Pattern[] {
  const all = typedIn(project);
  const { patterns, used } = findPlaybooks(project, all);
  const steps = project.entries.flatMap(ledgerSteps);
  const edited = unique(steps.flatMap(({ kind, text }) => (kind === "edit" || kind === "write" ? text : [])));
  const rest = all.filter((typed) => !used.has(typed));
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
  const faults = [isAnyTask, isHandOver, isTrigger, isOneWord, isOneTask, isTopic, isContested];
  const wishes = recurringWishes(rest, edited).filter((wish) => !faults.some((holds) => holds(wish)));
  return [...patterns, ...wishes.map((wish) => wishOf(project, wish))];
}
