// A fix as one line: the wrong form, its error, and the cure.
import type { LineSubject } from "../../../vault-schema/finding.ts";
import { code, type Phrase } from "../../../vault-schema/markdown.ts";
import { commonest, share, unique } from "../../../vault-schema/tally.ts";
import { commandName, hidesScript } from "../../steps/command.ts";
import { plainName } from "../../steps/corrected.ts";
import { harmOfSentence } from "../../steps/index.ts";
import { withoutFlavour } from "../../steps/key.ts";
import { plainText } from "../../text/series.ts";
import { hasRole } from "../../tools/index.ts";
import type { Line } from "../pattern.ts";
import { namedWords } from "../recoveries/differences.ts";
import type { Fix } from "../recoveries/fixes.ts";
import { usualVariables } from "../recoveries/necessity.ts";
import type { Remedy } from "../recoveries/remedy.ts";
import { shortenError } from "../recoveries/signature.ts";
import { cellsOf, startOf } from "../templates/cells.ts";
import { templateOf, textOf } from "../templates/template.ts";
import { LONGEST_LINE, subjectOf } from "./lines.ts";

const LONGEST_TRAP = LONGEST_LINE + 40;
/** An error is cut only where the line is full, and never to less than this. */
const ROOM_FOR_ERROR = 80;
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
  if (commonest(failures, startOf).length <= failures.length / 2) return command.classification.path;
  const name = commandName(command);
  // With options among the words of its name, or for a part of the tests, only the whole command reads right.
  if (!command.text.includes(name) || withoutFlavour(first.key) !== first.key) return textOf(templateOf(failures));
  const { settings } = cellsOf(first);
  const faults = differences.flatMap(({ kind, what }) => {
    // Where it was started in another way, an option that was left out too is not what failed.
    if (kind === "drop" ? differences[0]?.kind === "program" : kind !== "avoid" || name.split(" ").includes(what))
      return [];
    const option = settings.find(({ value }) => kind === "avoid" && value === what);
    return option ? `${option.stem} ${what}` : what.replace(/=$/, "");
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
    const room = LONGEST_TRAP - writtenOut(wordsWith("…")).length;
    const words = wordsWith(shortenError(quote, Math.max(room, ROOM_FOR_ERROR)));
    const text = writtenOut(words);
    return text.length <= LONGEST_TRAP ? [{ section: "traps", words, about: subjectOfTrap(fix, text) }] : [];
  });
  return lines[0];
}
