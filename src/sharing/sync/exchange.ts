// One exchange with the remote. The remote takes the result first, and only then does the vault move, so a refusal
// leaves it as it was, and a run that is killed in between finds its own merge waiting there.

import { CONFIG } from "../../../vault-schema/layout.ts";
import { ledgerId } from "../../../vault-schema/ledger-entry.ts";
import type { Tombstone } from "../../../vault-schema/tombstone.ts";
import { UserError } from "../../../vault-schema/user-error.ts";
import { tombstonesLacking } from "../../forgetting/tombstones.ts";
import { git, resolveCommit, tryGit } from "../../vault/git.ts";
import { withLocalPhrases } from "../../vault/local-phrases.ts";
import { readLog } from "../../vault/log.ts";
import { admit, FETCHED_REF, withQuarantine } from "../../vault/quarantine.ts";
import { fetchInto, push, type Remote } from "../../vault/remote.ts";
import { isSameFile, loadContents, readTree, type Tree, textOf } from "../../vault/trees.ts";
import type { Writer } from "../../vault/writer.ts";
import { refuseCaseTwins, refuseForeign, refuseUnsafe } from "./inspect.ts";
import type { Joined, Snapshot } from "./merge-commits.ts";
import type { Flow, Run } from "./run.ts";
import { needsConsent, type SettingChange, settingChanges } from "./settings.ts";
import type { Load } from "./sides.ts";

function addFlow(flow: Flow, before: Tree, after: Tree): void {
  const known = new Set([...before.keys()].map(ledgerId));
  for (const [path, file] of after) {
    if (isSameFile(file, before.get(path))) continue;
    const id = ledgerId(path);
    if (id && !known.has(id)) flow.episodes++;
    const skill = /^skills\/([^/]+)\//.exec(path)?.[1];
    if (skill && !flow.skills.includes(skill)) flow.skills.push(skill);
    if (path.startsWith("decisions/") && !before.has(path)) flow.decisions++;
  }
  flow.changed = true;
}

function snapshotOf(dir: string, commit: string): Snapshot {
  return { commit, tree: readTree(dir, commit) };
}

function loaderFor(dir: string): Load {
  return (files) => loadContents(dir, files);
}

/** The remote has nothing that this vault lacks. */
function sendOnly({ vault: { dir } }: Writer, remote: Remote, head: string, run: Run): void {
  const [before, after] = [readTree(dir, remote.tip), readTree(dir, head)];
  refuseUnsafe(after, loaderFor(dir), "this vault");
  push(dir, remote, head);
  addFlow(run.report.sent, before, after);
}

function changesOfSettings(before: Tree, after: Tree, load: Load): SettingChange[] {
  const [old, now] = [before.get(CONFIG), after.get(CONFIG)];
  if (isSameFile(old, now)) return [];
  load([old, now]);
  return settingChanges(textOf(old), textOf(now));
}

/** Found out only after the push, this would leave the exchange half done. */
function refuseWithheld({ withheld }: Writer, before: Tree, after: Tree): void {
  const blocked = withheld.find(({ path }) => !isSameFile(before.get(path), after.get(path)));
  if (blocked)
    throw new UserError(`another machine has changed a file that cannot be committed here: ${blocked.message}`);
}

/** A vault that has only just been set up has nothing to add to another, and nothing to forget. */
function isNew(dir: string, ours: Snapshot, theirs: Snapshot): boolean {
  const isCovered = [...ours.tree.keys()].every((path) => !path.includes("/") && theirs.tree.has(path));
  if (!isCovered) return false;
  const commits = readLog(dir, { revisions: [ours.commit], options: ["-2"] });
  return commits.length === 1 && commits[0]?.kind === "init";
}

/** What the other machines pushed since is kept, and what was forgotten is taken out of it. */
async function forgetInFetched(quarantine: string, tip: string, tombstones: Tombstone[]): Promise<Snapshot> {
  const commit = (await import("../../forgetting/erase.ts")).rewriteFor(quarantine, tombstones).get(tip) as string;
  git(quarantine, ["update-ref", FETCHED_REF, commit]);
  return snapshotOf(quarantine, commit);
}

