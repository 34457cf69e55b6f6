// Tool calls and their results, as the steps of an open episode.
import type { Outcome, Step } from "../../../vault-schema/episode.ts";
import type { CallEvent, ResultEvent, ResultStatus, Tool } from "../events.ts";
import { judge, type Verdict } from "../outcome/judge.ts";
import { resolveFrom } from "../place.ts";
import { remotesIn } from "../projects/remote.ts";
import { cleanError, cleanName } from "./clean.ts";
import type { OpenEpisode, OpenStep, PendingCall } from "./open-episode.ts";
import { fileStep, planShellCall, type ShellCall, type Surroundings } from "./shell-call.ts";

/** More than any host runs at once. Older calls will get no result. */
const MAX_PENDING = 64;

const OUTCOMES: Record<ResultStatus, Outcome> = {
  ok: "ok",
  finished: "ok",
  error: "failed",
  blocked: "failed",
  refused: "refused",
  unknown: "unknown",
  void: "unknown",
};

function plan(tool: Tool, surroundings: Surroundings): Pick<ShellCall, "steps"> & Partial<ShellCall> {
  if (tool.kind === "shell") {
    const cwd = tool.cwd === undefined ? surroundings.cwd : resolveFrom(surroundings.cwd, tool.cwd);
    return planShellCall(tool.command, { ...surroundings, cwd });
  }
  let steps: Step[] = [];
  if ("paths" in tool) steps = tool.paths.flatMap((path) => fileStep(tool.kind, path, surroundings) ?? []);
  else if ("name" in tool) steps = [{ kind: tool.kind, text: cleanName(tool.name), outcome: "unknown" }];
  return { steps: steps.filter(({ text }) => text !== "").map((step) => [step, 0]) };
}

export function addCall(open: OpenEpisode, event: CallEvent, surroundings: Surroundings): void {
  const { steps, ...judging } = plan(event.tool, surroundings);
  if (steps.length === 0) return;
  const { callId, byPerson, agent } = event;
  const by: Step["by"] | false = byPerson ? "person" : agent !== undefined && "subagent";
  const under = byPerson ? undefined : (event.under && cleanName(event.under)) || open.under;
  const turn = open.turns.length - 1;
  for (const [index, [step, command]] of steps.entries()) {
    const marks = { ...(under && { under }), ...(by && { by }), ...(index > 0 && { chained: true as const }) };
    open.turns[turn]?.steps.push({ ...step, ...marks, awaiting: { callId, command } });
  }
  open.pending = [...open.pending.slice(-MAX_PENDING), { id: callId, turn, ...judging }];
}

function verdictsFor({ commands }: PendingCall, result: ResultEvent): Verdict[] {
  if (commands) return judge(commands, result);
  const outcome = OUTCOMES[result.status];
  return [{ outcome, errors: outcome === "failed" ? result.output.trim().split("\n", 1) : undefined }];
}

function settle(step: OpenStep, { outcome, errors = [] }: Verdict, root: string): void {
  delete step.awaiting;
  step.outcome = outcome;
  const lines = errors.map((line) => cleanError(line, root)).filter((line) => line !== "");
  if (lines.length > 0) step.errors = lines;
}

export function addResult(open: OpenEpisode, result: ResultEvent): void {
  const call = open.pending.findLast(({ id }) => id === result.callId);
  const turn = call && open.turns[call.turn];
  if (!call || !turn) return;
  open.pending = open.pending.filter(({ id }) => id !== call.id);
  const steps = turn.steps.filter(({ awaiting }) => awaiting?.callId === call.id);
  const verdicts = verdictsFor(call, result);

  // An edit that does not apply is the agent's own slip.
  const isSlip =
    !call.commands && (steps[0]?.kind === "edit" || steps[0]?.kind === "write") && verdicts[0]?.outcome === "failed";
  if (result.status === "void" || isSlip) {
    turn.steps = turn.steps.filter((step) => !steps.includes(step));
    return;
  }
  for (const [index, step] of steps.entries()) {
    const command = step.awaiting?.command ?? 0;
    const { outcome, errors } = verdicts[command] ?? { outcome: "unknown" };
    const isFirstOfCommand = step.kind === "shell" || index === 0;
    settle(step, { outcome, errors: isFirstOfCommand ? errors : undefined }, open.folder);
    if (step.kind === "skill" && outcome === "ok") open.under = step.text;
  }
  if (call.namesOrigin) open.remotes = [...new Set([...remotesIn(result.output).map(cleanName), ...open.remotes])];
}
