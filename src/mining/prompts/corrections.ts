// A correction that the person keeps having to make: "use pnpm, not npm".
import type { LedgerEntry, LedgerStep } from "../../../vault-schema/episode.ts";
import { NAMES_PROGRAMS } from "../../../vault-schema/finding.ts";
import type { Phrase } from "../../../vault-schema/markdown.ts";
import { bestBy, countSessions, groupBy, share, sum } from "../../../vault-schema/tally.ts";
import { isWellKnown } from "../../steps/index.ts";
import { VERBS } from "../../steps/verbs.ts";
import { keywordsOf, overlap, sentencesOf } from "../../text/keywords.ts";
import { capitalize } from "../../text/wording.ts";
import { withCode } from "../draft/inert.ts";
import { type Pattern, sightingOf } from "../pattern.ts";
import { newPattern, type Project, recencyOf } from "../project.ts";
import { cluster } from "./cluster.ts";
import { subjectTrigger } from "./subject-trigger.ts";
import { titleFrom } from "./title.ts";

interface Correction {
  entry: LedgerEntry;
  session: string;
  rule: string;
  keywords: Set<string>;
  /** What is wanted and what is not, however the sentence puts it. */
  choice?: [wanted: string, unwanted: string];
  prompt: string;
  /** It was said as "you forgot…". */
  wasForgotten: boolean;
}

const LONGEST_RULE = 160;
const MIN_SESSIONS = 3;
const LEAD_IN =
  /^(?:(?:no+|nope|wait|stop|again|and|but|also|please|ok|okay|hey|remember|reminder|note|as i said|i (?:already )?(?:told you|said)(?: to)?)\b[\s,.:!-]+(?=\S))+(?!\w+ing\b)/i;
