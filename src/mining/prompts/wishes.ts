// What the person keeps asking for, in new words each time. It shows as a phrase that recurs across sessions.
import { ledgerSteps } from "../../../vault-schema/episode.ts";
import { NAMES_PROGRAMS } from "../../../vault-schema/finding.ts";
import { countSessions, share, unique } from "../../../vault-schema/tally.ts";
import { isWellKnown } from "../../steps/index.ts";
import { asSentence } from "../../text/clauses.ts";
import { titleFrom } from "../../text/title.ts";
import { withCode } from "../draft/inert.ts";
import { type Pattern, sightingOf } from "../pattern.ts";
import { newPattern, type Project, recencyOf } from "../project.ts";
import { uncapitalized } from "../workflows/phrases.ts";
import { isWishIn } from "./no-wishes.ts";
import { isMarked, LIMITS, MARKED, opensSessions, recurringWishes, stemsIn, type Wish } from "./phrases.ts";
import { findPlaybooks, playbookOf } from "./playbooks.ts";
import { MIN_SESSIONS, quoted, typedIn } from "./typed.ts";

/** That is done at the person's word each time. */
const SENDS_WORK = /\b(?:push|merge|deploy|publish|ship|land|pr|pull request)\b/i;
/** It asks for something to be done, and not for a way of doing things. */
const ONE_MORE_THING = /^(?:add|update|run)\b/i;
const USUALLY = 0.7;

function isProgram({ entries }: Project, name: string): boolean {
  const ran = entries.flatMap(ledgerSteps).filter(({ kind }) => kind === "shell");
  return isWellKnown(name) || ran.some(({ text }) => `${text} `.startsWith(`${name} `));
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
  const followsChange = share(said, ({ typed }) => typed.followsChange) >= USUALLY;
  if (isInsistedOn(said)) return followsChange && ONE_MORE_THING.test(wording) ? "last step" : "rule";
  if (SENDS_WORK.test(wording)) return "request";
  if (share(said, ({ isOnlyClause }) => isOnlyClause) <= 0.5 || !phrase.includes("\n")) return "rule";
  return followsChange ? "last step" : "request";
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
  const rule = asSentence(
    kind === "last step"
      ? `when a change is done, ${uncapitalized(sentence).replace(/ (?:as well|too)$/, "")}`
      : sentence,
  );
  const isMeantToLast = choice !== undefined || isInsistedOn(said);
  // A sentence that only shares its words is no evidence.
  const meant = said.filter((one) => one === best || one.isOrder || isMarked(one));
  const sightings = (countSessions(meant) >= MIN_SESSIONS ? meant : said).map(({ typed, session }) =>
    sightingOf(typed.entry, session),
  );
  return newPattern(project, "domain-pattern", signature, {
    title: choice ? `Use ${choice[0]}, not ${choice[1]}` : titleFrom(sentence),
    signature: choice?.every((name) => isProgram(project, name)) ? [...signature, NAMES_PROGRAMS] : signature,
    trigger: choice
      ? [`whenever you would reach for ${choice[1]}`]
      : [kind === "rule" ? "in every task, as a standing rule" : "before finishing a change"],
    statement: rule,
    line: { section: "rules", words: withCode(rule) },
    remarks: quoted([best, ...meant.toReversed()].map(({ quote }) => quote)),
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
  const wishes = recurringWishes(rest, edited).filter(isWishIn(project, inSteps));
  return [...patterns, ...wishes.map((wish) => wishOf(project, wish))];
}
