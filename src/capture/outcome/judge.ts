// The outcome of each command of a shell call, from the call's one exit code and its output.
import type { StepOutcome } from "../../../vault-schema/episode.ts";
import type { Result } from "../../hosts/events.ts";
import { blame, notYetPassed } from "./blame.ts";
import { hiddenFailures } from "./hidden-failures.ts";
import { findErrorLines, outputLines } from "./output.ts";
import { lastChainOf, type PlannedCommand } from "./planned.ts";
import { isParserError } from "./powershell.ts";
import { errorsToQuote } from "./quotes.ts";
import { type Section, splitIntoSections } from "./sections.ts";
import type { OutputLine } from "./signs.ts";
import { admitsFailure, isWrapper, unproven } from "./unproven.ts";

export interface Judged {
  outcome: StepOutcome;
  /** Not yet redacted. */
  errors?: string[];
}

/** The shell gave up before the commands: a mistake in the agent's command line, which says nothing about them. */
const NEVER_STARTED =
  /^(?:\(eval\)|\S*sh):.{0,20}(?:\bcd:.*no such file|parse error|syntax error|unmatched|unexpected EOF)/i;

/** Interrupted, killed, or cut off by a closed pipe. The last two are Ctrl+C on Windows. */
const SIGNALLED = new Set([130, 137, 141, 143, 144, 0xc000013a, 0xc000013a | 0]);
/** Below this, robocopy's exit code only says what it copied. */
const ROBOCOPY_FAILS = 8;

/** These answer "no" with exit code 1 and no error. */
const ANSWERS_BY_EXIT_CODE =
  /^(?:[ef]?grep|rg|test|\[\[?|diff|cmp|which|command|type|pgrep|pkill|lsof|false|findstr|where|fc)$/;

function answersByExitCode({ kind, path, filter }: PlannedCommand): boolean {
  return kind === "vcs-look" || filter === "failures" || filter === "other" || ANSWERS_BY_EXIT_CODE.test(path[0] ?? "");
}

/** The command that gave the call its exit code, and its verdict: a search that found nothing has not failed. */
function findExit(sections: Section[], lines: OutputLine[], result: Result): [PlannedCommand, Judged] | undefined {
  const all = sections.flatMap(({ commands }) => commands);
  const last = sections.findLast(({ commands }) => commands.length > 0);
  if (!last) return undefined;
  // The host may print the error stream after all markers.
  const lastLines = sections.at(-1)?.lines.length ? (sections.at(-1)?.lines ?? []) : lines;
  const errors = findErrorLines(lastLines);
  const lastChain = lastChainOf(last.commands);

  const isQuiet = errors.every(({ sign }) => sign.proof === "hint");
  const search = lastChain.findLast(answersByExitCode);
  const isOnlyExplanation = errors.length === 0 || lastChain.every((command) => command.masked || !command.text);
  if (search && result.exitCode === 1 && isQuiet && isOnlyExplanation) return [search, { outcome: "ok" }];

  const unmasked = last.commands.filter(({ masked }) => !masked);
  // `exit ${PIPESTATUS[0]}` passes on the code of an earlier command.
  const passesCodeOn = all.at(-1)?.path[0] === "exit";
  const suspects = unmasked.length > 0 && !passesCodeOn ? unmasked : last.commands;
  const culprit = blame(notYetPassed(suspects, lastLines), errors, lastLines);
  if (!culprit) return undefined;
  if (SIGNALLED.has(result.exitCode ?? 0) && isQuiet) return [culprit, { outcome: "unknown" }];
  if (culprit.path[0] === "robocopy" && (result.exitCode ?? ROBOCOPY_FAILS) < ROBOCOPY_FAILS)
    return [culprit, { outcome: "ok" }];
  // The exit code is that of its filter.
  if (culprit.masked && culprit.filter && !passesCodeOn) return [culprit, { outcome: "ok" }];
  return [culprit, { outcome: "failed", errors: errorsToQuote(errors, result.isCut ? [] : lastLines) }];
}

function hiddenVerdicts(sections: Section[], isCut: boolean): Map<PlannedCommand, Judged> {
  const verdicts = new Map<PlannedCommand, Judged>();
  for (const section of sections) {
    for (const command of unproven(section, isCut)) verdicts.set(command, { outcome: "unknown" });
    for (const [command, errors] of hiddenFailures(section)) {
      verdicts.set(command, {
        outcome: "failed",
        errors: errorsToQuote(errors, section.commands.length === 1 ? section.lines : []),
      });
    }
  }
  return verdicts;
}

/** Follows `&&` and `||` to tell which of the other commands ran. `exited` ended the call. */
function followChains(
  commands: PlannedCommand[],
  known: Map<PlannedCommand, Judged>,
  exited: PlannedCommand | undefined,
): Judged[] {
  let isFailing = false;
  let hasEnded = false;
  return commands.map((command) => {
    const { joined, background, within, filter } = command;
    const isSkipped = hasEnded || (joined === "&&" && isFailing) || (joined === "||" && !isFailing);
    const verdict = known.get(command);
    if (isSkipped && command !== exited && (hasEnded || verdict?.outcome !== "failed")) return { outcome: "unknown" };
    isFailing = verdict?.outcome === "failed" && !filter;
    hasEnded = command === exited;
    return verdict ?? { outcome: background || within === "branch" || within === "function" ? "unknown" : "ok" };
  });
}

/** One verdict for each command, in their order. */
export function judge(planned: PlannedCommand[], result: Result): Judged[] {
  const { status, output, isCut = false } = result;
  if (status === "refused" || status === "blocked") return planned.map(() => ({ outcome: "refused" }));
  if (status === "unknown" || status === "void") return planned.map(() => ({ outcome: "unknown" }));
  const commands = planned.map((command) =>
    status === "finished" || (status === "ok" && command.mayFailUnseen) ? { ...command, masked: true } : command,
  );
  const last = commands.at(-1);
  const hasLostCode =
    status === "ok" && last && !last.masked && !isCut && isWrapper(last) && admitsFailure(last, output);
  if (status !== "error" && !hasLostCode && !commands.some(({ masked, text }) => masked && text)) {
    return followChains(commands, new Map(), undefined);
  }

  const lines = outputLines(output);
  const hasNotStarted = status === "error" && (NEVER_STARTED.test(lines[0]?.raw ?? "") || isParserError(output));
  if (hasNotStarted) return planned.map(() => ({ outcome: "unknown" }));
  const sections = splitIntoSections(commands, lines);
  const verdicts = hiddenVerdicts(sections, isCut);
  // The closing lines may be those of an earlier command, which has then been blamed already.
  if (hasLostCode && ![...verdicts.values()].some(({ outcome }) => outcome === "failed")) {
    verdicts.set(last, { outcome: "failed", errors: errorsToQuote(findErrorLines(lines), lines) });
  }
  const exit = status === "error" ? findExit(sections, lines, result) : undefined;
  if (exit) {
    const [culprit, verdict] = exit;
    // The same lines cannot also prove that another command failed.
    for (const [command, { errors }] of verdicts) {
      if (culprit.text && errors?.[0] && errors[0] === verdict.errors?.[0]) verdicts.delete(command);
    }
    const before = commands[commands.indexOf(culprit) - 1];
    if (culprit.joined === "||" && before && !before.filter && !verdicts.has(before)) {
      verdicts.set(before, { outcome: "failed" });
    }
    if (verdict.outcome !== "ok" || !verdicts.has(culprit)) verdicts.set(culprit, verdict);
  }
  return followChains(commands, verdicts, exit?.[0]);
}
