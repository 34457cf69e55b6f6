// Signs of harm in words: a request, a description or a step that is a sentence.
import { type Harm, LIVE_SYSTEM } from "../../tools/harms.ts";
import { OUTSIDE_THINGS } from "../../tools/vocabulary.ts";
import { harmOfVerb, meaningOf } from "../meaning.ts";

/** In a sentence most verbs are about code: "drop the import", "reset the form". These never are. */
const ALWAYS_OUTWARD = /^(?:(?:re)?deploy|publish|refund|provision|rollout)$/;
const OPENS_A_CLAUSE = /[.,:;!?"“”()]|\b(?:and|then|to|please|you|now|also|let's|lets)\b/;
const OUTWARD_OBJECTS = /^(?:billing|payroll|payouts?|invoices|refunds|newsletter|migrations)$/;
/** "The production build" is a profile, and "staging the files" is git's. */
const STAGE =
  /\b(?:(?:in|on|to|from|against) (?:the )?(?:prod|production|staging)\b(?! (?:build|bundle|mode|code|config|area))|(?:prod|production|staging|live) (?:db|database|data|servers?|cluster|site|env\w*|bucket|account|system))\b/;

function harmOfClause(words: string[]): Harm | undefined {
  const [verb = "", ...rest] = words;
  const object = rest.filter((word) => !/^(?:the|an?|all|our|my|out|up)$/.test(word)).slice(0, 3);
  if (ALWAYS_OUTWARD.test(verb)) return harmOfVerb(verb);
  const last = object.at(-1) ?? "";
  if (
    /^(?:run|do|send|process|apply|cut)$/.test(verb) &&
    (OUTWARD_OBJECTS.test(last) || /^(?:release|deploy)$/.test(last))
  )
    return harmOfVerb(last) ?? harmOfVerb("send");
  const isOutward = verb === "send" || object.slice(-2).some((word) => OUTSIDE_THINGS.has(word));
  const meaning = harmOfVerb(verb) && isOutward ? meaningOf([verb]) : undefined;
  return meaning?.does === "harm" ? meaning.harm : undefined;
}

/** What a sentence asks for that reaches beyond the working tree. Most sentences cannot be judged, and give nothing. */
export function harmOfSentence(text: string): Harm | undefined {
  const plain = text.toLowerCase();
  const clauses = plain.split(OPENS_A_CLAUSE).map((clause) => clause.match(/[a-z\d']+/g) ?? []);
  return clauses.map(harmOfClause).find(Boolean) ?? (STAGE.test(plain) ? LIVE_SYSTEM : undefined);
}
