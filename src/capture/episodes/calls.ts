// Tool calls and their results, as the steps of an open episode.

import type { LedgerStep, Refuser, StepOutcome } from "../../../vault-schema/episode.ts";
import type { CallEvent, ResultEvent, ResultStatus, Tool } from "../../hosts/events.ts";
import { replacementsIn } from "../../hosts/reading/replacements.ts";
import { stepOf } from "../../steps/index.ts";
import { GATE_MARK } from "../../text/gate-mark.ts";
import { textIn } from "../../text/text-in.ts";
import { type Judged, judge } from "../outcome/judge.ts";
import { denial, hookReason, toolError } from "../outcome/reasons.ts";
import { resolveFrom } from "../place.ts";
import { remotesIn } from "../projects/remote.ts";
import { isAbout } from "../words/announcement.ts";
import { argumentsOf } from "./arguments.ts";
import { cleanDescription, cleanError, cleanName } from "./clean.ts";
import type { OpenEpisode, OpenStep, PendingCall } from "./open-episode.ts";
import { fileStep, planShellCall, type ShellCall, type Surroundings } from "./shell-call.ts";
import { versionEditOf } from "./version-edits.ts";

/** More than any host runs at once. Older calls will get no result. */
const MAX_PENDING = 64;

const OUTCOMES: Record<ResultStatus, StepOutcome> = {
  ok: "ok",
  finished: "ok",
  error: "failed",
  blocked: "failed",
  refused: "refused",
  unknown: "unknown",
  void: "unknown",
};

function plan(
  tool: Exclude<Tool, { kind: "other" }>,
  input: unknown,
  surroundings: Surroundings,
): Pick<ShellCall, "steps"> & Partial<ShellCall> {
  if (tool.kind === "shell") {
    const { cwd } = tool;
    return planShellCall(
      tool.command,
      cwd === undefined ? surroundings : { ...surroundings, cwd: resolveFrom(surroundings.cwd, cwd) },
      tool.shell,
    );
  }
  const replacements = tool.kind === "edit" ? (tool.replacements?.() ?? replacementsIn(input)) : [];
  const steps: (LedgerStep | undefined)[] =
    "paths" in tool
      ? tool.paths.map((path) => {
          const step = fileStep(tool.kind, path, surroundings);
          return step && { ...step, version: versionEditOf(replacements, path) };
        })
      : [{ kind: tool.kind, text: cleanName(tool.name), outcome: "unknown" }];
  return { steps: steps.filter((step): step is LedgerStep => !!step?.text).map((step) => [step, 0]) };
}

/** Whether the call touches something excluded, or follows one that did, so that its description may tell of that. */
interface Visiting {
  isVisit: boolean;
  isAfterVisit: boolean;
}

function descriptionOf(
  { tool }: CallEvent,
  announced: string | undefined,
  steps: ShellCall["steps"],
): string | undefined {
  if (tool.kind === "shell" && tool.description) return tool.description;
  if (announced === undefined || (tool.kind !== "shell" && tool.kind !== "mcp")) return undefined;
  const keys = steps.flatMap(([step]) => (step.kind === tool.kind && stepOf(step).key) || []);
  return isAbout(announced, keys) ? announced : undefined;
}

