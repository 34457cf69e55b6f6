// The failures that came back in a later session.
import { appliesTo } from "../../../vault-schema/contents.ts";
import { ledgerId } from "../../../vault-schema/ledger-entry.ts";
import { commonest, compareText, countSessions, groupBy, share, sumBy, unique } from "../../../vault-schema/tally.ts";
import { isStrike, type Trap, trapOf } from "../../lifecycle/use/strikes.ts";
import { quoteOf } from "../../mining/recoveries/signature.ts";
import { fixesForOutput } from "../../procedure/index.ts";
import type { Answered } from "./answers.ts";
import type { Answer, Failure, Toll } from "./costs.ts";
import type { Setback } from "./setbacks.ts";

/** The setbacks of one failure in one project, oldest first. */
export interface Recurrence {
  setbacks: Setback[];
  cure: Answered | undefined;
}

/** The curator stands behind these, so what they cure is a trap even if it looks like a compile error. */
const PROVEN: Answer["state"][] = ["live", "ready", "waiting"];

type Cure = Answered & { trap: Trap };

function isCuredBy({ step, line, path, isOrdinary }: Setback, { lesson, trap }: Cure): boolean {
  // Behind every red test may stand a runner's line that some fix quotes too.
  const shown = isOrdinary ? { ...step, errors: [line] } : step;
  // In its own evidence, it does not matter through which wrapper the command ran.
  const isEvidence = lesson.runs.some((run) => run.path === path);
  return isStrike(shown, trap) || (isEvidence && fixesForOutput(trap.failures, line).length > 0);
}

function cureFor(setbacks: Setback[], cures: Cure[]): Answered | undefined {
  // Alike as they are, they print few lines between them, and those rule out most cures at once.
  const printed = unique(setbacks.flatMap(({ step, line }) => [line, ...(step.errors ?? [])])).join("\n");
  return cures
    .filter(({ lesson }) => appliesTo(lesson, setbacks[0]?.project))
    .filter(({ trap }) => trap.refused.length > 0 || fixesForOutput(trap.failures, printed).length > 0)
    .find((cure) => share(setbacks, (one) => isCuredBy(one, cure)) >= 0.5);
}

function isWorthTelling({ setbacks, cure }: Recurrence): boolean {
  if (unique(setbacks.map(({ occasion }) => occasion)).length < 2) return false;
  return (cure && PROVEN.includes(cure.answer.state)) || share(setbacks, ({ isOrdinary }) => isOrdinary) < 0.5;
}

/** A failure on the way to another's cure has been paid for. */
function coveredAmong(setbacks: Setback[]): Set<Setback> {
  const covered = new Set<Setback>();
  for (const own of groupBy(setbacks, ({ path }) => path).values()) {
    let paidUntil = 0;
    for (const setback of own.sort((a, b) => a.span[0] - b.span[0])) {
      if (setback.span[0] < paidUntil) covered.add(setback);
      else paidUntil = setback.span[1];
    }
  }
  return covered;
}

export function findRecurrences(all: Setback[], answers: Answered[]): Recurrence[] {
  const cures = answers
    .map((answered) => ({ ...answered, trap: trapOf(answered.lesson) }))
    .filter(({ trap }) => trap.failures.length + trap.refused.length > 0);
  const alike = [...groupBy(all, ({ project, signature }) => `${project} ${signature}`)].map(([key, setbacks]) => ({
    key,
    setbacks,
    cure: cureFor(setbacks, cures),
  }));
  // One cure may be for an error that is worded in several ways.
  const joined = groupBy(alike, ({ key, setbacks, cure }) =>
    cure ? `${setbacks[0]?.project} ${cure.lesson.path}` : key,
  );
  const found = [...joined.values()]
    .map((group) => ({
      setbacks: group.flatMap(({ setbacks }) => setbacks).sort((a, b) => compareText(a.started, b.started)),
      cure: group[0]?.cure,
    }))
    .filter(isWorthTelling);
  const covered = coveredAmong(found.flatMap(({ setbacks }) => setbacks));
  return found.map(({ setbacks, cure }) => ({
    setbacks: setbacks.map((setback) => (covered.has(setback) ? { ...setback, calls: 0, seconds: 0 } : setback)),
    cure,
  }));
}

export function entriesOf(sightings: { path: string; started: string }[]): string[] {
  return unique(sightings.toSorted((a, b) => compareText(b.started, a.started)).map(({ path }) => path));
}

export function tollOf(setbacks: Setback[]): Toll {
  return {
    sessions: countSessions(setbacks),
    times: setbacks.length,
    calls: sumBy(setbacks, ({ calls }) => calls),
    seconds: sumBy(setbacks, ({ seconds }) => seconds),
    entries: entriesOf(setbacks),
  };
}

export function failureOf({ setbacks, cure }: Recurrence): Failure {
  const toll = tollOf(setbacks);
  const usual = commonest(setbacks, ({ command }) => command);
  const { project, started, path, step } = setbacks.at(-1) as Setback;
  const lines = commonest(setbacks, ({ signature }) => signature).map(({ line }) => line);
  return {
    project,
    error: step.outcome === "refused" ? "refused" : quoteOf(lines),
    ...(usual.length > setbacks.length / 2 && { command: usual[0]?.command }),
    ...toll,
    last: started,
    answer: cure?.answer ?? { state: "none", words: "no proven cure", command: ["show", ledgerId(path) ?? path] },
  };
}
