// What one run of `sync` asks, and what it has done so far.
import type { Fault } from "../../../vault-schema/user-error.ts";
import type { Erasure } from "../../forgetting/erase.ts";
import type { StaleSkill } from "../../lifecycle/check/stale-notices.ts";
import type { Notice } from "../../scanning/notice.ts";
import type { SettingChange } from "./settings.ts";

export type Question =
  /** The first sync with this remote. */
  | { kind: "share"; previous: string | undefined }
  /** The remote's history is from before a `forget`. */
  | { kind: "replace" }
  | { kind: "settings"; changes: SettingChange[] };

/** What went one way. */
export interface Flow {
  changed: boolean;
  episodes: number;
  decisions: number;
  /** New or changed. */
  skills: string[];
}

export interface SyncReport {
  remote: string;
  received: Flow;
  sent: Flow;
  /** Settings that changed on this machine. */
  settings: SettingChange[];
  notices: Notice[];
  /** What another machine's `forget` did here. */
  forgotten: Pick<Erasure, "removed" | "changed"> | null;
  /** The remote's history was replaced. Its other refs may still hold the old one. */
  replaced: { otherRefs: string[] } | null;
  stale: StaleSkill[];
  withheld: Fault[];
}

/** Ends an attempt, so that the person is asked while the vault's lock is free. */
export class Unanswered extends Error {
  readonly question: Question;

  constructor(question: Question) {
    super(question.kind);
    this.question = question;
  }
}

export interface Run {
  report: SyncReport;
  /** Throws `Unanswered` unless the person has agreed. */
  require: (question: Question) => void;
  agree: (question: Question) => void;
}

/** With `yes`, every question counts as answered. */
export function newRun(remote: string, yes: boolean): Run {
  const agreed = new Set<string>();
  const flow = (): Flow => ({ changed: false, episodes: 0, decisions: 0, skills: [] });
  return {
    report: {
      ...{ remote, received: flow(), sent: flow(), settings: [], notices: [] },
      ...{ forgotten: null, replaced: null, stale: [], withheld: [] },
    },
    require(question) {
      if (!yes && !agreed.has(JSON.stringify(question))) throw new Unanswered(question);
    },
    agree: (question) => void agreed.add(JSON.stringify(question)),
  };
}
