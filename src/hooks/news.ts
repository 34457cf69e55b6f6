// What the curator has just done, and how to take it back.
import type { Curation } from "../actions/curate/curate.ts";
import { ownCommand } from "../agents/own-command.ts";
import { REMIND } from "../curator/reminders.ts";
import { changesVault } from "../curator/stamps.ts";
import { readDecisions } from "../vault/contents.ts";
import type { Vault } from "../vault/vault.ts";

const MAX_NAMES = 3;

/** The decisions that a person hears of, the weightiest first. */
const DONE: Record<string, string> = {
  promote: "promoted",
  distrust: "no longer trusts",
  merge: "merged",
  hot: "linked again",
  cold: "unlinked the unused",
  trust: "now trusts",
  archive: "archived",
};

function named(names: string[]): string {
  const more = names.length - MAX_NAMES;
  return names.slice(0, MAX_NAMES).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

export async function newsOf(vault: Vault, { situation, verdicts, moves, reminders }: Curation): Promise<string[]> {
  const reminded = reminders.map(
    ({ name, reason }) => `${name}: ${reason} (to have it back: ${ownCommand(vault, "restore", name)}).`,
  );
  if (moves.length === 0 && !verdicts.some((verdict) => changesVault(verdict, situation))) return reminded;
  // Only the decision knows the name under which a draft became a skill.
  const earlier = new Set(situation.decisions.map(({ path }) => path));
  const fresh = (await readDecisions(vault)).filter(({ path, action }) => !earlier.has(path) && action !== REMIND);
  const groups = Object.entries(DONE)
    .map(([action, done]) => ({ done, names: fresh.flatMap((one) => (one.action === action ? one.name : [])) }))
    .filter(({ names }) => names.length > 0);
  const [first, second] = groups.flatMap(({ names }) => names);
  if (!first) return reminded;
  const what = groups.map(({ done, names }) => `${done} ${named(names)}`).join("; ");
  return [`${what} (to undo${second ? " one" : ""}: ${ownCommand(vault, "undo", first)}).`, ...reminded];
}
