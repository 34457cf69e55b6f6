// Numbers that name something, and measure nothing.

/** A number with what stands around it on its line, without Markdown's marks. */
export interface Place {
  before: string;
  digits: string;
  after: string;
}

const GLUED_UNIT = /^(?:[mnµu]?s|[kmgt]i?b|[km]|[x×](?!\d)|min|h|fps|rps)(?![\w-])/i;
/** A unit or a plural follows. */
const MEASURED =
  /^(?:%|(?:\s*\/\s*\d+)? ?(?:[mnµu]s|[kmgt]i?b|pass\w*)\b| (?:[a-z-]+ ){0,1}(?:tests|lines|files)\b| (?!(?:is|was|has|as|does|this|status|plus|across|vs|\w+(?:rors|ponses|tuses|turns|ails|eans)|codes|redirects)\b)[a-z]{2,}s\b)/i;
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
const ANSWERS = /\b(?:an?|with|return\w*|respond\w*|gets?|got|gives?|throws?) $/i;
const STATUS = /^(?:10[01]|20[0-7]|30[1-8]|4[01]\d|42[1-9]|431|451|499|50[0-4]|529)$/;

function isMeasured({ after }: Place): boolean {
  return MEASURED.test(after);
}

function hasUnit(place: Place): boolean {
  return isMeasured(place) || GLUED_UNIT.test(place.after);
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
  "a line, a port or the like": ({ before }) => NAMED.test(before),
  "some other thing that has a number": (place) => PERHAPS_NAMED.test(place.before) && !hasUnit(place),
  "an id or a hash": (place) => /^\d{7,}$/.test(place.digits) && !hasUnit(place),
  "a code with leading zeros": ({ digits }) => /^0\d/.test(digits),
  "an HTTP status": (place) =>
    STATUS.test(place.digits) &&
    (!isMeasured(place) || (ANSWERS.test(place.before) && !/^ ?(?:ms|tests|rows|lines)\b/.test(place.after))),
  "a format": ({ before, after }) => /^[- ]bit\b|^ ?[x×] ?\d/.test(after) || /\d ?[x×] ?$/.test(before),
  "a way of saying all": ({ digits, after }) => digits === "100" && after.startsWith("%"),
  "a round number of nothing, as settings are": (place) =>
    /[05]0$/.test(place.digits) && !place.digits.includes(".") && !hasUnit(place),
};

export function isLabel(place: Place): boolean {
  return Object.values(LABELS).some((holds) => holds(place));
}
