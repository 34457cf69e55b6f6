// Takes a decision back in a new commit, as `git revert` would, and also where its files have changed since.

import { type Change, type Commit, move } from "../../vault-schema/change.ts";
import type { Contents, History, Skill } from "../../vault-schema/contents.ts";
import { appliesTo } from "../../vault-schema/contents.ts";
import { attachmentsFolder, draftPath, SKILL_FILE, stem } from "../../vault-schema/layout.ts";
import { slugify } from "../../vault-schema/names.ts";
import { isDraftNote } from "../../vault-schema/note-paths.ts";
import { UserError } from "../../vault-schema/user-error.ts";
import { archiveSkill, moveDraft } from "../curator/changes/archive.ts";
import { decisionCommit, type Grounds } from "../curator/changes/decision.ts";
import { freePlaces } from "../curator/places.ts";
import { REMIND } from "../curator/reminders.ts";
import { unknownName } from "../lookup/unknown-name.ts";
import { decisionWord } from "../text/verdict-words.ts";
import { readContents } from "../vault/contents.ts";
import { type LoggedDecision, readDecisionLog } from "../vault/decision-log.ts";
import { readHistory } from "../vault/history.ts";
import { shortId } from "../vault/log.ts";
import { changedPaths, filesAt } from "../vault/revisions.ts";
import type { Vault } from "../vault/vault.ts";
import { changeVault } from "../writing/change-vault.ts";
import { reverse, type Versions, versionsOf } from "../writing/reversal.ts";
import { type Decided, toDecided } from "./decide.ts";
import { undoLine } from "./lines.ts";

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
    throw unknownName("decision", which, log);
  }
  if (!found || found.undone) throw new UserError(`${which} has been undone already`);
  if (found.action === "forget") throw new UserError("what was forgotten cannot be brought back");
  return found;
}

/** A later draft, such as that of an edit through the link, may lie where the decision's own comes back. It makes way. */
function makeWay(dir: string, { paths, before, after, current }: Versions, contents: Contents): Change[] {
  const places = freePlaces(contents);
  return paths
    .filter(
      (path) =>
        /^drafts\//.test(path) && isDraftNote(path) && before.has(path) && !after.has(path) && current.has(path),
    )
    .flatMap((path) => {
      const draft = contents.drafts.find((one) => one.path === path);
      const name = places("drafts", `${draft?.name ?? stem(path)}-edit`);
      const [to, folder] = [draftPath(name), attachmentsFolder(path)];
      for (const file of [...current.keys()]) if (file === path || file.startsWith(`${folder}/`)) current.delete(file);
      if (draft) return moveDraft(draft, to, { name });
      return [
        move(path, to),
        ...(filesAt(dir, "HEAD", [folder]).length > 0 ? [move(folder, attachmentsFolder(to))] : []),
      ];
    });
}

/** Scans keep a demoted draft's counters up to date, which is no reason to keep it from being a skill again. */
function ignoreScans({ current, after }: Versions, { editedAt }: History): void {
  for (const [path, decided] of after)
    if (isDraftNote(path) && current.has(path) && !editedAt[path]) current.set(path, decided);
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
  const advice = later
    ? `undo ${shortId(later.commit)} (${decisionWord(later)} ${later.name}) first`
    : "edit it by hand";
  return new UserError(`${path} has changed since in the same place, so nothing was undone; ${advice}`);
}

/** The commits that take a decision back, the last of which records that. Throws if something is in the way. */
export function planUndo(vault: Vault, commit: string, log: LoggedDecision[], contents: Contents): Commit[] {
  const decision = chooseDecision(log, commit);
  const what = `you took back \`${decisionWord(decision)}\` of ${decision.at.slice(0, 10)}`;
  const ofLine = undoLine(decision, log, contents, what);
  if (ofLine) return ofLine;
  const versions = versionsOf(vault.dir, decision);
  if (decision.action === "demote") ignoreScans(versions, readHistory(vault));
  const isPromotion = decision.action === "promote";
  const skill = isPromotion ? changedSkill(vault.dir, decision, contents) : undefined;
  const promoted = versions.paths.find((path) => path.endsWith(`/${SKILL_FILE}`) && path.startsWith("skills/"));
  const isInPlace = contents.skills.some(({ id, path }) => id === decision.id && path === promoted);
  const isLeft = (path: string): boolean => isPromotion && (!!skill || !isInPlace) && path.startsWith("skills/");
  const displaced = makeWay(vault.dir, versions, contents);
  const changes = reverse(
    versions,
    versions.paths.filter((path) => !isLeft(path)),
  );
  if (typeof changes === "string") throw obstacle(decision, changes, log);
  const notes = [
    skill && "the skill had changed since, and that version is in the archive",
    displaced.length > 0 && `a later draft of that name waits as ${decision.name}-edit`,
  ];
  const reason = [what, ...notes].filter(Boolean).join("; ");
  const grounds: Grounds = { by: "person", reason, now: Date.now() };
  if (skill) changes.push(...archiveSkill(skill, "retired", grounds, freePlaces(contents)));
  return [decisionCommit("undo", { ...decision, id: decision.id ?? "" }, grounds, [...displaced, ...changes])];
}

export function undo(vault: Vault, commit: string): Promise<Decided> {
  return changeVault(vault, async (writer) => {
    const commits = planUndo(vault, commit, await readDecisionLog(vault), await readContents(vault));
    writer.commit(commits);
    return toDecided(commits.at(-1) as Commit);
  });
}
