// What a session is told when it starts, apart from what the curator has just done.

import { appliesTo } from "../../vault-schema/contents.ts";
import { DAY } from "../../vault-schema/time.ts";
import { faultText } from "../../vault-schema/user-error.ts";
import { WAITING_CLAIM } from "../agents/claims.ts";
import type { MachineRecord } from "../agents/connections.ts";
import { foldersSeenFrom } from "../agents/links/wanted-links.ts";
import { ownCommand } from "../agents/own-command.ts";
import { canRunHooks, type HostName } from "../hosts/index.ts";
import { readStale } from "../lifecycle/check/stale-notices.ts";
import type { Vault } from "../vault/vault.ts";
import { keptNotices } from "../writing/live/kept-files.ts";
import { THROUGH_LINK } from "../writing/live/link-edit.ts";
import { type Notice, ONCE, type Opening } from "./briefing.ts";
import type { CuratorSummary } from "./curator-summary.ts";
import { type ContextInput, contextFor } from "./start-context.ts";

export interface OpeningInput extends ContextInput {
  vault: Vault;
  record: MachineRecord;
  /** Absent when the curator could not run. */
  outcome: CuratorSummary | undefined;
}

function waitingDrafts({ vault, outcome }: OpeningInput): Notice[] {
  const count = outcome?.held.length ?? 0;
  const days = vault.settings.hosts.announce_days;
  if (count === 0 || days === 0) return [];
  const commands = `${ownCommand(vault, "review")}; not now: ${ownCommand(vault, "snooze")}`;
  const text = `${count === 1 ? "1 draft waits" : `${count} drafts wait`} for you (${commands}).`;
  return [{ key: WAITING_CLAIM, text, everyMs: days * DAY }];
}

function linkEdits({ vault, outcome }: OpeningInput): Notice[] {
  return (outcome?.held ?? [])
    .filter(({ hold }) => hold?.includes(THROUGH_LINK))
    .map(({ path, name, generatedAt, hold }) => ({
      key: `link edit ${path} ${generatedAt}`,
      text: `${hold}; the change is a draft (${ownCommand(vault, "review", name)}).`,
    }));
}

function keptFiles({ vault }: OpeningInput): Notice[] {
  return keptNotices(vault).map(({ key, text }) => ({ key, text, everyMs: ONCE }));
}

function takenNames({ vault, record, workplace }: OpeningInput): Notice[] {
  return foldersSeenFrom(record, workplace).flatMap((folder) =>
    (record.linked[folder]?.taken ?? []).map((name) => ({
      key: `taken ${name}`,
      text: `${name} is not linked, because another skill has its name (${ownCommand(vault, "doctor")}).`,
    })),
  );
}

function unreadableNotes({ outcome }: OpeningInput): Notice[] {
  const [first] = outcome?.unreadable ?? [];
  return first ? [{ key: faultText(first), text: `A note cannot be read: ${faultText(first)}.` }] : [];
}

function staleSkills({ vault, workplace, live }: OpeningInput): Notice[] {
  return readStale(vault)
    .filter((skill) => appliesTo(skill, workplace.project) && live.some(({ name }) => name === skill.name))
    .map(({ name, since, reasons }) => ({
      key: `stale ${name} ${since}`,
      text: `${name} is stale: ${reasons[0]} (${ownCommand(vault, "check", name)}).`,
      everyMs: ONCE,
    }));
}

const NOTICES: ((scene: OpeningInput) => Notice[])[] = [
  staleSkills,
  linkEdits,
  keptFiles,
  takenNames,
  unreadableNotes,
  waitingDrafts,
];

export function openingFor(scene: OpeningInput, hosts: HostName[]): Opening {
  return {
    project: scene.workplace.project,
    contexts: Object.fromEntries(hosts.filter(canRunHooks).map((host) => [host, contextFor(scene, host)])),
    notices: NOTICES.flatMap((find) => find(scene)),
  };
}

/** An opening, with what the curator has just done. */
export interface Start extends Opening {
  news?: string[];
  reloadSkills?: boolean;
}
