// Ledgers of any size, without the transcripts behind them.
import { cutAtWord } from "../../src/capture/words/cut.ts";
import { titleOf } from "../../src/capture/words/title.ts";
import { openVault } from "../../src/vault/vault.ts";
import { writeVault } from "../../src/vault/writer.ts";
import { write } from "../../vault-schema/change.ts";
import type { Episode, LedgerEntry, LedgerStep } from "../../vault-schema/episode.ts";
import { ledgerPath, writeEpisode } from "../../vault-schema/ledger-entry.ts";
import { shortHash } from "../../vault-schema/short-hash.ts";
import { type Action, generateSessions, type Session, type Shape, type Task } from "./sessions.ts";

const TASK_MS = 10 * 60_000;

function toStep(action: Action): LedgerStep {
  if ("edit" in action) return { kind: "edit", text: action.edit, outcome: "ok" };
  if (!action.fails) return { kind: "shell", text: action.command, outcome: "ok" };
  return { kind: "shell", text: action.command, outcome: "failed", errors: action.output?.split("\n", 2) };
}

function toEntry({ id, project, branch, start }: Session, task: Task, index: number): LedgerEntry {
  const turns = [{ prompt: cutAtWord(task.prompt, 500), steps: task.actions.map(toStep) }];
  const answer = cutAtWord(task.answer, 500);
  const episode: Episode = {
    ...{ id: shortHash(`${id} ${index}`), host: "claude-code", session: id },
    started: new Date(start + index * TASK_MS).toISOString(),
    ended: new Date(start + (index + 0.5) * TASK_MS).toISOString(),
    ...{ events: 2 + 2 * task.actions.length, finished: true, title: titleOf({ turns, answer }) },
    ...{ folder: `~/${project.folder}`, remotes: [project.remote], branch, turns, answer, highlights: [] },
  };
  return { ...episode, project: project.name, path: ledgerPath(project.name, episode) };
}

/** Exactly this many entries, in the order of their paths. */
export function generateLedger({ entries, ...shape }: Shape & { entries: number }): LedgerEntry[] {
  const ledger: LedgerEntry[] = [];
  for (const session of generateSessions(shape)) {
    if (ledger.length >= entries) break;
    ledger.push(...session.tasks.map((task, index) => toEntry(session, task, index)));
  }
  return ledger.slice(0, entries).sort((a, b) => (a.path < b.path ? -1 : 1));
}

/** Commits the entries to the vault in this folder, which is created if need be. A scan then drafts from them. */
export async function saveLedger(vaultDir: string, entries: LedgerEntry[]): Promise<void> {
  const changes = entries.map((entry) => write(entry.path, writeEpisode(entry)));
  await writeVault(await openVault(vaultDir), (writer) =>
    writer.commit([{ kind: "scan", summary: `${entries.length} new episodes`, changes }]),
  );
}
