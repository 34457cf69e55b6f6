// Reads a SKILL.md that was saved through a link, which may be anything.

import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { SKILL_FILE } from "../../../vault-schema/layout.ts";
import { refuseUnreadable } from "../../../vault-schema/note-limits.ts";
import { parseSkill } from "../../../vault-schema/skill.ts";
import { NoteError } from "../../../vault-schema/user-error.ts";
import { findSecrets, redact } from "../../redact/index.ts";
import { errorCode } from "../../vault/files.ts";
import type { KeptEdit } from "../../vault/kept.ts";
import { idInCopy, NO_FILE } from "../../vault/live-copy.ts";
import { readNoteText } from "../../vault/note-text.ts";

export interface EditedText {
  /** What a draft can be made of, if anything. */
  text?: string;
  /** Why the file must be kept as it was saved. */
  fault?: Omit<KeptEdit, "name">;
}

function read(folder: string, frontMatter: string): EditedText {
  const saved = readNoteText(folder, SKILL_FILE);
  refuseUnreadable(SKILL_FILE, saved);
  if (!isUtf8(readFileSync(join(folder, SKILL_FILE))))
    throw new NoteError(SKILL_FILE, 1, "this is not UTF-8 text; save the file as UTF-8");
  if (saved.trim() === "") return { fault: { reason: "it was emptied", needsMending: false } };
  const hasSecret = findSecrets(saved).length > 0;
  const clean = (hasSecret ? redact(saved) : saved).trimStart();
  const isBare = !/^\s*(?:---|(?:name|description) *:)/im.test(clean);
  const text = isBare ? `${frontMatter}${clean}` : clean;
  parseSkill(folder, { skill: text });
  const lack = hasSecret ? "it holds a secret, which its draft lacks" : isBare && "it has no front matter";
  if (lack) return { text, fault: { reason: lack, needsMending: false } };
  // The draft has the words, but a link may lead to a file that the person goes on editing.
  if (idInCopy(folder, SKILL_FILE) !== NO_FILE) return { text };
  return { text, fault: { reason: "it is a link", needsMending: false } };
}

/** A text that has no front matter at all is taken for the body under `frontMatter`. */
export function readEditedText(folder: string, frontMatter = ""): EditedText {
  try {
    return read(folder, frontMatter);
  } catch (error) {
    if (!(error instanceof NoteError) && !errorCode(error)) throw error;
    const cause = error instanceof NoteError ? `line ${error.line}: ${error.reason}` : errorCode(error);
    return { fault: { reason: `it cannot be read (${cause})`, needsMending: true } };
  }
}