export function addCall(open: OpenEpisode, event: CallEvent, surroundings: Surroundings, visiting: Visiting): void {
  const { callId, byPerson, agent, tool, input } = event;
  if (tool.kind === "other") return;
  const { announced } = open;
  if (tool.kind !== "skill") open.announced = undefined;
  if (visiting.isVisit && tool.kind === "mcp") return;
  const { steps, commands, namesOrigin } = plan(tool, input, surroundings);
  if (steps.length === 0) return;

  const { root, cwd, exclusion } = surroundings;
  const mentionsExcluded = (text = ""): boolean => !exclusion.isEmpty && exclusion.isMentionedIn(text, cwd);
  const isVisit = visiting.isVisit || (tool.kind === "mcp" && !exclusion.isEmpty && mentionsExcluded(textIn(input)));
  const keepsWords = !isVisit && !visiting.isAfterVisit;
  const said = keepsWords && !byPerson ? descriptionOf(event, announced, steps) : undefined;
  const description = said && !mentionsExcluded(said) ? cleanDescription(said, root) : undefined;
  const args = tool.kind === "mcp" ? argumentsOf(tool.name, input, root, keepsWords) : undefined;

  const by = byPerson ? "person" : agent === undefined ? undefined : "subagent";
  const under = byPerson ? undefined : (event.under && cleanName(event.under)) || open.under;
  const turn = open.turns.length - 1;
  const at = { calls: open.clock.calls, milliseconds: open.clock.milliseconds };
  for (const [index, [{ kind, text, outcome, folder, version }, command]] of steps.entries()) {
    const step: OpenStep = { kind, text, outcome, folder, version, under, by, at, awaiting: { callId, command } };
    open.turns[turn]?.steps.push(Object.assign(step, index > 0 ? { chained: true } : { description, args }));
  }
  if (open.pending.length > MAX_PENDING) open.pending.shift();
  open.pending.push({ id: callId, turn, commands, ...(isVisit ? { isVisit } : { namesOrigin }) });
}

/** Wellworn's own gate refuses a message, and is no rule of the project's about the command. */
function refuserOf({ refusedBy, isRefuserInferred, output }: ResultEvent, isMcp: boolean): Refuser | undefined {
  return (isMcp && isRefuserInferred) || output.includes(GATE_MARK) ? undefined : refusedBy;
}

function verdictsFor({ commands }: PendingCall, result: ResultEvent, isMcp: boolean): Judged[] {
  const { status, output } = result;
  const verdicts: Judged[] = commands ? judge(commands, result) : [{ outcome: OUTCOMES[status] }];
  const outcome = verdicts[0]?.outcome;
  if (outcome === "failed" && !commands) return [{ outcome, errors: [toolError(output)] }];
  if (outcome !== "refused") return verdicts;
  if (result.said) return verdicts.map(() => ({ outcome, errors: [result.said ?? ""] }));
  const errors = refuserOf(result, isMcp) === "hook" ? [hookReason(output)] : isMcp ? [denial(output)] : [];
  return verdicts.map(() => ({ outcome, errors }));
}

function settle(step: OpenStep, { outcome, errors = [] }: Judged, root: string): void {
  step.outcome = outcome;
  const lines = errors.map((line) => cleanError(line, root)).filter((line) => line !== "");
  step.errors = lines.length > 0 ? lines : undefined;
}

export function pendingCall({ pending }: OpenEpisode, callId: string): PendingCall | undefined {
  return pending.findLast(({ id }) => id === callId);
}

export function addResult(open: OpenEpisode, result: ResultEvent, { exclusion, cwd }: Surroundings): void {
  const call = pendingCall(open, result.callId);
  const turn = call && open.turns[call.turn];
  if (!call || !turn) return;
  if (result.isProvisional) call.isInBackground = true;
  else open.pending = open.pending.filter(({ id }) => id !== call.id);
  const steps = turn.steps.filter(({ awaiting }) => awaiting?.callId === call.id);
  const verdicts = verdictsFor(call, result, steps[0]?.kind === "mcp");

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
    const namesExcluded = outcome === "refused" && exclusion.isMentionedIn(errors?.[0] ?? "", cwd);
    settle(
      step,
      { outcome, errors: isFirstOfCommand && !call.isVisit && !namesExcluded ? errors : undefined },
      open.folder,
    );
    if (!result.isProvisional) step.awaiting = undefined;
    step.at = { calls: step.at.calls, milliseconds: open.clock.milliseconds };
    if (outcome === "refused") step.refusedBy = refuserOf(result, step.kind === "mcp");
    if (step.kind === "skill" && outcome === "ok") open.under = step.text;
  }
  if (call.namesOrigin) open.remotes = [...new Set([...remotesIn(result.output).map(cleanName), ...open.remotes])];
}
