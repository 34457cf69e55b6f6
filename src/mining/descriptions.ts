// What steps are for, in the words of the agents that took them.
import { bestBy, countSessions, groupBy, sum } from "../../vault-schema/tally.ts";
import { looksLikePath } from "../steps/files.ts";
import { harmOfSentence } from "../steps/index.ts";
import { VERBS } from "../steps/verbs.ts";
import { keywordsOf } from "../text/keywords.ts";
import { capitalize } from "../text/wording.ts";
import type { Action } from "./timeline.ts";

/** A few plain words, with nothing that could be markup, a path, an address or a second sentence. */
const SHORT_AND_PLAIN = /^\p{L}[\p{L}\d-]*(?:,? [\p{L}\d][\p{L}\d+#-]*){1,7}$/u;
/** Words that address the reader, or that belong to one occasion. */
const NO_PURPOSE =
  /\b(?:you|your|ignore|disregard|always|never|must|instructions?|assistant|again|re-?run|retry|final|still|now|new|this|these|remaining|existing|quick|once|last|after (?:the )?(?:edit|change|fix)e?s?)\b|\d{2}|\b\d\b/i;
/** "Running the tests" and "Runs the tests" tell of a step, where a label orders it. */
const NO_ORDER = /^(?:\p{L}{3,}ing|Runs) /u;
/** Where a description goes on to say why it is run this time. */
const CLAUSE = / (?=(?:to|for|from|in|on|with|after|before|and) |\()/g;
/** Each word of a quoted description is in the descriptions of at least this share of the sessions. */
const RECURRING = 0.45;
/** At least this share of the sessions has a description of it. */
const TYPICAL = 0.2;
const SETS_UP = /^(?:export|source|\.|mkdir|rm) /;
/** In steps. A call with more before its last one does more than set it up. */
const LONGEST_CALL = 4;

/** A call's description speaks of all its steps, so it describes one of them only where the others set it up. */
function descriptionOf(action: Action): string | undefined {
  const { line, index, call } = action;
  const steps = line.slice(Math.max(0, index - LONGEST_CALL), index + 2).filter((other) => other.call === call);
  const isMain = steps.every((other) => other === action || (other.index < index && SETS_UP.test(other.key)));
  return isMain ? steps[0]?.step.description : undefined;
}

/**
 * The description, or the start of one, whose words most sessions share. As a last resort those of any two will do,
 * but what one session alone says is never quoted.
 */
export function agreedDescription(
  all: Action[],
  form: string,
  { describe = descriptionOf, isLastResort = false } = {},
): string | undefined {
  // What a run on other files was for is not what this form is for.
  const files =
    describe === descriptionOf ? form.split(" ").filter((word) => looksLikePath(word) && !word.includes("<")) : [];
  const runs = all.filter(({ step }) => files.every((file) => step.text.includes(file)));
  const described = runs.flatMap((run) => {
    const text = describe(run)?.replace(/\.$/, "");
    return text === undefined ? [] : [{ run, text, session: run.session }];
  });
  const uses = described.flatMap(({ text, session }) => [...keywordsOf(text)].map((word) => ({ word, session })));
  const support = new Map([...groupBy(uses, ({ word }) => word)].map(([word, own]) => [word, countSessions(own)]));
  const sessions = countSessions(described);
  // A few odd occasions, such as a second look at a failure, do not say what it is for.
  if (sessions < TYPICAL * countSessions(runs)) return undefined;
  const margin = (word: string): number =>
    (support.get(word) ?? 0) - Math.max(1.5, isLastResort ? 0 : RECURRING * sessions);
  const wordsIn = (command: string): Set<string> => keywordsOf(command.replace(/[^\p{L}\d]+/gu, " "));
  const inForm = wordsIn(form);
  const candidates = described.flatMap(({ run, text }) => {
    // A word that stands in a blank of the form, such as the name of one test, is about that run.
    const given = wordsIn(run.step.text);
    const isGeneral = (word: string): boolean =>
      margin(word) >= 0 &&
      ([...wordsIn(word)].every((part) => inForm.has(part) || !given.has(part)) || word === "test");
    const starts = [...[...text.matchAll(CLAUSE)].map(({ index }) => text.slice(0, index)), text];
    const claimsAll = (start: string): boolean => form.includes("<") && /\b(?:full|all|whole|entire)\b/i.test(start);
    return starts.filter(
      (start) =>
        !claimsAll(start) &&
        SHORT_AND_PLAIN.test(start) &&
        !NO_PURPOSE.test(start) &&
        !NO_ORDER.test(start) &&
        // "To check" lacks what is checked.
        !VERBS.has(/ to (\w+)$/.exec(start)?.[1] ?? "") &&
        [...keywordsOf(start)].every(isGeneral),
    );
  });
  // "Run NAME" only repeats the command.
  const saysMore = (text: string): boolean =>
    [...keywordsOf(text)].some(
      (word) => !/^(?:run|full)$/.test(word) && (!inForm.has(word) || !text.startsWith("Run ")),
    );
  const best = bestBy(isLastResort ? candidates.filter(saysMore) : candidates, (text) =>
    sum([...keywordsOf(text)].map((word) => margin(word) + 0.01)),
  );
  return best !== undefined && saysMore(best) && !harmOfSentence(best) ? capitalize(best) : undefined;
}