interface Exchange {
  writer: Writer;
  remote: Remote;
  quarantine: string;
  run: Run;
}

function takeJoined(
  { writer, remote, quarantine, run }: Exchange,
  ours: Snapshot,
  theirs: Snapshot,
  joined: Joined,
): Remote {
  const settings = changesOfSettings(ours.tree, joined.tree, loaderFor(quarantine));
  if (settings.some(needsConsent)) run.require({ kind: "settings", changes: settings.filter(needsConsent) });
  if (process.platform !== "linux") refuseCaseTwins(joined.tree);
  refuseWithheld(writer, ours.tree, joined.tree);
  const { report } = run;
  if (joined.commit !== remote.tip) {
    push(quarantine, remote, joined.commit);
    addFlow(report.sent, theirs.tree, joined.tree);
    if (theirs.commit !== remote.tip) report.replaced = { otherRefs: remote.otherRefs };
  }
  report.notices.push(...joined.notices);
  if (joined.commit !== ours.commit) {
    admit(quarantine, writer.vault.dir, joined.commit, ours.commit);
    writer.advanceTo(joined.commit);
    addFlow(report.received, ours.tree, joined.tree);
    report.settings.push(...settings);
  }
  return { ...remote, tip: joined.commit };
}

/** Returns tombstones, with nothing changed, if this vault must be rewritten for them first. */
async function mergeFetched(listed: Exchange, head: string): Promise<Remote | Tombstone[]> {
  const { writer, quarantine, run } = listed;
  const tip = fetchInto(quarantine, listed.remote);
  const current = { ...listed, remote: { ...listed.remote, tip } };
  const [fetched, ours] = [snapshotOf(quarantine, tip), snapshotOf(quarantine, head)];
  const load = loaderFor(quarantine);
  refuseForeign(fetched.tree, load, run.report.remote);
  refuseUnsafe(fetched.tree, load, run.report.remote);
  refuseUnsafe(ours.tree, load, "this vault");
  if (isNew(quarantine, ours, fetched)) return takeJoined(current, ours, fetched, { ...fetched, notices: [] });

  const forgottenHere = withLocalPhrases(writer.vault, await tombstonesLacking(quarantine, tip, head));
  if (forgottenHere.length > 0) run.require({ kind: "replace" });
  const forgottenThere = await tombstonesLacking(quarantine, head, tip);
  if (forgottenThere.length > 0) return forgottenThere;
  const theirs = forgottenHere.length > 0 ? await forgetInFetched(quarantine, tip, forgottenHere) : fetched;
  const { tombstonesForReturned } = await import("../../forgetting/recognise.ts");
  const returned = await tombstonesForReturned(writer.vault, quarantine, `${head}..${theirs.commit}`);
  if (returned.length > 0) return returned;
  const { joinHistories } = await import("./merge-commits.ts");
  return takeJoined(current, ours, theirs, joinHistories(writer.vault, quarantine, ours, theirs));
}

/** Leaves the vault and the remote at one commit, and returns the remote as it is then. */
export async function exchange(writer: Writer, remote: Remote, run: Run): Promise<Remote> {
  const { dir } = writer.vault;
  const head = resolveCommit(dir, "HEAD") as string;
  if (remote.tip === head) return remote;
  if (!remote.tip || tryGit(dir, ["merge-base", "--is-ancestor", remote.tip, head]).ok) {
    sendOnly(writer, remote, head, run);
    return { ...remote, tip: head };
  }
  const result = await withQuarantine(dir, (quarantine) => mergeFetched({ writer, remote, quarantine, run }, head));
  if (!Array.isArray(result)) return result;
  // Erasing prunes objects that the quarantine borrowed, so the remote is fetched anew.
  const { removed, changed } = await (await import("../../forgetting/erase.ts")).erase(writer, result);
  run.report.forgotten = { removed, changed };
  return exchange(writer, remote, run);
}