const RULE =
  /^(?:(?:we|you) (?:should |must )?)?(?:always|never|don'?t|do not|stop \w+ing|avoid|only use|prefer)\b|^(?:we )?(?:use|run|put|write|call|keep)\b.*(?:\bnot\b|\binstead\b|\brather than\b)/i;
const NO_RULE =
  /^(?:you )?(?:don'?t|do not) (?:know|think|see|understand|worry|care|need|have|get|remember)|^never ?mind|\b(?:yet|for now|this time|right now|today)\b|\?$/i;
/** Spares most prompts the rest. */
const MAY_CORRECT =
  /\b(?:always|never|don'?t|not|stop|avoid|only use|prefer|instead|rather|over|forg[eo]t|missed|didn'?t)\b/i;
const NAME = "[`'\"]?([\\w.+-]*\\w)[`'\"]?";
const USE_THIS = new RegExp(
  `\\b(?:use|using|run|prefer) ${NAME}(?: [\\w-]+){0,3}?,? (?:and |but )?(?:not|never|instead of|rather than|over) ${NAME}`,
  "i",
);
const NOT_THAT = new RegExp(
  `\\b(?:don'?t|do not|never|stop) (?:use|using|run|running) ${NAME}.{0,30}?\\b(?:use|run) ${NAME}`,
  "i",
);

const THIS_NOT_THAT = new RegExp(`^(?:it'?s |it is )?${NAME}, not ${NAME}$`, "i");
const FORGOTTEN =
  /^you (?:forgot|missed|did(?:n'?t| not)(?= (?:update|add|run|bump|write|include)\b))(?: to)? (.+?)(?: again)?$/i;
/** How a rule is put, and the verbs that come and go between its wordings. */
const WORDING = /\b(?:always|never|don'?t|stop|avoid|us(?:e|ing)|add(?:ing)?|update|put|include|remove|remember)\b/gi;

/** "You forgot to update the changelog" is a rule too. */
function asRule(sentence: string): string {
  const [, forgotten] = FORGOTTEN.exec(sentence) ?? [];
  if (!forgotten) return sentence;
  return VERBS.has(forgotten.split(" ", 1)[0] ?? "") ? `always ${forgotten}` : `never forget ${forgotten}`;
}

function choiceIn(sentence: string): Correction["choice"] {
  const [, wanted, unwanted] = USE_THIS.exec(sentence) ?? THIS_NOT_THAT.exec(sentence) ?? [];
  const [, rejected, chosen] = NOT_THAT.exec(sentence) ?? [];
  const pair = [wanted ?? chosen, unwanted ?? rejected].map((name) => name?.toLowerCase() ?? "");
  return pair.every((name) => keywordsOf(name).size > 0) ? [pair[0] ?? "", pair[1] ?? ""] : undefined;
}

function correctionsIn(entry: LedgerEntry, session: string): Correction[] {
  return entry.turns.flatMap(({ prompt, command }) => {
    if (!MAY_CORRECT.test(prompt)) return [];
    // What follows a fence or a quotation mark at the start of a line was pasted.
    const typed = command ? "" : (prompt.split(/```|^>|<\w/m, 1)[0] ?? "");
    return sentencesOf(typed).flatMap((sentence): Correction[] => {
      if (sentence.length > LONGEST_RULE) return [];
      const said = sentence.replace(LEAD_IN, "").replace(/[.!]+$/, "");
      const rule = asRule(said);
      const choice = choiceIn(rule);
      if (NO_RULE.test(rule) || !(choice || rule.split(", ").some((clause) => RULE.test(clause)))) return [];
      const keywords = keywordsOf(rule.replace(WORDING, "").replace(/\bforget\b/, ""));
      const wasForgotten = rule !== said;
      return keywords.size >= (wasForgotten ? 1 : 2)
        ? [{ entry, session, rule, keywords, choice, prompt, wasForgotten }]
        : [];
    });
  });
}

function isBan({ rule }: Correction): boolean {
  return /(?:^|, )(?:\w+ ){0,2}(?:never|don'?t|do not|stop|avoid)\b(?! forget)/i.test(rule);
}

function triggerOf({ choice, rule, wasForgotten }: Correction): Phrase[] {
  if (choice) return [`whenever you would reach for ${choice[1]}`];
  return wasForgotten ? ["before calling a change finished"] : subjectTrigger(rule);
}

function isProgram({ entries }: Project, name: string): boolean {
  const starts = ({ kind, text }: LedgerStep): boolean => kind === "shell" && `${text} `.startsWith(`${name} `);
  return isWellKnown(name) || entries.some(({ turns }) => turns.some(({ steps }) => steps.some(starts)));
}

function patternOf(project: Project, group: Correction[], isReversed: boolean): Pattern[] {
  const sample = group.slice(-20);
  const likeness = (one: Correction): number =>
    sum(sample.map((other) => overlap(one.keywords, other.keywords))) / sample.length;
  // The shortest wording will do, unless it only says that something was forgotten.
  const vagueness = ({ rule }: Correction): number => rule.length / 1000 + (rule.startsWith("never forget") ? 0.1 : 0);
  const typical = bestBy(sample, (one) => likeness(one) - vagueness(one));
  // A sentence of a long prompt that is sent unchanged each time is a template, and the agent is told it anyway.
  const isTemplate =
    share(
      group,
      ({ prompt }) =>
        prompt.length > 2 * LONGEST_RULE || (prompt === typical?.prompt && sentencesOf(prompt).length > 2),
    ) > 0.7;
  if (!typical || isTemplate || countSessions(group) < MIN_SESSIONS) return [];

  const { choice, rule, keywords } = typical;
  const sightings = group.map(({ entry, session }) => sightingOf(entry, session));
  const signature = choice
    ? [`use ${choice[0]}`, `not ${choice[1]}`]
    : [...keywords].sort().map((word) => `rule ${word}`);
  return [
    newPattern(project, "domain-pattern", signature, {
      title: choice ? `Use ${choice[0]}, not ${choice[1]}` : titleFrom(rule),
      signature: choice?.every((name) => isProgram(project, name)) ? [...signature, NAMES_PROGRAMS] : signature,
      trigger: triggerOf(typical),
      statement: `${capitalize(rule)}.`,
      line: { section: "rules", words: withCode(`${capitalize(rule)}.`) },
      sightings,
      doubts: [
        ...(isReversed ? ["the opposite was said too"] : []),
        ...(choice || /\b(?:always|never)\b/i.test(rule) ? [] : ["it may have been meant for those tasks only"]),
      ],
      merits: {
        consistency: choice ? 1 : likeness(typical),
        success: 1,
        recency: recencyOf(project, sightings),
        specificity: 0.8,
      },
    }),
  ];
}

export function findCorrections(project: Project): Pattern[] {
  const all = project.entries.flatMap((entry) =>
    entry.subagent ? [] : correctionsIn(entry, project.sessionOf(entry)),
  );
  const choices = groupBy(
    all.filter(({ choice }) => choice),
    ({ choice }) => String(choice),
  );
  const rules = [
    ...groupBy(
      all.filter(({ choice }) => !choice),
      isBan,
    ).values(),
  ].flatMap((same) => cluster(same, 0.6));
  return [...choices.values(), ...rules].flatMap((group) =>
    patternOf(project, group, choices.has(String(group[0]?.choice?.toReversed()))),
  );
}
