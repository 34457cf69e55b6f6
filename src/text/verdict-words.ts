// The curator's actions as people read them. JSON keeps the actions' own names.

/** `keep` would read as praise, and `hold` says nothing of who is to act. */
export function stateWord({ action, queued }: { action: string; queued?: true }): string {
  if (action === "keep") return queued ? "queued" : "not ready";
  return action === "hold" ? "waits for you" : action;
}
