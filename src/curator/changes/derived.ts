// What mining derived from a procedure's steps is wrong once they change.
import { type Change, remove } from "../../../vault-schema/change.ts";
import type { Guide } from "../../../vault-schema/contents.ts";
import { SCRIPT_FILE, SKILL_FILE } from "../../../vault-schema/layout.ts";
import type { Note } from "../../../vault-schema/note.ts";
import { cut, type Splice } from "../../../vault-schema/note-edit.ts";
import { isDraftNote } from "../../../vault-schema/note-paths.ts";
import type { Role } from "../../../vault-schema/passages.ts";
import { sectionWith } from "./sections.ts";

export interface Cuts {
  splices: Splice[];
  changes: Change[];
}

export const NO_CUTS: Cuts = { splices: [], changes: [] };

/** The path of the script that a mined skill was promoted with, if it still has it. */
export function minedScript({ origin, path, files }: Guide): string | undefined {
  return origin === "mined" ? files.find((file) => file === path.replace(SKILL_FILE, SCRIPT_FILE)) : undefined;
}

/** A draft loses its Effects and Script. A skill loses its script; any Effects in it are a person's. */
export function derivedCuts(guide: Guide, note: Note): Cuts {
  const cuts = (...roles: Role[]): Splice[] => roles.flatMap((role) => sectionWith(note, role) ?? []).map(cut);
  if (guide.origin === "mined" && isDraftNote(guide.path)) return { splices: cuts("effects", "script"), changes: [] };
  const script = minedScript(guide);
  return script ? { splices: cuts("script"), changes: [remove(script)] } : NO_CUTS;
}
