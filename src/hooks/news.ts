// What the curator has just done, and how to take it back.
import type { Commit } from "../../vault-schema/change.ts";
import { ownCommand } from "../agents/own-command.ts";
import { counted } from "../text/wording.ts";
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
  retire: "took out of the handbook",
};

function named(names: string[]): string {
  const more = names.length - MAX_NAMES;
  return names.slice(0, MAX_NAMES).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

/** One notice for all new lines, which come by the dozen at first. */
function newLines(vault: Vault, commits: Commit[]): string[] {
  const added = commits.filter(({ kind }) => kind === "add");
  const paths = added
    .flatMap(({ changes }) => changes.map(({ path }) => path))
    .filter((path) => path.startsWith("skills/"));
  const handbooks = [...new Set(paths.map((path) => path.split("/")[1] ?? ""))];
  if (!handbooks[0]) return [];
  const show = ownCommand(vault, "show", handbooks[0]);
  return [`added ${counted(added.length, "line")} to ${named(handbooks)} (to see or dismiss one: ${show}).`];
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
  const others = [...newLines(vault, commits), ...reminded];
  if (!first) return others;
  const what = groups.map(({ done, names }) => `${done} ${named(names)}`).join("; ");
  return [`${what} (to undo${second ? " one" : ""}: ${ownCommand(vault, "undo", first)}).`, ...others];
}
