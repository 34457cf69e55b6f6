// Whether the handbook, as it stood when each session began, would have warned of that session's failures.
import { combinePatterns } from "../../src/mining/combine.ts";
import { findInSteps } from "../../src/mining/index.ts";
import type { Pattern } from "../../src/mining/pattern.ts";
import { type Project, readProject } from "../../src/mining/project.ts";
import { attemptAfter } from "../../src/mining/recoveries/attempts.ts";
import { errorsOf } from "../../src/mining/recoveries/detect.ts";
import { type Action, isEdit, passed } from "../../src/mining/timeline.ts";
import { stepOf } from "../../src/steps/index.ts";
import { groupBy, unique } from "../../vault-schema/tally.ts";

export interface HandbookCoverage {
  /** Failures with an error that an earlier session had met. */
  failures: number;
  /** Those of them that then passed with no edit to a file, which is all that a line can help with. */
  curable: number;
  warned: number;
  /** Lines whose command, or whose error, a session met after they were written. */
  linesTried: number;
  linesBorneOut: number;
  lines: number;
}

const errorsIn = (action: Action): string[] => [...errorsOf(action).keys()].map((signature) => `error ${signature}`);

function isCurable(failure: Action): boolean {
  const own = errorsIn(failure);
  const attempt = attemptAfter(failure, "", (action) => errorsIn(action).some((error) => own.includes(error)));
  return attempt?.worked === true && !failure.line.slice(failure.index, attempt.retry.index).some(isEdit);
}

/** Undefined if the session did not put the line to the test. */
function bearsOut({ signature: [subject = ""], steps }: Pattern, session: Action[]): boolean | undefined {
  const struck = session.filter((action) => errorsIn(action).includes(subject));
  const advised = session.filter(({ key, step }) => steps.some((own) => own.key === key) && step.outcome !== "unknown");
  if (subject.startsWith("command ")) return advised.length > 0 ? advised.some(passed) : undefined;
  return struck.length > 0
    ? struck.some(isCurable) && steps.every(({ key }) => advised.some((run) => run.key === key && passed(run)))
    : undefined;
}

function harmlessLines(project: Project, sessions: string[]): Pattern[] {
  const entries = project.entries.filter((entry) => sessions.includes(project.sessionOf(entry)));
  const lines = combinePatterns(findInSteps(readProject(entries)));
  return lines.filter(({ line, steps }) => line && steps.every((step) => stepOf(step).risks().length === 0));
}

export function handbookCoverage(project: Project): HandbookCoverage {
  const sessions = unique(project.entries.map(project.sessionOf));
  const actions = groupBy(project.lines.flat(), ({ session }) => session);
  const [met, verdicts] = [new Set<string>(), new Map<string, boolean[]>()];
  const counts = { failures: 0, curable: 0, warned: 0 };
  for (const [index, session] of sessions.entries()) {
    const [lines, own] = [harmlessLines(project, sessions.slice(0, index)), actions.get(session) ?? []];
    const repeated = own.filter((action) => errorsIn(action).some((error) => met.has(error)));
    counts.failures += repeated.length;
    counts.curable += repeated.filter(isCurable).length;
    counts.warned += repeated.filter((failure) =>
      lines.some(({ signature }) => errorsIn(failure).includes(signature[0] ?? "")),
    ).length;
    for (const error of own.flatMap(errorsIn)) met.add(error);
    for (const line of lines)
      verdicts.set(line.id, [...(verdicts.get(line.id) ?? []), bearsOut(line, own) ?? []].flat());
  }
  const tried = [...verdicts.values()].filter((own) => own.length > 0);
  const borneOut = tried.filter((own) => own.filter(Boolean).length > own.length / 2);
  return { ...counts, lines: verdicts.size, linesTried: tried.length, linesBorneOut: borneOut.length };
}
