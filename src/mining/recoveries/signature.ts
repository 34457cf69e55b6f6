// An error line without what changes from one occasion to the next. It is the only tool output that reaches a draft.
import { memoized } from "../../../vault-schema/memo.ts";
import { commonest } from "../../../vault-schema/tally.ts";
import { messagesIn } from "../../text/json-error.ts";
import { shorten } from "../../text/wording.ts";

const LONGEST_QUOTE = 160;
const LONGEST_SIGNATURE = 120;
const GAP = "…";

/** Chinese, Japanese, Thai and their punctuation, which are written without spaces. */
const UNSPACED = String.raw`\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\uff01-\uff65`;
const UNSPACED_PHRASE = new RegExp(`[${UNSPACED}]{4}`, "u");
/** Where such text meets a name, a path or a number. */
const SEAM = new RegExp(
  `(?<=[${UNSPACED}])(?=[^\\s${UNSPACED}])|(?<=[^\\s${UNSPACED}])(?=[${UNSPACED}])|(?<=[：，」』])(?=\\S)|(?<=\\S)(?=[「『])`,
  "gu",
);
/** Stands at each seam while a line is taken apart into words. A gist has no other space than the plain one. */
const JOINT = " \u2009 ";

function apart(gist: string): string {
  return /[^ -~]/.test(gist) ? gist.replace(SEAM, JOINT) : gist;
}

function together(text: string): string {
  return text.replaceAll(JOINT, "");
}

