// What a person typed, as terms to find and filters.
import { UserError } from "../../vault-schema/user-error.ts";
import type { Filters } from "./filters.ts";
import { findTimeWords } from "./time-words.ts";
import { fold } from "./words.ts";

const MAX_QUERY_LENGTH = 1000;

export interface Term {
  typed: string;
  /** Its folded words. */
  whole: string;
  /** What a note's words must hold: the term without its ending. */
  needle: string;
}

export interface Query {
  terms: Term[];
  filters: Filters;
}

/** Left out unless they are all there is, so that a question can be asked as it comes. */
const FILLER = new Set(
  "a an and are at did do does for from how i in is it my of on or that the to was we what when where why with".split(
    " ",
  ),
);

const PLACES = new Map<string, Filters>([
  ["ledger", { kind: "ledger" }],
  ["draft", { kind: "draft" }],
  ["drafts", { kind: "draft" }],
  ["skill", { kind: "skill" }],
  ["skills", { kind: "skill" }],
  ["archive", { archived: "only" }],
]);

/** "In draft" and "in the skill" are ordinary words. */
const PLACE_WORDS = /(?<=^| )(?:kind:(\S+)|in (?:the |my )?(ledger|drafts|skills|archive))(?= |$)/gi;
const PROJECT_WORDS = /(?<=^| )(?:project:|in (?:project )?)(\S+?)[?,]?(?= |$)/gi;
const QUOTED = /["“”]([^"“”]*)["“”]?/g;

function toTerm(typed: string, isQuoted: boolean): Term {
  const whole = fold(typed);
  // "Migrations" also finds "migration", and "deployed" "deploying".
  const stem = isQuoted ? undefined : /^( [a-z]{4,}?)(?:ing|ed|ies|es|(?<!s)s)$/.exec(whole)?.[1];
  return { typed, whole, needle: stem ?? whole };
}

/** Takes the words that name a time out of the text, and puts them into the filters. */
async function takeTimes(text: string, filters: Filters, now: Date): Promise<string> {
  let rest = text;
  for (const { typed, preposition, time, end } of findTimeWords(text)) {
    const { periodBetween, periodOf } = await import("./period.ts");
    const period = end === undefined ? periodOf(time, now) : periodBetween(time, end, now);
    if (!period) continue;
    if (preposition === "since") filters.since = period.since;
    else if (preposition === "after") filters.since = period.until;
    else if (preposition === "before") filters.until = period.since;
    else if (preposition === "until") filters.until = period.until;
    else Object.assign(filters, period);
    rest = rest.replace(typed, "");
  }
  return rest;
}

/** `projects` are the names that "in shop" may mean. Words in double quotes are only ever searched for. */
export async function parseQuery(text: string, projects: string[], now = new Date()): Promise<Query> {
  if (text.length > MAX_QUERY_LENGTH) throw new UserError("the query is over 1,000 characters; shorten it", 2);
  const filters: Filters = {};
  const quoted = [...text.matchAll(QUOTED)].map(([, phrase = ""]) => toTerm(phrase, true));
  const unplaced = text
    .replace(QUOTED, " ")
    .replace(/\s+/g, " ")
    .replace(PROJECT_WORDS, (typed, name: string) => {
      if (!projects.includes(name.toLowerCase().normalize())) return typed;
      filters.project = name.toLowerCase().normalize();
      return "";
    })
    .replace(PLACE_WORDS, (typed, kind?: string, place?: string) => {
      const named = PLACES.get((kind ?? place ?? "").toLowerCase());
      Object.assign(filters, named);
      return named ? "" : typed;
    });
  const words = (await takeTimes(unplaced.replace(/ +/g, " ").trim(), filters, now)).split(" ");
  const telling = words.filter((word) => !FILLER.has(word.toLowerCase()));
  const hasMore = quoted.length > 0 || telling.some(Boolean) || Object.keys(filters).length > 0;
  const terms = [...quoted, ...(hasMore ? telling : words).map((word) => toTerm(word, false))];
  return {
    terms: [...new Map(terms.map((term) => [term.needle, term])).values()].filter(({ whole }) => whole),
    filters,
  };
}
