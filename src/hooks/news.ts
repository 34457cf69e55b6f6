// What the curator has just done, and how to take it back.
import { ownCommand } from "../agents/own-command.ts";
import type { Vault } from "../vault/vault.ts";
import type { CuratorSummary } from "./curator-summary.ts";

const MAX_NAMES = 3;

/** The decisions that a person hears of, the weightiest first. */
const DONE: Record<string, string> = {
  demote: "took back for your review",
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

export function newsOf(vault: Vault, { commits, reminders }: CuratorSummary): string[] {
  const reminded = reminders.map(
    ({ name, reason }) => `${name}: ${reason} (to have it back: ${ownCommand(vault, "restore", name)}).`,
  );
  // Only the decision knows the name under which a draft became a skill.
  const groups = Object.entries(DONE)
    .map(([action, done]) => ({
      done,
      names: commits.flatMap(({ kind, summary }) => (kind === action ? summary : [])),
    }))
    .filter(({ names }) => names.length > 0);
  const [first, second] = groups.flatMap(({ names }) => names);
  if (!first) return reminded;
  const what = groups.map(({ done, names }) => `${done} ${named(names)}`).join("; ");
  return [`${what} (to undo${second ? " one" : ""}: ${ownCommand(vault, "undo", first)}).`, ...reminded];
}
