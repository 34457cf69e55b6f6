// Which words of a query name a time. The forms are listed, since a date parser also reads "may", "mar", "sat",
// "now" and "3 days" as dates.

const WEEKDAY = "(?:mon|tues|wednes|thurs|fri|satur|sun)day";
const MONTH =
  "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)";
const PLAIN_MONTH = "(?:january|february|march|april|june|july|august|september|october|november|december)";
const COUNT = String.raw`(?:\d{1,3}|an?|one|two|three|four|five|six|seven|eight|nine|ten|twelve)`;
const UNIT = "(?:hour|day|week|month|year)";
const DAY_NUMBER = String.raw`\d\d?(?:st|nd|rd|th)?`;
const YEAR = String.raw`20\d\d`;
const DATE = `(?:${MONTH} ${DAY_NUMBER}|${DAY_NUMBER} (?:of )?${MONTH})(?:,? ${YEAR})?`;

/** These are a time wherever they stand. */
const CLEAR = [
  "today|yesterday|last night|this (?:morning|afternoon|evening)",
  `(?:last|this) (?:${WEEKDAY}|${MONTH}|week|month|year)`,
  `(?:(?:the )?past|the last) ${UNIT}`,
  `(?:the )?(?:last|past) ${COUNT} ${UNIT}s?`,
  `${COUNT} ${UNIT}s? ago`,
  String.raw`${YEAR}-\d\d-\d\d`,
  `(?:${PLAIN_MONTH} ${DAY_NUMBER}|${DAY_NUMBER} (?:of )?${PLAIN_MONTH}|${PLAIN_MONTH})(?:,? ${YEAR})?`,
  // "Step 3 may fail" and "black friday sale" name no day.
  `(?:${DATE}|${MONTH} ${YEAR}|may|${WEEKDAY})$`,
].join("|");

/** These need a word such as "on" or "since" before them. */
const AFTER_A_PREPOSITION = String.raw`${DATE}|${MONTH}(?: ${YEAR})?|${WEEKDAY}|${YEAR}(?:-\d\d)?`;
const PREPOSITION = "on|in|from|during|within|since|after|before|until";

const ANY = `${CLEAR}|${AFTER_A_PREPOSITION}`;
const UP_TO = "to|until|till|through|[-–]";
const STRETCHES = [
  `(?:from|since) (?<from>${ANY}) (?:${UP_TO}) (?<to>${ANY}|${DAY_NUMBER})`,
  `between (?<between>${ANY}) and (?<and>${ANY}|${DAY_NUMBER})`,
  // "2024 to 2025" may be a change that was asked for.
  `(?<first>${CLEAR}|${DATE}|${MONTH}|${WEEKDAY})(?: (?:${UP_TO}) |[-–])(?<last>${ANY})`,
];
const SINGLE_TIMES = [`(?<preposition>${PREPOSITION}) (?<after>${ANY})`, `(?<alone>${CLEAR})`];
/** Every stretch has one of these, and their forms are three quarters of all. */
const JOINT = new RegExp(` (?:${UP_TO}|and) |[-–]`, "i");

/** Every form has one of these. Compiling the forms takes as long as all the rest of a search. */
const HINT = new RegExp(
  String.raw`\b(?:today|yesterday|night|morning|afternoon|evening|${WEEKDAY}|${MONTH}|${UNIT}s?|${YEAR})\b`,
  "i",
);

export interface TimeWords {
  /** All of it, as it was typed. */
  typed: string;
  preposition: string | undefined;
  time: string;
  /** Of a stretch from `time` to this. */
  end: string | undefined;
}

/** The query must have single spaces, and none at its end. */
export function findTimeWords(query: string): TimeWords[] {
  if (!HINT.test(query)) return [];
  const forms = JOINT.test(query) ? [...STRETCHES, ...SINGLE_TIMES] : SINGLE_TIMES;
  const pattern = new RegExp(`(?<=^| )(?:${forms.join("|")})(?:'s)?[?.,]?(?= |$)`, "gi");
  return [...query.matchAll(pattern)].map(({ 0: typed, groups = {} }) => ({
    typed,
    preposition: groups.preposition?.toLowerCase(),
    time: groups.from ?? groups.between ?? groups.first ?? groups.after ?? groups.alone ?? "",
    end: groups.to ?? groups.and ?? groups.last,
  }));
}

/** Such as "march", "may 3" and "tuesday": words that fit more than one year or week. */
export function recurs(time: string): "weekly" | "yearly" | undefined {
  if (new RegExp(`^${WEEKDAY}$`, "i").test(time)) return "weekly";
  return new RegExp(`^(?!.*${YEAR})(?:${DATE}|${MONTH})$`, "i").test(time) ? "yearly" : undefined;
}
