// The curator's actions as people read them. JSON keeps the actions' own names.

/** `keep` would read as praise, and `hold` says nothing of who is to act. */
export function stateWord({ action, queued }: { action: string; queued?: true }): string {
  if (action === "keep") return queued ? "queued" : "not ready";
  return action === "hold" ? "waits for you" : action;
}

/** A verdict's reason where it stands beside its `stateWord`, which some reasons begin with. */
export function bareReason(reason: string): string {
  return reason.replace(/^(?:waits for you|not ready): /, "");
}

/** A line that the person takes out of a handbook is dismissed, as a draft is. */
export function decisionWord({ action, by }: { action: string; by: string }): string {
  return action === "retire" && by === "person" ? "dismiss" : action;
}
