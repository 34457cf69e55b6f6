// How a project's patterns bear on each other: recoveries as a workflow's pitfalls, and shared runs of steps under See also.
import { countSessions } from "../../vault-schema/tally.ts";
import { stepOf } from "../steps/index.ts";
import { isReady } from "./draft/confidence.ts";
import { needsRequest } from "./draft/effects.ts";
import type { Pattern, ProcedureStep } from "./pattern.ts";
import type { Recovery } from "./recoveries/detect.ts";
import type { Action } from "./timeline.ts";
import type { Workflow } from "./workflows/one-purpose.ts";

const MAX_PITFALLS = 4;

/** How many actions before a run's step its failed attempt may lie. */
const RETRY_SPAN = 8;

/** What the workflow does anyway is no risk of the fix's. */
function needsApproval(fix: Pattern, workflow: Pattern): boolean {
  const isNew = ({ key }: ProcedureStep): boolean => !workflow.steps.some((own) => own.key === key);
  const isRisky = ({ kind, text }: ProcedureStep): boolean =>
    !workflow.steps.some((own) => own.text === text) && stepOf({ kind, text }).risks().length > 0;
  return fix.steps.some((step) => isRisky(step) || (isNew(step) && needsRequest(step)));
}

function commandKeys({ steps }: Pattern): string[] {
  return steps.filter(({ partial }) => !partial).map(({ key }) => key);
}

/** A part has fewer steps than its whole, so these links form no cycle. */
function isPartOf(part: Pattern, whole: Pattern): boolean {
  const [own, all] = [commandKeys(part), commandKeys(whole)];
  return own.length >= 2 && own.length < all.length && own.every((key) => all.includes(key));
}

function occursIn({ failures }: Recovery, taken: Set<Action>): boolean {
  const inRuns = failures.filter((failure) =>
    failure.line
      .slice(failure.index, failure.index + RETRY_SPAN)
      .some((action) => action.key === failure.key && taken.has(action)),
  );
  return countSessions(inRuns) >= Math.min(2, countSessions(failures) / 2);
}

export function linkPatterns(workflows: Workflow[], recoveries: Recovery[]): Pattern[] {
  const linked = workflows.map(({ pattern, runs }): Pattern => {
    const taken = new Set(runs.flatMap((run) => [...run.taken.values()]));
    const met = recoveries.filter(
      (recovery) =>
        recovery.pattern.merits.specificity > 0.5 && recovery.pattern.doubts.length === 0 && occursIn(recovery, taken),
    );
    // A fix that needs approval stays a draft of its own, so that it cannot ride in on a workflow's.
    const advised = met.filter((recovery) => !needsApproval(recovery.pattern, pattern)).slice(0, MAX_PITFALLS);
    const parts = workflows.filter((other) => isPartOf(other.pattern, pattern) && isReady(other.pattern));
    return {
      ...pattern,
      pitfalls: advised.flatMap(({ pitfall }) => (pitfall ? [pitfall] : [])),
      related: [...parts, ...met.filter((recovery) => !advised.includes(recovery))].map((other) => other.pattern.id),
    };
  });
  return [...linked, ...recoveries.map(({ pattern }) => pattern)];
}
