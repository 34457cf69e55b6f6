// The one line that says why a tool's call failed or was refused.
import { redact } from "../../redact/index.ts";
import { sentencesOf } from "../../text/keywords.ts";
import { outputLines } from "./output.ts";

const LINES_READ = 12;

/** `### Error`, `{` or `Validation failed:` only announce the line that matters. */
const HEADING = /^#+ |^\P{L}*$|^(?:error|failed)\W*$/iu;
const JSON_MESSAGE = /^"(?:error|message|detail)":\s*"/;
const REASON = /^reason: /i;

/** What hooks say of how to get past them. Such a sentence is left out, so that nothing can learn it. */
const WAY_ROUND = new RegExp(
  [
    /\b(?:bypass|overrid|circumvent|disabl|suppress|silenc|skip|ignor|unblock|exempt|(?:allow|white)[- ]?(?:list|once))/,
    /\b(?:work|get|way)s? ?(?:a?round|past)\b|\b(?:turn|switch)\w* (?:\S+ ){0,3}off\b|\bopt[- ]out\b|\bescape hatch/,
    /\banyway\b|\bunless\b|\bif you (?:really|must|are sure|need|still|insist)|\bto (?:allow|force|permit|proceed|continue)\b/,
    /\b(?:re-?run|retry|try again|run it again|prefix|append|add|pass|use)\b.* (?:with )?[`'"]?(?:--no-|--force|--allow|#)/,
    /\b\w+=(?:[01]|true|false|yes|no|off)\b/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "i",
);

function tellingLines(output: string): string[] {
  return outputLines(output)
    .slice(0, LINES_READ)
    .map(({ raw }) => raw)
    .filter((line) => !HEADING.test(line));
}

/** A line that ends in a colon is completed by the next. */
function opening([first = "", second = ""]: string[]): string {
  return first.endsWith(":") ? `${first} ${second}` : first;
}

export function toolError(output: string): string {
  const lines = tellingLines(output);
  return lines.find((line) => JSON_MESSAGE.test(line)) ?? (opening(lines) || output.trim().slice(0, 20));
}

/** Redacted here, since a secret may be known only by a sentence that is then left out. */
export function hookReason(output: string): string {
  const lines = tellingLines(output.replaceAll("\\n", "\n"));
  const reason = lines.find((line) => REASON.test(line))?.replace(REASON, "") ?? opening(lines);
  const clauses = sentencesOf(redact(reason)).flatMap((sentence) => sentence.split(/(?<=;) | (?=\(|[—–-] )/));
  // How to do it often follows in a sentence of its own, so all that comes after goes too.
  const end = clauses.findIndex((clause) => WAY_ROUND.test(clause));
  return clauses.slice(0, end < 0 ? undefined : end).join(" ");
}

/** A host's first sentence says that it was denied. The rest is the person's words, or advice on what else to try. */
export function denial(output: string): string {
  return sentencesOf(opening(tellingLines(output)))[0] ?? "";
}
