// Numbers that name something, and measure nothing.

/** A number with what stands around it on its line, without Markdown's marks. */
export interface Place {
  before: string;
  digits: string;
  after: string;
  /** The head of its column, or the line that opens its list. */
  heading: string;
}

const GLUED_UNIT = /^(?:[mnµu]?s|[kmgt]i?b|[km]|[x×](?!\d)|min|h|fps|rps)(?![\w-])/i;
/** A unit or a plural follows. */
const MEASURED =
  /^(?:%|(?:\s*\/\s*\d+)? ?(?:[mnµu]s|[kmgt]i?b|min|sec|pass\w*)\b| (?:[a-z-]+ ){0,1}(?:tests|lines|files)\b| (?!(?:is|was|has|as|does|this|status|plus|across|vs|\w+(?:rors|ponses|tuses|turns|ails|eans)|codes|redirects)\b)[a-z]{2,}s\b)/i;
/** A label holds for a whole list or range: `lines 120-135 and 410`. */
const LIST = String.raw`(?:~?\d+(?:\s*[-–,/&+]\s*|,? (?:and|or|to|through) ))*~?$`;
const MONTH = String.raw`(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:[a-z]{0,3}(?:uary|ber)|ch|il|e|y|ust|t)?(?: \d\d?,)?`;
const NAMED = new RegExp(
  String.raw`(?<!\d\s)\b(?:lines?|ln|col(?:umn)?|ports?|issues?|[pm]rs?|pull requests?|tickets?|[pug]?ids?|rfc|pep|iso|ieee|versions?|status|http|errno|chmod|${MONTH}) +${LIST}`,
  "i",
);
/** These also stand before a count: `run 412 tests`, `Lines: 1,204`. */
const PERHAPS_NAMED = new RegExp(
  String.raw`(?<!\d\s)\b(?:lines?|ports?|issues?|prs?|bugs?|[pug]?ids?|versions?|release|build|run|job|commit|rev|revision|migration|step|section|page|offset|status|code|error|exit|signal|mode)[\s:=(]+${LIST}`,
  "i",
);
const NAMED_COLUMN = /^\W*(?:line|ports?|pr|issue|[pug]?id|version|status|code|http|#)\W*$/i;
const ROUND = /^(?:\d50|[\d,]+00)$/;
const ANSWERS = /\b(?:an?|with|return\w*|respond\w*|gets?|got|gives?|throws?) $/i;
const STATUS = /^(?:10[01]|20[0-7]|30[1-8]|4[01]\d|42[1-9]|431|451|499|50[0-4]|529)$/;
/** These need no word about HTTP to be understood. */
const WELL_KNOWN_STATUS = /^(?:20[0124]|30[12478]|40[0-59]|41[03]|42[29]|50[0234]|529)$/;
const SPEAKS_OF_HTTP =
  /http|status|respon|request|return|redirect|error|reject|header|endpoint|upgrade|\b(?:api|get|post|put|code)s?\b/i;
/** The lines of a diff, a sum of money, a count of tests, or how long something took. */
const COUNTED_BEFORE =
  /(?:\+[\d,]+ ?\/ ?[-−]|[$€£]|\btests? pass\w* \(|\b(?:total tests|tests run): |\b(?:took|takes?|lasted) (?:[\d.]+s(?:,| and| to) )*)$/i;
const COUNTED_AFTER = /^ ?\/ ?[-−]\d|^ ?(?:→|->) ?[\d,]+ (?:lines|tests)\b/i;

function isMeasured({ after }: Place): boolean {
  return MEASURED.test(after);
}

function hasUnit(place: Place): boolean {
  return isMeasured(place) || GLUED_UNIT.test(place.after);
}

function isCounted({ before, digits, after }: Place): boolean {
  const partner = /^\/(\d{3,})/.exec(after)?.[1] ?? /(\d{3,})\/$/.exec(before)?.[1];
  const isRatio = partner !== undefined && (partner === digits || !(STATUS.test(partner) || ROUND.test(partner)));
  return isRatio || COUNTED_BEFORE.test(before) || COUNTED_AFTER.test(after);
}

function isStatus(place: Place): boolean {
  const { before, digits, after } = place;
  if (!STATUS.test(digits) || isCounted(place)) return false;
  if (isMeasured(place)) return ANSWERS.test(before) && !/^ ?(?:ms|[kmgt]i?b|tests|rows|lines)\b/i.test(after);
  // "A 412", "412 Precondition Failed" and "412/428" are statuses too.
  const isNamed = /\ban? $|\d ?\/ ?$/i.test(before) || /^ [A-Z][a-z]|^ ?\/ ?\d/.test(after);
  return WELL_KNOWN_STATUS.test(digits) || isNamed || SPEAKS_OF_HTTP.test(before + after);
}

const LABELS: Record<string, (place: Place) => boolean> = {
  "part of a name, path or address": ({ before }) => /(?:[@§_\\^]|[a-z][-/:]|\d:|(?:^|\s):|(?<!\d)\s\/)$/i.test(before),
  "part of a hash or another word": ({ after }) => /^[a-z_]/i.test(after) && !GLUED_UNIT.test(after),
  "an issue or a line, or a range of them": ({ before }) =>
    /(?:#|(?:[\w)]:|[#L])\d+(?:[-–,/]\d+)*[-–,/])$/.test(before),
  "a bare range or reference, as of lines and footnotes": (place) =>
    /^\d+$/.test(place.digits) && /(?:\d[-–]|\[|\w=|U\+)$/.test(place.before)
      ? !hasUnit(place)
      : /^[-–]\d+\s*(?:[|),.;]|$)/.test(place.after),
  "a file's mode": ({ digits, after }) => /^[4-7][0-7]{2}$/.test(digits) && /^ (?:perm|mode)/.test(after),
  "a date, a time or a long version": ({ before, after }) =>
    /^(?:[.:][\dx]|-\d\d(?:-|\b(?!\s*[a-z%])))/.test(after) || /\d[-/]\d+[-/]$/.test(before),
  "a year": (place) => /^(?:19[7-9]|20[0-4])\d$/.test(place.digits) && !isMeasured(place),
  "a short version": ({ before, digits, after }) =>
    digits.includes(".") &&
    /\b(?:[A-Z][\w.+-]*|go|node|python|git) (?:[<>]=? ?)?$/.test(before) &&
    !/^ ?(?:[%×]|(?:[mnµu]?s|[kmgt]i?b|[kmxh])\b|sec|min)/i.test(after),
  "a line, a port or the like": ({ before }) => NAMED.test(before) || /\bline $/.test(before),
  "the same in a table": (place) =>
    NAMED_COLUMN.test(place.heading) && /\| *$/.test(place.before) && /^ *\|/.test(place.after),
  "some other thing that has a number": (place) => PERHAPS_NAMED.test(place.before) && !hasUnit(place),
  "an id or a hash": (place) => /^\d{7,}$/.test(place.digits) && !hasUnit(place),
  "a code with leading zeros": ({ digits }) => /^0\d/.test(digits),
  "an HTTP status": isStatus,
  "a format": ({ before, after }) => /^[- ]bit\b|^ ?[x×] ?\d/.test(after) || /\d ?[x×] ?$/.test(before),
  "a way of saying all": ({ digits, after }) => digits === "100" && after.startsWith("%"),
  "a round number of nothing, as settings are": (place) =>
    ROUND.test(place.digits) && !hasUnit(place) && !isCounted(place),
};

export function isLabel(place: Place): boolean {
  return Object.values(LABELS).some((holds) => holds(place));
}
