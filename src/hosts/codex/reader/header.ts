// Whose rollout this is, and where the history that a fork copied from its parent ends.
import { shellUsualIn } from "../../reading/tools.ts";
import type { Header, Line } from "./format.ts";
import { emitShown, type Rollout } from "./rollout.ts";

/** Threads in which the client works for itself: it summarises, keeps memories or judges approvals. */
const HOUSEKEEPING = /^(?:compact|memory_consolidation|guardian)/;
/** Such an id begins with its time, so two of them compare as text. */
const TIMED_ID = /^[\da-f]{8}-[\da-f]{4}-7/;
/** Copied lines are stamped anew in one burst, a few milliseconds apart. */
const MAX_COPY_PAUSE_MS = 500;

function markWhatToSkip(header: Header, role: string | undefined, { reading: { memory }, time }: Rollout): void {
  if (HOUSEKEEPING.test(role ?? "")) memory.ignored = "yes";
  if (header.subagent_history_start_ordinal) memory.first = String(header.subagent_history_start_ordinal);
  else if (header.forked_from_id && !header.history_base) memory.copying = time;
}

function noteFolder(cwd: string | undefined, { reading: { memory } }: Rollout): void {
  if (cwd) memory.usualShell = shellUsualIn(cwd) ?? "";
}

export function readTurnContext({ cwd }: Header, rollout: Rollout): void {
  noteFolder(cwd, rollout);
  rollout.reading.emit({ type: "context", cwd });
}

export function readHeader(header: Header, rollout: Rollout): void {
  const { memory, emit, wantsShown } = rollout.reading;
  const { id, source, git } = header;
  if (memory.thread !== undefined) {
    // The header is repeated when a session is resumed or its branch changes.
    if (id === memory.thread) emit({ type: "context", branch: git?.branch, remote: git?.repository_url });
    return;
  }
  const subagent = typeof source === "object" ? source?.subagent : undefined;
  const role = typeof subagent === "object" ? subagent.other : subagent;
  const spawn = typeof subagent === "object" ? subagent.thread_spawn : undefined;
  const root = header.session_id === id ? undefined : header.session_id;
  const parent = root ?? header.parent_thread_id ?? spawn?.parent_thread_id;

  memory.thread = String(id);
  noteFolder(header.cwd, rollout);
  if (subagent) memory.agent = memory.thread;
  if (header.history_base) emitShown(rollout, "elsewhere");
  // What a fork has copied is no new work, but the agent has seen it.
  if (!wantsShown) markWhatToSkip(header, role, rollout);
  emit({
    type: "context",
    session: (subagent && parent) || id,
    cwd: header.cwd,
    branch: git?.branch,
    remote: git?.repository_url,
    headless: source === "exec" || source === "mcp" || header.originator === "codex_exec",
  });
}

/**
 * A fork stamps its parent's lines with new times, so they are read from the parent's file instead. `memory.copying` is
 * the time of the last copied line, or "turns" once turns have timed ids: then the copy ends at the first younger turn.
 */
export function isCopied({ ordinal, payload }: Line, { reading: { memory }, time }: Rollout): boolean {
  const { copying, first, thread = "" } = memory;
  if (first !== undefined) return ordinal !== undefined && ordinal < Number(first);
  if (copying === undefined) return false;
  const turn = payload?.type === "task_started" ? payload.turn_id : undefined;
  const isTimed = turn !== undefined && TIMED_ID.test(turn) && TIMED_ID.test(thread);
  const isOwn = isTimed ? turn >= thread : Date.parse(time) - Date.parse(copying) > MAX_COPY_PAUSE_MS;
  if (isOwn) delete memory.copying;
  else memory.copying = isTimed || copying === "turns" ? "turns" : time;
  return !isOwn;
}
