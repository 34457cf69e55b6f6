// Takes a decision back in a new commit, as `git revert` would, and also where its files have changed since.

import { posix } from "node:path";
import { type Change, remove, write } from "../../../vault-schema/change.ts";
import type { Contents, Skill } from "../../../vault-schema/contents.ts";
import { appliesTo } from "../../../vault-schema/contents.ts";
import { SKILL_FILE } from "../../../vault-schema/layout.ts";
import { slugify } from "../../../vault-schema/names.ts";
import { isDraftNote } from "../../../vault-schema/note-paths.ts";
import { ifReadable, UserError } from "../../../vault-schema/user-error.ts";
import { archiveSkill, undecided } from "../../curator/changes/archive.ts";
import { decisionCommit, type Grounds } from "../../curator/changes/decision.ts";
import { takeBack } from "../../curator/changes/take-back.ts";
import { freePlaces } from "../../curator/places.ts";
import { REMIND } from "../../curator/reminders.ts";
import { readContents } from "../../vault/contents.ts";
import { commitBefore, type LoggedDecision, readDecisionLog } from "../../vault/decision-log.ts";
import { changedPaths, filesAt, type Write } from "../../vault/revisions.ts";
import type { Vault } from "../../vault/vault.ts";
import { changeVault } from "../change-vault.ts";
import { unknownName } from "../find/unknown-name.ts";
import { type Decided, toDecided } from "./decide.ts";

/** Undoing twice goes two decisions back, so an undo is itself undone only by its id. */
const PASSED_OVER = ["undo", REMIND, "forget", "probe"];

/** By its id in the log, or the last on a name, or else the last in a project or in the vault. */
export function chooseDecision(log: LoggedDecision[], which?: string, project?: string): LoggedDecision {
  const open = log.filter(({ undone, action }) => !undone && !PASSED_OVER.includes(action));
  if (which === undefined) {
    const last = open.find((decision) => !project || appliesTo(decision, project));
    if (!last) throw new UserError(`there is no decision to undo${project ? ` in ${project}` : ""}`);
    return last;
  }
  const named = log.find(({ name }) => name === slugify(which));
  // It may have had another name when it was decided on.
  const found = named
    ? open.find(({ name, id }) => name === named.name || id === named.id)
    : log.find(({ commit }) => which.length >= 4 && commit.startsWith(which.toLowerCase()));
  if (!found && !named) {
    throw unknownName(
      "decision",
      which,
      log.map(({ name }) => name),
    );
  }
  if (!found || found.undone) throw new UserError(`${which} has been undone already`);
  if (found.action === "forget") throw new UserError("what was forgotten cannot be brought back");
  return found;
}

type Files = Map<string, Write>;

interface Versions {
  paths: string[];
  before: Files;
  after: Files;
  current: Files;
}

function versionsOf(dir: string, decision: LoggedDecision): Versions {
  const base = commitBefore(dir, decision);
  const own = changedPaths(dir, `${decision.commit}^`, decision.commit);
  const paths = changedPaths(dir, base, decision.commit, [...own, ...decision.byHand]);
  const at = (commit: string): Files => new Map(filesAt(dir, commit, paths).map((file) => [file.path, file]));
  return { paths, before: at(base), after: at(decision.commit), current: at("HEAD") };
}

function isSame(a: Write | undefined, b: Write | undefined): boolean {
  return a && b ? Buffer.from(a.content).equals(Buffer.from(b.content)) : a === b;
}

/** Where a file that the decision added came from, if the decision moved it. */
function movedFrom(path: string, { paths, before, after }: Versions): string | undefined {
  const removed = paths.filter((other) => before.has(other) && !after.has(other));
  return removed.find((other) =>
    isDraftNote(path) ? isDraftNote(other) : posix.basename(other) === posix.basename(path),
  );
}

/** The changes that put `paths` back, or the path at which a later change is in the way. */
function reverse(versions: Versions, paths: string[]): Change[] | string {
  const { before, after, current } = versions;
  const changes = new Map<string, Change>(paths.map((path) => [path, before.get(path) ?? remove(path)]));
  for (const path of paths) {
    const [decided, latest] = [after.get(path), current.get(path)];
    // A note of a decision follows its project's new name, which is no reason to keep it.
    if (isSame(latest, decided) || path.startsWith("decisions/")) continue;
    const old = before.get(before.has(path) ? path : (movedFrom(path, versions) ?? ""));
    if (!old || !decided || !latest) return path;
    const text = ifReadable(() =>
      takeBack(path, [String(old.content), String(decided.content), String(latest.content)]),
    );
    if (text === undefined) return path;
    changes.set(old.path, { ...old, content: text });
  }
  return [...changes.values()].map((change) => {
    const isReturning = change.kind === "write" && /^drafts\//.test(change.path) && !after.has(change.path);
    if (!isReturning || !isDraftNote(change.path)) return change;
    return write(change.path, ifReadable(() => undecided(change.path, String(change.content))) ?? change.content);
  });
}

/** A skill that has changed since its promotion holds work that its draft lacks, so it is archived and not removed. */
function changedSkill(dir: string, decision: LoggedDecision, contents: Contents): Skill | undefined {
  const skill = contents.skills.find(({ id }) => id === decision.id);
  return skill && changedPaths(dir, decision.commit, "HEAD", [skill.folder]).length > 0 ? skill : undefined;
}

function obstacle(decision: LoggedDecision, path: string, log: LoggedDecision[]): UserError {
  const later = log.slice(0, log.indexOf(decision)).find(({ undone, action, id, name }) => {
    const isAbout = id === decision.id || path.includes(`/${name}/`) || path.endsWith(`/${name}.md`);
    return isAbout && !undone && !PASSED_OVER.includes(action);
  });
  const advice = later ? `undo ${later.commit.slice(0, 7)} (${later.action} ${later.name}) first` : "edit it by hand";
  return new UserError(`${path} has changed since in the same place, so nothing was undone; ${advice}`);
}

export function undo(vault: Vault, commit: string): Promise<Decided> {
  return changeVault(vault, async (writer) => {
    const [log, contents] = [await readDecisionLog(vault), await readContents(vault)];
    const decision = chooseDecision(log, commit);
    const versions = versionsOf(vault.dir, decision);
    const isPromotion = decision.action === "promote";
    const skill = isPromotion ? changedSkill(vault.dir, decision, contents) : undefined;
    const promoted = versions.paths.find((path) => path.endsWith(`/${SKILL_FILE}`) && path.startsWith("skills/"));
    const isInPlace = contents.skills.some(({ id, path }) => id === decision.id && path === promoted);
    const isLeft = (path: string): boolean => isPromotion && (!!skill || !isInPlace) && path.startsWith("skills/");
    const changes = reverse(
      versions,
      versions.paths.filter((path) => !isLeft(path)),
    );
    if (typeof changes === "string") throw obstacle(decision, changes, log);
    const what = `you took back \`${decision.action}\` of ${decision.at.slice(0, 10)}`;
    const reason = skill ? `${what}; the skill had changed since, and that version is in the archive` : what;
    const grounds: Grounds = { by: "person", reason, now: Date.now() };
    if (skill) changes.push(...archiveSkill(skill, "retired", grounds, freePlaces(contents)));
    const made = decisionCommit("undo", { ...decision, id: decision.id ?? "" }, grounds, changes);
    writer.commit([made]);
    return toDecided(made);
  });
}
