// A link edit's draft is the vault's text, with what the person changed in the text that was put live.

import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { type Change, type Commit, write } from "../../../vault-schema/change.ts";
import type { Skill } from "../../../vault-schema/contents.ts";
import { parseDraft } from "../../../vault-schema/draft.ts";
import { attachmentsFolder, draftPath, SKILL_FILE } from "../../../vault-schema/layout.ts";
import { withNameForHosts } from "../../../vault-schema/names.ts";
import { parseNote } from "../../../vault-schema/note.ts";
import { ifReadable, NoteError } from "../../../vault-schema/user-error.ts";
import { fileClash, mergeNotes } from "../../curator/changes/merge-notes.ts";
import { draftFromOutside, revisionOf } from "../../curator/changes/revision.ts";
import { freePlaces } from "../../curator/places.ts";
import { isHandbook } from "../../handbook/read.ts";
import { findSecrets } from "../../redact/index.ts";
import { isMarkdown, withoutAsides } from "../../text/asides.ts";
import { linesBeyond, mergeLines, splitLines } from "../../text/merge-lines.ts";
import { withAsidesOf } from "../../text/restore-asides.ts";
import { mapSides } from "../../text/sides.ts";
import { readContents } from "../../vault/contents.ts";
import { readText } from "../../vault/files.ts";
import { readBlobs } from "../../vault/git.ts";
import type { KeptEdit } from "../../vault/kept.ts";
import { liveText } from "../../vault/live-base.ts";
import { sourceIds } from "../../vault/live-copy.ts";
import { readLog } from "../../vault/log.ts";
import type { Vault } from "../../vault/vault.ts";
import { readEditedText } from "./edited-text.ts";
import { takeHandbookEdit } from "./handbook-edit.ts";
import { type LinkEdit, THROUGH_LINK } from "./link-edit.ts";

/** How many of a skill's last texts an editor may still have open. */
const RECENT_TEXTS = 5;

function distance(a: string, b: string): number {
  const [first, second] = [splitLines(a), splitLines(b)];
  return linesBeyond(first, second).length + linesBeyond(second, first).length;
}

/**
 * The text that the person began with. An editor that stayed open began with an older one than was live last, and
 * saving does not take back what came since. An older text with no change in it is a revert, and is meant.
 */
function baseOf({ dir }: Vault, skill: Skill, given: string, edited: string): string {
  const commits = readLog(dir, { paths: [skill.path], options: [`-${RECENT_TEXTS}`] }).map(({ id }) => id);
  const older = readBlobs(
    dir,
    commits.map((commit) => `${commit}:${skill.path}`),
  )
    .flatMap((blob) => (blob ? withNameForHosts(withoutAsides(blob.toString()), skill.name) : []))
    .filter((text) => ifReadable(() => parseNote(skill.path, text)));
  const [nearest = given] = [given, ...older].sort((a, b) => distance(a, edited) - distance(b, edited));
  return distance(nearest, edited) === 0 ? given : nearest;
}

interface Attached {
  changes: Change[];
  /** The files that were changed in the vault too, in the same place. */
  clashes: string[];
}

function attach(vault: Vault, edit: LinkEdit, skill: Skill | undefined, path: string): Attached {
  const { folder, before, changed, removed } = edit;
  const source = skill ? sourceIds(join(vault.dir, skill.folder)) : before.files;
  const clashes = removed.filter((file) => source[file] !== before.files[file]);
  const changes = changed
    .filter((file) => file !== SKILL_FILE)
    .map((file) => {
      const theirs = readFileSync(join(folder, file), "utf8");
      const onDisk = skill && readText(vault.dir, skill.folder, file);
      // A secret that the vault keeps out of git must not get there by way of the draft.
      const isWithheld = onDisk !== undefined && findSecrets(onDisk).length > 0;
      const saved = isWithheld ? undefined : onDisk;
      const hasAsides = saved !== undefined && isMarkdown(file);
      const ours = hasAsides ? withoutAsides(saved) : saved;
      const base = liveText(vault, before.files[file]) ?? "";
      const merged = ours === undefined || ours === base ? theirs : mergeLines({ base, ours, theirs });
      if (merged === undefined || isWithheld) clashes.push(file);
      const mode = statSync(join(folder, file)).mode & 0o100 ? "executable" : undefined;
      const text = merged ?? theirs;
      return write(`${attachmentsFolder(path)}/${file}`, hasAsides ? withAsidesOf(saved, text) : text, mode);
    });
  return { changes, clashes };
}

