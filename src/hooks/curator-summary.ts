// What a run of the curator leaves to tell.
import type { Commit } from "../../vault-schema/change.ts";
import type { Draft, Unreadable } from "../../vault-schema/contents.ts";
import type { Curation } from "../curating/curate.ts";

export interface CuratorSummary {
  commits: Commit[];
  reminders: Curation["reminders"];
  held: Pick<Draft, "path" | "name" | "generatedAt" | "hold">[];
  unreadable: Unreadable[];
}

export function outcomeOf(
  { verdicts, situation }: Pick<Curation, "verdicts" | "situation">,
  commits: Commit[] = [],
  reminders: CuratorSummary["reminders"] = [],
): CuratorSummary {
  return {
    commits,
    reminders,
    held: verdicts
      .filter(({ action }) => action === "hold")
      .map(({ draft: { path, name, generatedAt, hold } }) => ({ path, name, generatedAt, hold })),
    unreadable: situation.contents.unreadable,
  };
}
