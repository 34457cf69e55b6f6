// The risks in an imported skill, where sentences, diagrams and other languages stand beside commands.
import type { Passage } from "../../vault-schema/passages.ts";
import { evidentCommands } from "../procedure/index.ts";
import {
  isWellKnown,
  type LocatedRisk,
  linesOf,
  locateRisks,
  looksLikeCommand,
  shellOf,
  UNKNOWN_PROGRAM,
  UNPARSED,
} from "../steps/index.ts";

/** How a sentence or a list item begins. `Remove-Item` and `Scripts/run` are programs. */
const OPENS_A_SENTENCE = /^(?![A-Z][a-z]+-[A-Z])[A-Z\d*•-][^/]*$/;
const LIST_MARKER = /^(?:\d+[.)]|[*•-]) +/;

/** Whether a risk counts outside a shell block. One of a known program does; one guessed from a name needs text that reads as a command. */
function holdsInProse({ isGuess, action }: LocatedRisk): boolean {
  if (!action) return true;
  const [isSentence, words] = [OPENS_A_SENTENCE.test(action.argv[0] ?? ""), action.argv.join(" ")];
  if (!isGuess) return !isSentence || action.argv.some(isWellKnown);
  return !isSentence && (action.script !== undefined || looksLikeCommand(words));
}

function isUnknown({ action }: LocatedRisk): boolean {
  return !isWellKnown(action?.command.program ?? "");
}

/** A list's marker, or one apostrophe in a sentence, hides commands from the parser. So a block is read by lines too. */
function risksByLine(source: string): LocatedRisk[] {
  const { parsed } = shellOf(source);
  return linesOf(source)
    .filter((line) => !parsed || LIST_MARKER.test(line))
    .flatMap((line) => locateRisks(line.replace(LIST_MARKER, "")))
    .filter((risk) => risk.kind !== "unclear" && !(risk.isGuess && isUnknown(risk)) && holdsInProse(risk));
}

/** Gives the risks of one command or block of these passages. */
export function manualJudge(passages: Passage[]): (source: string) => LocatedRisk[] {
  const commands = evidentCommands({ passages });
  const [blocks, lines] = [new Set(commands), new Set(commands.flatMap(linesOf))];
  function holds(risk: LocatedRisk, source: string): boolean {
    // A block that is labelled as shell may hold output or a sample, which is no broken command.
    if (risk.reason === UNPARSED) return blocks.has(source) && looksLikeCommand(risk.line);
    if (risk.reason === UNKNOWN_PROGRAM) return false;
    if (blocks.has(source)) return true;
    return risk.kind === "unclear" && risk.action ? lines.has(risk.line) : holdsInProse(risk);
  }
  return (source) =>
    [...locateRisks(source).filter((risk) => holds(risk, source)), ...risksByLine(source)].map((risk) => ({
      ...risk,
      line: risk.line.replace(LIST_MARKER, ""),
    }));
}
