// Where a skill was loaded, and which steps came of it.

import type { LedgerEntry, LedgerStep, Turn } from "../../../vault-schema/episode.ts";
import { ledgerSteps } from "../../../vault-schema/episode.ts";

export interface Load {
  name: string;
  entry: LedgerEntry;
  turn: Turn;
  /** Absent when the person typed the skill as a command. */
  step?: LedgerStep;
}

/** How the bundled retrieval skill has an agent read a cold skill. */
const SHOWS_SKILL = /\bwellworn(?:\.js)?["']? show ["']?([\p{L}\p{N}][\p{L}\p{M}\p{N}-]*)/u;

/** A plugin's skills are listed as `plugin:skill`, and the MCP server also takes a path. */
function bareName(name: string): string {
  return name.replace(/^.*:|^skills\/|\/SKILL\.md$/g, "");
}

function nameLoadedBy({ kind, text, by }: LedgerStep): string | undefined {
  if (kind === "skill") return bareName(text);
  return kind === "shell" && by !== "person" && text.includes(" show ") ? SHOWS_SKILL.exec(text)?.[1] : undefined;
}

function loadsInTurn(entry: LedgerEntry, turn: Turn): Load[] {
  const typed = turn.command === undefined ? [] : [{ name: bareName(turn.command), entry, turn }];
  const called = turn.steps.flatMap((step) => {
    const name = nameLoadedBy(step);
    return name === undefined ? [] : [{ name, entry, turn, step }];
  });
  return [...typed, ...called];
}

export function hasFailed({ step }: Load): boolean {
  return step?.outcome === "failed" || step?.outcome === "refused";
}

/** A skill that is read twice in one task is used once. */
export function loadsIn(entry: LedgerEntry): Load[] {
  const loads = entry.turns.flatMap((turn) => loadsInTurn(entry, turn));
  return loads.filter(
    (load) => loads.find((other) => other.name === load.name && hasFailed(other) === hasFailed(load)) === load,
  );
}

/** The rest of the task, and what subagents and the task's continuation did under the skill. */
export function stepsAfter({ name, entry, step }: Load, session: LedgerEntry[]): LedgerStep[] {
  const own = ledgerSteps(entry);
  const later = session.slice(session.indexOf(entry) + 1);
  const reloaded = later.findIndex((other) => loadsIn(other).some((load) => load.name === name));
  const directed = (reloaded < 0 ? later : later.slice(0, reloaded))
    .flatMap(ledgerSteps)
    .filter(({ under }) => under !== undefined && bareName(under) === name);
  return [...own.slice(step ? own.indexOf(step) + 1 : 0), ...directed];
}

/** What the person typed next, in this task or to begin the following one. */
export function nextPrompt({ entry, turn }: Load, session: LedgerEntry[]): string {
  if (entry.subagent !== undefined) return "";
  const turns = session.flatMap((other) => (other.subagent === undefined ? other.turns : []));
  return turns.slice(turns.indexOf(turn) + 1).find(({ prompt }) => prompt !== "")?.prompt ?? "";
}
