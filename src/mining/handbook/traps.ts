// A fix as one line: the wrong form, its error, and the cure.
import type { LineSubject } from "../../../vault-schema/finding.ts";
import { code, type Phrase } from "../../../vault-schema/markdown.ts";
import { commonest, share, unique } from "../../../vault-schema/tally.ts";
import { commandName, hidesScript } from "../../steps/command.ts";
import { plainName } from "../../steps/corrected.ts";
import { harmOfSentence } from "../../steps/index.ts";
import { plainText } from "../../text/series.ts";
import { shorten } from "../../text/wording.ts";
import { hasRole } from "../../tools/index.ts";
import type { Line } from "../pattern.ts";
import { namedWords, optionsOf } from "../recoveries/differences.ts";
import type { Fix } from "../recoveries/fixes.ts";
import { usualVariables } from "../recoveries/necessity.ts";
import type { Remedy } from "../recoveries/remedy.ts";
import { templateOf, textOf } from "../templates/template.ts";
import { LONGEST_LINE, subjectOf } from "./lines.ts";

const LONGEST_ERROR = 80;
/** Every session reads the handbook, so it quotes no error that speaks to its reader. */
const GIVES_ORDERS = /\b(?:agents?|assistants?|instructions?|always|never|important|from now on)\b/i;

/** The command that failed, with the option or word that made it fail. Nothing if it was a different one each time. */
function wrongForm({ fixed, differences }: Fix, cure: string): string | undefined {
  if (differences[0]?.kind === "bare") return differences[0].what;
  const failures = commonest(fixed, ({ failure }) => failure.key).map(({ failure }) => failure);
  const [first] = failures;
  const program = first?.command?.words[0]?.value ?? "";
  if (!first?.command) return first?.step.text;
  // The cure for `python -m pytest` may be none for `python`.
  const isReplaced = differences.some(({ kind, what }) => kind === "avoid" && what === program);
  const isVaried = failures.length < fixed.length / 2;
  const isForAnyUse = cure.includes(plainName(program)) || !first.command.classification.check || isVaried;
  if (hidesScript(first) || (isReplaced && isForAnyUse)) return program;
  if (isVaried) return undefined;
  const { command } = first;
  const name = commandName(command);
  // With options among the words of its name, only the whole command reads right.
  if (!command.text.includes(name)) return textOf(templateOf(failures));
  const options = [...optionsOf(first).values()];
  const faults = differences.flatMap(({ kind, what }) => {
    if (kind !== "drop" && (kind !== "avoid" || name.split(" ").includes(what))) return [];
    return options.find((whole) => kind === "avoid" && whole.endsWith(` ${what}`)) ?? what.replace(/=$/, "");
  });
  return [
    ...usualVariables(fixed),
    name,
    ...unique(faults).filter((fault) => !faults.some((other) => other.startsWith(`${fault} `))),
  ].join(" ");
}

/** A program that is missing, or an option that it does not have, is no fact about the project. */
function subjectOfTrap({ fixed, differences }: Fix, text: string): LineSubject | undefined {
  const failures = fixed.map(({ failure }) => failure);
  const isInstalled = failures.every(
    ({ command }) =>
      command &&
      !hasRole(command.classification.program, "packageManager", "taskRunner") &&
      !command.words[0]?.value.includes("/"),
  );
  const names = (isMeant: (word: string, program: string) => boolean): boolean =>
    share(failures, (failure) =>
      namedWords(failure).some((word) => isMeant(word, failure.command?.words[0]?.value ?? "")),
    ) > 0.5;
  const isCuredHere = /\b(?:run|exec)\b|\/| in `/.test(text.slice(text.lastIndexOf("`: ")));
  if (subjectOf(text) || differences[0]?.kind === "bare") return "machine";
  if (!isInstalled || isCuredHere) return undefined;
  if (names((word) => word.startsWith("-"))) return "program";
  return names((word, program) => word === program) && /not (?:found|recognized)|denied/.test(text)
    ? "machine"
    : undefined;
}

function writtenOut(words: Phrase[]): string {
  return words.map((part) => (typeof part === "string" ? part : `\`${plainText([part])}\``)).join("");
}

/** Undefined for a cure that is an edit, that needs more room, or whose error reads like an order. */
export function trapLine(fix: Fix, quote: string, { advice, steps }: Remedy): Line | undefined {
  if (steps.some(({ kind }) => kind === "edit" || kind === "write")) return undefined;
  const wrong = wrongForm(fix, plainText(advice));
  if (GIVES_ORDERS.test(quote) || harmOfSentence(quote)) return undefined;
  // An error alone may be any command's, so the program is named where the whole form has no room.
  const [program, ...others] = unique(fix.fixed.map(({ failure }) => failure.command?.classification.program));
  const forms = [wrong, others.length === 0 && program].flatMap((form) => (form ? [[code(form), " fails with "]] : []));
  const wordings: Phrase[][] = [...forms, ["On "]];
  const lines = wordings.flatMap((start): Line[] => {
    const wordsWith = (error: string): Phrase[] => [...start, code(error), ": ", ...advice, "."];
    // An error's last words are often its cause, so it is cut only where the line has no room.
    const isShort = writtenOut(wordsWith(quote)).length <= LONGEST_LINE;
    const words = wordsWith(isShort ? quote : shorten(quote, LONGEST_ERROR));
    const text = writtenOut(words);
    return text.length <= LONGEST_LINE + LONGEST_ERROR / 2
      ? [{ section: "traps", words, about: subjectOfTrap(fix, text) }]
      : [];
  });
  return lines[0];
}