export interface Drafted {
  commits: Commit[];
  /** Set if the draft does not hold SKILL.md as it was saved. */
  original?: KeptEdit | undefined;
  /** No draft could be made of the other files, so they stay in the copy. */
  isLeft?: true;
}

async function propose(vault: Vault, edit: LinkEdit): Promise<Drafted> {
  const { name, folder, before, changed, removed } = edit;
  const contents = await readContents(vault);
  const skill = contents.skills.find((one) => one.name === name);
  const given = liveText(vault, before.files[SKILL_FILE]) ?? (skill && withoutAsides(skill.text));
  const frontMatter = /^\s*---[\s\S]*?\n---.*\r?\n/.exec(given ?? "")?.[0];
  const { text, fault } = changed.includes(SKILL_FILE) ? readEditedText(folder, frontMatter) : {};
  const original = fault && { name, ...fault };
  const path = draftPath(freePlaces(contents)("drafts", name));
  const { changes, clashes } = attach(vault, edit, skill, path);
  const hasFiles = changes.length + removed.length > 0;
  // Other line ends, or a byte order mark, are no change.
  const isSame = (other = ""): boolean =>
    splitLines(text ?? other).join("\n") === splitLines(other.trimStart()).join("\n");
  if (!hasFiles && (isSame(given) || (skill && isSame(skill.text)))) return { commits: [], original };

  if (skill && isHandbook(skill) && given && text && !hasFiles) {
    // Its earlier texts differ by one line each, so the nearest of them would turn a reworded line into an added one.
    const taken = takeHandbookEdit(skill, given, text);
    if (taken) return { commits: [taken], original };
  }

  const why = `${name} was ${THROUGH_LINK}, and has been restored`;
  const now = Date.now();
  const draftOf = (from: string): string => {
    const outside = { path, text: from, origin: "agent", now } as const;
    return skill ? revisionOf(skill, outside, why, { removes: removed }) : draftFromOutside(outside, { hold: why });
  };
  let draft = draftOf(text ?? skill?.text ?? readText(folder, SKILL_FILE) ?? "");
  parseDraft(path, draft, []);
  if (skill && given && text) {
    const sides = { base: baseOf(vault, skill, given, text), ours: withoutAsides(skill.text), theirs: text };
    draft = withAsidesOf(draftOf(skill.text), mergeNotes(path, mapSides(sides, draftOf)));
  }
  if (skill) draft += clashes.map((file) => fileClash(skill, path, file)).join("");
  const summary = `${name}, as ${THROUGH_LINK}`;
  return { commits: [{ kind: "draft", summary, changes: [write(path, draft), ...changes] }], original };
}

/** Whatever is wrong with one edit stops nothing else. */
export async function draftLinkEdit(vault: Vault, edit: LinkEdit): Promise<Drafted> {
  try {
    return await propose(vault, edit);
  } catch (error) {
    if (!(error instanceof NoteError)) throw error;
    if (!edit.changed.includes(SKILL_FILE)) return { commits: [], isLeft: true };
    const rest = await draftLinkEdit(vault, { ...edit, changed: edit.changed.filter((file) => file !== SKILL_FILE) });
    return {
      ...rest,
      original: { name: edit.name, reason: `it cannot be read (${error.reason})`, needsMending: true },
    };
  }
}
