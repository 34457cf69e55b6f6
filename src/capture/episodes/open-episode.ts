// An episode that may still grow. It is saved between scans, so all of its text is redacted.
import type { Cost, Episode, LedgerStep, Turn } from "../../../vault-schema/episode.ts";
import type { PlannedCommand } from "../outcome/planned.ts";
import { titleOf } from "../words/title.ts";
import type { Clock } from "./clock.ts";
import { costsOf, type TimedStep } from "./cost.ts";

/** Until its last result arrives, a step knows its call and which of the call's commands it is. */
export interface OpenStep extends TimedStep {
  awaiting?: { callId: string; command: number };
}

export interface OpenTurn extends Turn {
  steps: OpenStep[];
}

export interface PendingCall {
  id: string;
  /** The index of the turn that holds its steps. */
  turn: number;
  commands?: PlannedCommand[];
  namesOrigin?: boolean;
  /** Any line of its output may come from an excluded project or path. */
  isVisit?: boolean;
  /** It has had a result, and goes on in the background. */
  isInBackground?: boolean;
}

export interface OpenEpisode extends Omit<Episode, "title" | "turns"> {
  turns: OpenTurn[];
  pending: PendingCall[];
  clock: Clock;
  /** What the last reply said that the agent would do next. */
  announced?: string;
  /** The skill or slash command that is directing the agent. */
  under?: string;
  /** The title of the episode from which it carries on. */
  continued?: string;
  /** A reply that no work has followed yet. Until one does or the next prompt comes, it stands in for `answer`. */
  lastReply?: { brief: string; asks: boolean };
  /** The conversation was compacted. A fork may begin there, so the next event starts an episode. */
  compacted?: boolean;
  /** Some of its work was in an excluded project or path, and is left out. */
  hasVisited?: boolean;
}

function isRepeatedEdit(step: LedgerStep, before: LedgerStep | undefined): boolean {
  if (step.kind !== "edit" || (before?.kind !== "edit" && before?.kind !== "write")) return false;
  const isAlike = step.outcome === before.outcome && step.under === before.under && !step.version && !before.version;
  return step.text === before.text && isAlike && !step.chained;
}

/** With only the fields that are set, as it is when read back from the ledger. */
function toStep(open: OpenStep, cost: Cost | undefined): LedgerStep {
  const { kind, text, outcome, errors, folder, under, by, chained, description, args, version, refusedBy } = open;
  const step: LedgerStep = { kind, text, outcome };
  if (folder) step.folder = folder;
  if (under) step.under = under;
  if (by) step.by = by;
  if (chained) step.chained = chained;
  if (description) step.description = description;
  if (args) step.args = args;
  if (version) step.version = version;
  if (refusedBy) step.refusedBy = refusedBy;
  if (errors) step.errors = errors;
  if (cost) step.cost = cost;
  return step;
}

function settledSteps(steps: OpenStep[], costs: Map<TimedStep, Cost>): LedgerStep[] {
  // The rest of a call needs its first step, which has the description.
  const isKept = (step: OpenStep, index: number): boolean =>
    !isRepeatedEdit(step, steps[index - 1]) || (!!step.description && !!steps[index + 1]?.chained);
  return steps.filter(isKept).map((step) => toStep(step, costs.get(step)));
}

/** Not a subagent that only read, whose findings its parent reports, nor work that was all in something excluded. */
export function isWorthKeeping({ subagent, turns, pending, hasVisited }: OpenEpisode): boolean {
  if (hasVisited && turns.every(({ prompt, steps }) => prompt === "" && steps.length === 0)) return false;
  return (
    subagent === undefined ||
    turns.some(({ steps }) => steps.some(({ awaiting }) => !awaiting)) ||
    pending.some(({ isInBackground }) => isInBackground)
  );
}

/** The episode as it stands. */
export function toEpisode(open: OpenEpisode): Episode {
  const { pending: _pending, under: _under, compacted: _compacted, clock: _clock, ...rest } = open;
  const { announced: _announced, hasVisited: _hasVisited, continued, lastReply, ...fields } = rest;
  const answer = lastReply?.brief ?? open.answer;
  const costs = costsOf(open.turns.flatMap(({ steps }) => steps));
  const turns = open.turns.map((turn) => ({ ...turn, steps: settledSteps(turn.steps, costs) }));
  const title = titleOf({ ...open, answer }, continued);
  return { ...fields, title, turns, answer, remotes: [...open.remotes], highlights: [...open.highlights] };
}