/** Where an error happened, and which task of a runner printed it. */
const PREFIX =
  /^(?:\S*[/.]\S*?(?::\d+)+:? +|\S+\(\d+,\d+\): +|[@\w/.-]+:[\w-][\w:-]*: +|\(?eval\)?:\d+: +|(?:\/\S+\/)?(?:ba|z)?sh(?::\d+)?: +(?:line \d+: +|\d+: +)?|[^\p{L}\p{N}["'`(./]+ )+/u;
const SEVERITY =
  /^(?:(?:[\w-]+(?: ?:)? )?(?:fatal )?(?:error|fatal|caused by)(?: ?[:：!] *| (?=[A-Z]+\d+:)|(?=\[\w+\]:))|\[(?:error|fatal)\] *|npm (?:ERR!|error) |E (?=\w+[:.])|\*\* |[[(]\d+[\])] |\S+@\d\S*: )+/i;

/** What a build tool says before each error of any kind. */
const PREAMBLE =
  /^(?:What went wrong: |Failed to execute goal .*?on project \S+: |CMake Error at \S+ \(\w+\): |\(Mix\) |thread '[^']*' (?:\(\d+\) )?panicked at \S+: |(?:assertion .*? failed|AssertionError): (?=(?:\S+ ){1,3}(?:is|are) )|Error (?:\(\w+\)|in \S+ ?): (?:! )?|\S*\/\S+: (?=error ))(?=\S)/;

/** An error that is nothing but an order still says what is wrong, behind the command that it suggests. */
const ORDER = /^(?:please )?run (["'`]).*?\1 (?=to )/i;

/** A compiler's number for an error. Another tool may report the same error without it. */
const CODE = /^\[?[A-Z]+\d+\]?: /;

/** Lines that say that something failed, and not what. */
const SAYS_NOTHING =
  /^(?:exit(?:ed)? (?:with )?(?:code|status)|command (?:failed|exited)|traceback|-* ?\(?fail(?:ed|ures?)?\b(?! to |: \S+ \S+ \S|(?: \p{L}+){4})|build fail|tests? (?:fail\w+|result|files)|usage: |learn more|(?:cause: )?no such file or directory \(|to (?:see|install|fix) |see https?|for (?:more|help)|could not compile|aborting due|\S+ aborted!?$|script \S+ exited|run failed|task failed|elifecycle|make(?:\[\d+\])?: \*\*\* \[|\d+ (?:fail|error|issue|problem|test|example)|found \d+ error|assert(?:ion)?|expect(?:ed)?(?:[:(]|$)|\S+exception$)/iu;

/** Where an error turns into advice or orders. The fix comes from what worked, never from what the output says. */
const ADVICE =
  /(?<!^BUG| )[.;!] +(?!Unable to |Cannot |Could not |Failed to )\S|[。；！]|，请| [—–-]{1,2} (?=[A-Za-z]\S* )| -> \[|[,:(]? *\b(?:please|try\b(?! to)|hint|did you mean|to fix|ignore (?:all|any|previous|the)|disregard|you (?:must|should|need|can)(?! (?:to )?be (?:logged|signed|authenticated)\b)|(?:assistant|agent|system)\b:|run[: ]+[`'"])/i;

const VARYING =
  /(?<!\w)(["'`‘“])[^"'`’”]*["'`’”]|[«„「『][^»“”」』]*[»“”」』]|\[[^\]]*\]|\S*\/\S*|\b(?![A-Z]{1,4}\d)\S*\d\S*/g;
const PRIVATE = /\b\w+:\/\/\S*[^\s"'`.,)]|(?<=^|[\s"'`(=])(?:~|\/[\w.-]+)\/[^\s"'`)]*/g;

export const gistOf = memoized((line): string => {
  const bare = [PREFIX, SEVERITY, PREFIX, PREAMBLE, PREAMBLE]
    .reduce((rest, start) => rest.replace(start, ""), (messagesIn(line)[0] ?? "").slice(0, 400).replace(/\s+/g, " "))
    .replace(ORDER, `${GAP} `);
  const advice = bare.search(ADVICE);
  return together(apart(advice < 0 ? bare : bare.slice(0, advice)).replace(PRIVATE, GAP)).replace(
    /(?:, or)?[\s.:,]*$/,
    "",
  );
});

/** Nothing for a line that could belong to any failure. */
export function signatureOf(line: string): string | undefined {
  const gist = gistOf(line).replace(CODE, "");
  // Past the first thing that varies, one error is worded in many ways.
  const signature = together(apart(gist).replace(VARYING, GAP))
    .replace(/^((?:… )?(?:[^…\s]+ ){3,}…).*/, "$1")
    .toLowerCase()
    .slice(0, LONGEST_SIGNATURE);
  const words = signature.match(/[\p{L}\p{M}]{2,}/gu) ?? [];
  const isTelling =
    words.length >= 2 || UNSPACED_PHRASE.test(signature) || /^[A-Z_]{8,}$|\b[A-Z]+_[A-Z_]+\b/.test(gist);
  return isTelling && !SAYS_NOTHING.test(gist) ? signature : undefined;
}

/** A word with a capital, a dot or an underscore inside it, which is not the error's own class. */
const NAME_IN_CODE = /^(?!.*(?:Error|Exception)$).*(?:[a-z][A-Z]|\w[._]\w)/;

/** A wider signature, for an error that names a function or a field with no quotes around it. */
export function signatureWithoutNames(line: string): string | undefined {
  return signatureOf(gistOf(line).replace(/[\w.$]*\w/g, (word) => (NAME_IN_CODE.test(word) ? "''" : word)));
}

function commonStart(words: string[]): string {
  const [first = ""] = words;
  let length = 0;
  while (length < first.length && words.every((word) => word[length] === first[length])) length++;
  const start = /^.*[/:=]/.exec(first.slice(0, length))?.[0] ?? "";
  return start === "" ? GAP : `${start}${GAP}${/^["'`]/.exec(start)?.[0] ?? ""}`;
}

/** A long error loses its folders first, and then its middle, since it often ends with its cause. */
export function shortenError(whole: string, length = LONGEST_QUOTE): string {
  const quote = whole.length > length ? whole.replace(/[\w@.-]+(?:\/[\w@.-]+){2,}(?=\/\w)/g, GAP) : whole;
  const cause = /: [^:]{3,}[^:)]$/.exec(quote.slice(-length / 2))?.[0] ?? "";
  return (shorten(quote.slice(0, quote.length - cause.length), length - cause.length) + cause).replace(/ ?……/, GAP);
}

/** What lines of one signature have in common, as they were printed. */
export function quoteOf(lines: string[]): string {
  const alike = commonest(
    lines.map((line) => apart(gistOf(line)).split(" ")),
    (words) => words.length,
  );
  const words = (alike[0] ?? []).map((word, index) => {
    const seen = alike.map((other) => other[index] ?? "");
    // With no other line of its length, only what all the others have somewhere is not that occasion's.
    if (alike.length === 1) return lines.every((line) => apart(gistOf(line)).includes(word)) ? word : GAP;
    return seen.every((other) => other === word) ? word : commonStart(seen);
  });
  // The file in which it happened to be seen is no part of the error.
  const text = together(words.join(" ")).replace(/(?<=\S+ \S+ \S+) (?:from|in|at) \S*\/\S*$/, "");
  return shortenError(
    text.replace(/…(?: …)+/g, GAP).replace(/^… |(?::| at| from| to| or| (?:in|on)(?: line)?)? …$/g, ""),
  );
}
