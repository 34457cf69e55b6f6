import { isUtf8 } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { type Change, type Commit, write } from "../../../vault-schema/change.ts";
import type { Skill } from "../../../vault-schema/contents.ts";
import { parseDraft } from "../../../vault-schema/draft.ts";
import { writeFrontMatter } from "../../../vault-schema/front-matter.ts";
import { attachmentsFolder, draftPath, SKILL_FILE, skillFolder } from "../../../vault-schema/layout.ts";
import { fence, paragraph, serialize } from "../../../vault-schema/markdown.ts";
import { NoteError } from "../../../vault-schema/user-error.ts";
import { draftFromOutside, revisionOf } from "../../curator/changes/revision.ts";
import { freePlaces } from "../../curator/places.ts";
import { findSecrets, redact } from "../../redact/index.ts";
import { isMarkdown } from "../../text/asides.ts";
import { withAsidesOf } from "../../text/restore-asides.ts";
import { readContents } from "../../vault/contents.ts";
import { readText } from "../../vault/files.ts";
import type { Vault } from "../../vault/vault.ts";
import { type LinkEdit, THROUGH_LINK } from "./link-edit.ts";

function withoutSecrets(file: string): Buffer | string {
  const bytes = readFileSync(file);
  return isUtf8(bytes) && findSecrets(bytes.toString()).length > 0 ? redact(bytes.toString()) : bytes;
}

function draftText({ name, folder, files, removed }: LinkEdit, path: string, skill: Skill | undefined): string {
  const why = `${name} was ${THROUGH_LINK}, and has been restored`;
  const removes = removed.filter((file) => file !== SKILL_FILE);
  function draftOf(text: string): string {
    const outside = { path, text, origin: "agent", now: Date.now() } as const;
    const draft = skill
      ? revisionOf(skill, outside, why, removes.length > 0 ? { removes } : {})
      : draftFromOutside(outside, { hold: why });
    parseDraft(path, draft, []);
    return draft;
  }
  const saved = skill?.text ?? "";
  const text = SKILL_FILE in files ? withAsidesOf(saved, withoutSecrets(join(folder, SKILL_FILE)).toString()) : saved;
  try {
    return draftOf(text);
  } catch (error) {
    if (!(error instanceof NoteError)) throw error;
    // The text is kept, under front matter that can be read.
    const frontMatter = writeFrontMatter({ name, description: skill?.description ?? why });
    const note = paragraph(`This text could not be read as a skill (line ${error.line}: ${error.reason}).`);
    return draftOf(`${frontMatter}\n${serialize([note, fence("markdown", text)])}`);
  }
}

function attachments(vault: Vault, { name, folder, changed }: LinkEdit, path: string): Change[] {
  return changed
    .filter((file) => file !== SKILL_FILE)
    .map((file) => {
      const mode = statSync(join(folder, file)).mode & 0o100 ? "executable" : undefined;
      const edited = withoutSecrets(join(folder, file));
      const saved = isMarkdown(file) && readText(vault.dir, skillFolder(name), file);
      return write(`${attachmentsFolder(path)}/${file}`, saved ? withAsidesOf(saved, edited.toString()) : edited, mode);
    });
}

export async function draftLinkEdits(vault: Vault, edits: LinkEdit[]): Promise<Commit[]> {
  const contents = await readContents(vault);
  const places = freePlaces(contents);
  return edits.map((edit) => {
    const path = draftPath(places("drafts", edit.name));
    const skill = contents.skills.find(({ name }) => name === edit.name);
    return {
      subject: `draft: ${edit.name}, as ${THROUGH_LINK}`,
      changes: [write(path, draftText(edit, path, skill)), ...attachments(vault, edit, path)],
    };
  });
}
