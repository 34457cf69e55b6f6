// Which command of a compound call a failure belongs to.
import { hasRole } from "../../tools/index.ts";
import type { ErrorLine } from "./output.ts";
import type { PlannedCommand } from "./planned.ts";
import { type OutputLine, SUBCOMMAND_WORDS } from "./signs.ts";

/** These print their own name when they fail, so they are never blamed without it. */
const SELF_NAMING = /^(?:mkdir|rm|rmdir|cp|mv|ln|touch|chmod|chown|export|unset|source|\.|kill|pkill|tar)$/;

/** Enough for any call that a person could follow; the rest repeat them. */
const MAX_ERROR_LINES = 12;

/** The affinity from which a line counts as naming its command. */
export const NAMED = 6;

function wordsIn(text: string): string[] {
  return text.slice(0, 400).match(/[\w@.][\w@./-]*\w|--[\w-]+/g) ?? [];
}

function subcommandWords({ path }: PlannedCommand): (typeof SUBCOMMAND_WORDS)[string] | undefined {
  const verb = path[1] ?? "";
  return path[0] === "git" && Object.hasOwn(SUBCOMMAND_WORDS, verb) ? SUBCOMMAND_WORDS[verb] : undefined;
}

/** How strongly one line points at a command: 0 if not at all. */
export function affinity(command: PlannedCommand, { sign, text, line }: ErrorLine, lines: OutputLine[]): number {
  const [program = "", ...subcommands] = command.path;
  if (text.startsWith(`${program}: `) || text.endsWith(`not found: ${program}`)) return NAMED + 2;
  if (subcommandWords(command)?.fails.test(text)) return NAMED;

  const words = wordsIn(`${lines[line]?.raw.slice(0, -text.length)} ${text}`);
  const task = subcommands.at(-1);
  const isSpecific = (word: string): boolean => /^--|[./]/.test(word) && word.length > 3;
  const operands = wordsIn(command.text).filter(isSpecific);
  let score = 0;
  // A runner's summary or prefix names the task that failed.
  if (task && wordsIn(task).every((word) => words.includes(word))) score += sign.weight === 1 ? 4 : 2;
  if (words.includes(program)) score += 1;
  if (operands.some((operand) => words.includes(operand))) score += 2;
  if (command.check && sign.checks?.includes(command.check)) score += 3;
  else if (command.check && command.check !== "format" && sign.checks && sign.checks[0] !== "test") score += 2;
  if (program === "git" && text.startsWith("fatal: ")) score += 2;
  if (program === "gh" && /^(?:GraphQL|HTTP \d|pull request|a pull request|aborted|unknown flag)/i.test(text))
    score += 3;
  if (/^(?:python|pytest)/.test(program) && text.startsWith("Traceback")) score += 4;
  return score;
}

/** Without evidence, how likely a command is to have failed: a check most, and one that only reads least. */
function prior({ kind, check, path: [program = "", verb] }: PlannedCommand): number {
  if (kind === "look" || kind === "write" || SELF_NAMING.test(program)) return 0;
  if (kind === "vcs-look" || check === "format" || (program === "git" && verb === "add")) return 0.2;
  if (hasRole(program, "versionControl") || /^(?:gh|glab)$/.test(program)) return 0.4;
  return kind === "check" ? 0.8 : 0.6;
}

/** The output shows that it got through, and so did all before it. */
function isSeenToPass(command: PlannedCommand, lines: OutputLine[]): boolean {
  const succeeds = subcommandWords(command)?.succeeds;
  return succeeds !== undefined && lines.some(({ text }) => succeeds.test(text));
}

/** Runners announce each task as they start it: `> shop@1.0.0 build`, `[lint] $ eslint .` */
function isSeenToStart({ path }: PlannedCommand, lines: OutputLine[]): boolean {
  const task = path.length > 1 ? path.at(-1) : undefined;
  return lines.some(
    ({ raw }) => raw.startsWith(`[${task}] `) || (/^[>$] /.test(raw) && raw.split(" ", 5).includes(task ?? "\n")),
  );
}

/** Of commands that ran in turn, leaves out those that the output shows to lie before the failure. */
export function notYetPassed(chain: PlannedCommand[], lines: OutputLine[]): PlannedCommand[] {
  const passed = chain.findLastIndex((command) => isSeenToPass(command, lines));
  const started = chain.findLastIndex((command) => isSeenToStart(command, lines));
  const rest = chain.slice(Math.max(passed + 1, started));
  return rest.length > 0 ? rest : chain.slice(-1);
}

/** The likeliest of the suspects, and of equals the first, since it would have stopped the others. */
export function blame(
  suspects: PlannedCommand[],
  errors: ErrorLine[],
  lines: OutputLine[],
): PlannedCommand | undefined {
  if (suspects.length <= 1) return suspects[0];
  const proofs = errors.filter(({ sign }) => sign.proof !== "hint");
  const evidence = (proofs.length > 0 ? proofs : errors).slice(-MAX_ERROR_LINES);
  const scores = suspects.map(
    (command) => prior(command) + Math.max(0, ...evidence.map((error) => affinity(command, error, lines))),
  );
  return suspects[scores.indexOf(Math.max(...scores))];
}
