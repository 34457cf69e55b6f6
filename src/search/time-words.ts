// Which words of a query name a time. The forms are listed, since a date parser also reads "may", "march", "sat",
// "now" and "3 days" as dates.

const WEEKDAY = "(?:mon|tues|wednes|thurs|fri|satur|sun)day";
const MONTH =
  "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)";
const COUNT = String.raw`(?:\d{1,3}|an?|one|two|three|four|five|six|seven|eight|nine|ten|twelve)`;
const UNIT = "(?:hour|day|week|month|year)";
const DAY_NUMBER = String.raw`\d\d?(?:st|nd|rd|th)?`;
const YEAR = String.raw`20\d\d`;
const DATE = `(?:${MONTH} ${DAY_NUMBER}|${DAY_NUMBER} (?:of )?${MONTH})(?:,? ${YEAR})?`;

/** These are a time wherever they stand. */
const CLEAR = [
  "today|yesterday|last night|this (?:morning|afternoon|evening)",
  `(?:last|this) (?:${WEEKDAY}|week|month|year)`,
  `(?:(?:the )?past|the last) ${UNIT}`,
  `(?:the )?(?:last|past) ${COUNT} ${UNIT}s?`,
  `${COUNT} ${UNIT}s? ago`,
  String.raw`${YEAR}-\d\d-\d\d`,
  // "Step 3 may fail" names no day.
  `(?:${DATE}|${MONTH} ${YEAR})$`,
].join("|");

/** These need a word such as "on" or "since" before them. */
const AFTER_A_PREPOSITION = String.raw`${DATE}|${MONTH}(?: ${YEAR})?|${WEEKDAY}|${YEAR}(?:-\d\d)?`;
const PREPOSITION = "on|in|from|during|within|since|after|before|until";

const TIME_WORDS = new RegExp(
  `(?<=^| )(?:(${PREPOSITION}) (${CLEAR}|${AFTER_A_PREPOSITION})|(${CLEAR}))(?:'s)?[?.,]?(?= |$)`,
  "gi",
);

export interface TimeWords {
  /** All of it, as it was typed. */
  typed: string;
  preposition: string | undefined;
  time: string;
}

/** The query must have single spaces, and none at its end. */
export function findTimeWords(query: string): TimeWords[] {
  return [...query.matchAll(TIME_WORDS)].map(([typed, preposition, afterIt, alone = ""]) => ({
    typed,
    preposition: preposition?.toLowerCase(),
    time: afterIt ?? alone,
  }));
}
