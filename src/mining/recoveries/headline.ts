// The few words of an error that stand in a title, and so in a name.
import { fitted } from "../../text/title.ts";

const LONGEST_HEADLINE = 56;

/** Error codes and exception classes, which say less than the words behind them. */
const LABELS =
  /^(?:\[?[A-Z]+\d+\]?: |\(?[\w.:]+(?:Error|Exception)\)?:? |ERROR \d+ \(\w+\) |SQLSTATE(?: ?\[\w+\])+:? )+(?=\S+ \S)/;
const ASIDE =
  /(?<=^\S+ \S+ .+?)(?: \((?![^']*'(?: |$))|, )|(?<=^(?:[^…\s]+ ){3}[^…]+?)(?<! not) (?:from|in(?! use| to)|at|or|because) /;

/** The quote's first clause. */
export function headlineOf(quote: string): string {
  const plain = quote.replace(LABELS, "").replaceAll("`", "").replaceAll('"', "'");
  const clause = plain.split(ASIDE, 1)[0] ?? plain;
  const short = clause.length > LONGEST_HEADLINE ? clause.replace(/(?<=^\S+ \S+ .+?): .*/, "") : clause;
  return fitted(short, LONGEST_HEADLINE).replace(/[ :]*…$/, "");
}
