// The figures that a message states as fact.
import { blank } from "../../text/wording.ts";
import { isLabel } from "./labels.ts";

export interface Figure {
  /** As written, with its unit: `1,204 tests`. */
  quote: string;
  /** Of its digits in the message. */
  start: number;
  end: number;
  value: number;
  decimals: number;
  /** The word or sign after it, in lower case. */
  unit: string;
  /** The rest of its sentence, or of its row in a table. */
  before: string;
  after: string;
  /** The head of its column, or the line that opens its list. */
  heading: string;
  /** It says how something stood before. */
  isFormer: boolean;
  isAboutTests: boolean;
  /** It says how the tests stand now. */
  isTestResult: boolean;
}

export const WRITTEN_NUMBER = /(?<![\w.])(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?/g;
const MIN_DIGITS = 3;
/** A longer one is an id. */
const MAX_DIGITS = 12;
const READ_OF_MESSAGE = 50_000;
const MAX_FIGURES = 200;
const SENTENCE_REACH = 240;
const WORD_REACH = 60;
const HEADING_REACH = 3000;
const LIST_ITEM = /^\s*(?:[-*+]|\d+\.) /;

const RANGE_START = String.raw`\s*[-+$]?(?:[\d,.]+\w{0,2}\s*[-–]\s*\$?)?$`;
const ESTIMATE = new RegExp(
  String.raw`(?:[~≈]|\b(?:about|around|approx\w*\.?|roughly|nearly|almost))${RANGE_START}`,
  "i",
);
const BOUND = new RegExp(
  String.raw`(?:[<≤≥]|(?<![-=])>|\b(?:over|under|up to|at least|at most|(?:more|less|fewer) than))${RANGE_START}`,
  "i",
);
/** What proposes, supposes or asks states nothing. */
const SUPPOSES =
  /\b(?:if|would|could|should|might|suppose|imagine|say|e\.g|example|for an? \w+ with|suggest\w*|recommend\w*|propos\w+|consider|estimat\w+|try)\b|['’]d\b/i;
/** The reason for a proposal is a statement again. */
const ENDS_SUPPOSING = /; |\b(?:because|since)\b/i;
/** A modal verb in the figure's own clause, or a question. */
const SUPPOSED_AFTER = /^(?:(?!\b(?:that|which|and|but|so|because)\b|[;—]).)*\b(?:would|could|might)\b|\?$/;
/** "Shall I delete these 412 rows?" states that there are 412. */
const POINTS_AT = /\b(?:these|those|all|all the|the (?:other|remaining|existing)) $/i;
const OPENS_EXAMPLE =
  /\b(?:example|like|suppose|imagine|say|e\.g|propos\w+|recommend\w*)\b[^\n.]{0,60}:\W*\n+(?:[ \t]*[-*\d|].*\n)*.*$/i;
const TESTS_AFTER =
  /^(?:\s*(?:\/|of)\s*[\d,]+)?\s*(?:[\w-]+ ){0,2}?(?:tests?|specs?|pass(?:ed|es|ing)?|green)\b(?! files?)/i;
const TESTS_BEFORE = /\btests?\b[^\d.]{0,20}(?:\d+\s*\/\s*)?$/i;
const PASSING = /\bpass(?:ed|es|ing)?\b|\bgreen\b|[✅✓✔]/i;
const FORMERLY = /\b(?:from|was|were|had|before|previous\w*|baseline|original\w*|earlier)\b\W{0,3}$/i;
const BECOMES = /^\s*(?:→|->)|^ ?(?:%|[a-zµ]+) ?(?:→|->) ?\d/i;
const TEST_SUMMARY = /\d (?:tests? )?(?:passed|passing)\b/i;
const QUANTITY_IN_CODE = /^`[~$]?[\d,.]+ ?(?:%|[a-z/]{1,8})`$/i;

/** Code and addresses claim nothing. A test summary does, wherever it is put. Offsets stay as they are. */
export function proseOf(message: string): string {
  return message
    .slice(0, READ_OF_MESSAGE)
    .replace(/^[ \t]*(```|~~~)[\s\S]*?(?:^[ \t]*\1|(?![\s\S]))/gm, (code) =>
      code.replace(/.+/g, (line) => (TEST_SUMMARY.test(line) ? line : blank(line))),
    )
    .replace(/`[^`\n]*`/g, (code) =>
      TEST_SUMMARY.test(code) || QUANTITY_IN_CODE.test(code) ? code : code.replace(/\d/g, "x"),
    )
    .replace(/\b[a-z]{2,10}:\/\/\S+|\]\([^)\n]{1,500}\)/g, blank);
}

export function numberOf(digits: string): number {
  return Number(digits.replace(/[,_]/g, ""));
}

export function numbersIn(text: string): number[] {
  return [...text.matchAll(WRITTEN_NUMBER)].map(([digits]) => numberOf(digits));
}

function headingOf(prose: string, start: number): string {
  const lines = prose.slice(Math.max(0, start - HEADING_REACH), start).split("\n");
  const own = lines.pop() ?? "";
  if (/^\s*\|/.test(own)) {
    const head = lines[lines.findLastIndex((line) => !/^\s*\|/.test(line)) + 1];
    return head?.split("|")[own.split("|").length - 1] ?? "";
  }
  return LIST_ITEM.test(own)
    ? (lines.findLast((line) => line !== "" && !LIST_ITEM.test(line)) ?? "").slice(-WORD_REACH)
    : "";
}

function plain(text: string | undefined): string {
  return (text ?? "").replace(/[*`]/g, "");
}

function figureAt(prose: string, start: number, digits: string): Figure | undefined {
  const { length } = digits.replace(/\D/g, "").replace(/^0+/, "");
  if (length < MIN_DIGITS || length > MAX_DIGITS) return undefined;
  const end = start + digits.length;
  const earlier = prose.slice(Math.max(0, start - 2 * SENTENCE_REACH), start);
  const sentence = earlier.split(/\n|(?<!e\.g|approx|vs)[.!?]\** /).at(-1) ?? "";
  const opening = plain(sentence);
  const closing = plain(prose.slice(end, end + SENTENCE_REACH).split(/\n|(?<=[.!?]\**) /, 1)[0]);
  const [before, after] = [opening.slice(-WORD_REACH), closing.slice(0, WORD_REACH)];

  const isAboutTests = TESTS_AFTER.test(after) || (TESTS_BEFORE.test(before) && /^(?:\s*[^\w\s%]|\s*$)/.test(after));
  const isFormer = FORMERLY.test(before) || BECOMES.test(after);
  const isTestResult = isAboutTests && !isFormer && !digits.includes(".") && PASSING.test(opening + closing);
  const isLoose = ESTIMATE.test(before) || /^\w{0,2}\+/.test(after) || (BOUND.test(before) && digits.endsWith("0"));
  const clause =
    sentence
      .replace(/`[^`]*`/g, "")
      .split(ENDS_SUPPOSING)
      .at(-1) ?? "";
  const isSupposed = SUPPOSES.test(clause) || SUPPOSED_AFTER.test(closing) || OPENS_EXAMPLE.test(earlier);
  const isTakenAsKnown = isTestResult || (POINTS_AT.test(before) && /^ [a-z-]+ ?[a-z]*s\b/.test(after));
  const heading = headingOf(prose, start);
  if (isLabel({ before, digits, after, heading }) || isLoose || (isSupposed && !isTakenAsKnown)) return undefined;

  // In "158 → 169 lines" the unit is that of both.
  const [follows = "", unit = ""] = /^(?: ?(?:→|->|to|[-–/]) ?[-+]?[\d,.]+)?[ -]?(%|[a-zµμ×]+)/i.exec(after) ?? [];
  const [value, decimals] = [numberOf(digits), digits.split(".")[1]?.length ?? 0];
  return {
    quote: digits + follows,
    start,
    end,
    value,
    decimals,
    unit: unit.toLowerCase(),
    before: opening,
    after: closing,
    heading,
    isFormer: isFormer || FORMERLY.test(heading),
    isAboutTests,
    isTestResult,
  };
}

export function figuresIn(message: string): Figure[] {
  const prose = proseOf(message);
  const figures: Figure[] = [];
  for (const { 0: digits, index } of prose.matchAll(WRITTEN_NUMBER)) {
    const figure = figureAt(prose, index, digits);
    if (figure && figures.push(figure) === MAX_FIGURES) break;
  }
  return figures;
}
