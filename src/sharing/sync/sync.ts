import { existsSync } from "node:fs";
import { join } from "node:path";
import { shortHash } from "../../../vault-schema/short-hash.ts";
import { toFault, UserError } from "../../../vault-schema/user-error.ts";
import { recordEpisodes } from "../../capture/record.ts";
import { updateDrafts } from "../../drafting/update-drafts.ts";
import { refreshStaleness } from "../../lifecycle/check/examine.ts";
import { formatOfId, gitFolder, objectFormat, resolveCommit, tryGit } from "../../vault/git.ts";
import { readJson, statePath, writeJson } from "../../vault/machine-state.ts";
import { adoptFormat } from "../../vault/object-format.ts";
import {
  listRemote,
  OtherFormat,
  PushRejected,
  type Remote,
  readOrigin,
  refuseOtherFormat,
  remoteUrl,
  track,
  withoutCredentials,
  writeOrigin,
} from "../../vault/remote.ts";
import { openVault, type Vault } from "../../vault/vault.ts";
import type { Writer } from "../../vault/writer.ts";
import { settleEdits } from "../../writing/by-hand/settle-edits.ts";
import { changeVault } from "../../writing/change-vault.ts";
import { dropCoveredFragments } from "./joined.ts";
import { newRun, type Question, type Run, type SyncReport, Unanswered } from "./run.ts";

/** How often another machine may push first. */
const MAX_RACES = 5;

export interface SyncOptions {
  /** Without it, the vault's `origin`. */
  url: string | undefined;
  yes: boolean;
  ask: (question: Question, remote: string) => Promise<boolean>;
}

/** Names the remote that the person agreed to on this machine. */
function consentPath(vault: Vault): string {
  return statePath(vault, "sync.json");
}

/** What a scan would do with a ledger that has grown: projects are joined, and the drafts follow the evidence. */
async function drawConsequences(writer: Writer, run: Run): Promise<void> {
  const { vault } = writer;
  vault.settings = (await openVault(vault.dir)).settings;
  await settleEdits(writer);
  await dropCoveredFragments(writer);
  await recordEpisodes(writer, [], {
    onRefiling: async (refiling) =>
      (await import("../../scanning/project-renames.ts")).followProjects(writer, refiling, run.report.notices),
  });
  await updateDrafts(writer);
}

async function syncOnce(writer: Writer, listed: Remote, run: Run): Promise<void> {
  const { vault } = writer;
  async function exchange(remote: Remote): Promise<Remote> {
    if (remote.tip === resolveCommit(vault.dir, "HEAD")) return remote;
    return (await import("./exchange.ts")).exchange(writer, remote, run);
  }
  const joined = await exchange(listed);
  writeOrigin(vault.dir, listed.url);
  writeJson(consentPath(vault), { remote: shortHash(listed.url) });
  await drawConsequences(writer, run);
  const remote = await exchange(joined);
  track(vault.dir, remote, remote.tip as string);
  if (run.report.received.changed) tryGit(vault.dir, ["gc", "--auto", "--quiet"]);
  // With the joined evidence, a draft that had to take another name may be gone already.
  run.report.notices = run.report.notices.filter(
    ({ kind, path }) => kind !== "renamed" || existsSync(join(vault.dir, path)),
  );
  run.report.withheld = writer.withheld.map(toFault);
}

/** A push that lost to another machine's is tried again on top of that. */
async function syncRacing(vault: Vault, url: string, run: Run): Promise<void> {
  let listed: Remote | undefined = listRemote(vault.dir, url);
  if (listed.tip) await adoptFormat(vault, formatOfId(listed.tip));
  refuseOtherFormat(vault.dir, listed);
  await changeVault(vault, async (writer) => {
    let remote = listed ?? listRemote(vault.dir, url);
    listed = undefined;
    for (let race = 1; ; race++) {
      try {
        return await syncOnce(writer, remote, run);
      } catch (error) {
        if (!(error instanceof PushRejected) || race === MAX_RACES) throw error;
        const latest = listRemote(vault.dir, url);
        if (latest.tip === remote.tip) throw error;
        remote = latest;
      }
    }
  });
}

/** An empty remote tells its hash only by refusing the push. A vault that holds nothing yet then takes that hash on. */
async function syncInEitherFormat(vault: Vault, url: string, run: Run): Promise<void> {
  try {
    await syncRacing(vault, url, run);
  } catch (error) {
    if (!(error instanceof OtherFormat)) throw error;
    const other = objectFormat(vault.dir) === "sha1" ? "sha256" : "sha1";
    await adoptFormat(vault, other);
    if (objectFormat(vault.dir) !== other) throw error;
    await syncRacing(vault, url, run);
  }
}

function progressOf({ received, sent, forgotten }: SyncReport): string | undefined {
  if (received.changed || sent.changed) return "only a part was synced";
  return forgotten ? "only another machine's `forget` was taken over" : undefined;
}

/** A failure says how far the run had come. */
function withState(error: unknown, report: SyncReport): unknown {
  if (!(error instanceof UserError)) return error;
  return new UserError(`${progressOf(report) ?? "nothing was synced"}: ${error.message}`, error.exitCode);
}

/** Pulls and pushes the vault. Nothing if the person said no. */
export async function sync(vault: Vault, { url: typed, yes, ask }: SyncOptions): Promise<SyncReport | undefined> {
  const origin = readOrigin(vault.dir);
  const url = typed === undefined ? origin : remoteUrl(typed);
  if (!url) throw new UserError("the vault has no remote yet; give the URL of a private, empty git repository", 2);
  if (existsSync(join(gitFolder(vault.dir), "shallow"))) {
    throw new UserError(`${vault.dir} is a shallow clone; run \`git fetch --unshallow\` there first`);
  }
  const run = newRun(withoutCredentials(url), yes);
  const isKnown = readJson<{ remote: string }>(consentPath(vault))?.remote === shortHash(url);
  for (;;) {
    try {
      if (!isKnown)
        run.require({ kind: "share", previous: origin && origin !== url ? withoutCredentials(origin) : undefined });
      await syncInEitherFormat(vault, url, run);
      return { ...run.report, stale: await refreshStaleness(vault) };
    } catch (error) {
      if (!(error instanceof Unanswered)) throw withState(error, run.report);
      if (await ask(error.question, run.report.remote)) run.agree(error.question);
      else if (progressOf(run.report)) throw withState(new UserError("you said no"), run.report);
      else return undefined;
    }
  }
}
