import { faultText } from "../../../vault-schema/user-error.ts";
import type { Flow, Question, SyncReport } from "../../sharing/sync/run.ts";
import type { SettingChange } from "../../sharing/sync/settings.ts";
import { counted } from "../../text/wording.ts";

const NOTICES = { conflict: "Conflict", overruled: "Taken back", renamed: "Renamed" };

function describeSetting({ key, from, to }: SettingChange): string {
  return `${key}: ${JSON.stringify(from)} → ${JSON.stringify(to)}`;
}

export function describeQuestion(question: Question, remote: string): { lines: string[]; prompt: string } {
  if (question.kind === "share") {
    const lines = [
      `This sends the whole vault, with its history, to ${remote}.`,
      "The ledger holds your prompts and commands, with folder names and error lines. Known shapes of secrets are redacted, and others may not be.",
      "Whoever can read that repository can read them, and whoever can push to it can give your agents skills. Keep it private.",
      ...(question.previous ? [`It takes the place of ${question.previous}.`] : []),
    ];
    return { lines, prompt: "Sync with it?" };
  }
  if (question.kind === "replace") {
    const lines = [
      `${remote} has a history from before a \`forget\`, and still holds what was forgotten.`,
      "This replaces it with one that does not. What other machines pushed is kept, and they rewrite their own at their next sync.",
    ];
    return { lines, prompt: "Replace the remote's history?" };
  }
  const lines = [
    `${remote} changes settings that say what this machine captures, keeps, runs or writes:`,
    ...question.changes.map((change) => `  ${describeSetting(change)}`),
  ];
  return { lines, prompt: "Take these settings?" };
}

function describeFlow(verb: string, { changed, episodes, decisions, skills }: Flow): string[] {
  const parts = [
    ...(episodes > 0 ? [counted(episodes, "entry", "entries")] : []),
    ...(decisions > 0 ? [counted(decisions, "decision")] : []),
    ...(skills.length > 0 ? [counted(skills.length, "new or changed skill")] : []),
  ];
  return changed ? [`${verb} ${parts.join(", ") || "changes"}.`] : [];
}

function describeForgetting({ forgotten, replaced }: SyncReport): string[] {
  const lines: string[] = [];
  if (forgotten) {
    const { removed, changed } = forgotten;
    lines.push(
      `Another machine forgot something, so this vault's history was rewritten: ${counted(removed.length, "file")} removed, ${changed.length} changed.`,
    );
  }
  if (replaced) lines.push("Replaced the remote's history. Its host may keep the old commits until it prunes them.");
  if (replaced?.otherRefs.length) {
    lines.push(`These may still hold the old history; delete them on the remote: ${replaced.otherRefs.join(", ")}`);
  }
  return lines;
}

export function describeSync(report: SyncReport): string[] {
  const { remote, received, sent, settings, notices, stale, withheld } = report;
  return [
    ...describeForgetting(report),
    ...describeFlow("Received", received),
    ...received.skills.map((name) => `  ${name}`),
    ...settings.map((change) => `  ${describeSetting(change)}`),
    ...describeFlow("Sent", sent),
    ...notices.map(({ kind, path, reason }) => `${NOTICES[kind]}: ${path}: ${reason}.`),
    ...withheld.map((fault) => `Not sent: ${faultText(fault)}`),
    ...stale.map(({ name, reasons }) => `Stale on this machine: ${name}: ${reasons.join("; ")}`),
    `In step with ${remote}.`,
  ];
}
