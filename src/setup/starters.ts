// A starter skill is copied into the vault, and from then on is the person's like any other.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Commit, write } from "../../vault-schema/change.ts";
import type { Contents, Draft } from "../../vault-schema/contents.ts";
import { parseDraft } from "../../vault-schema/draft.ts";
import { draftPath, EVIDENCE_FILE, SKILL_FILE, skillFolder } from "../../vault-schema/layout.ts";
import { parseNote } from "../../vault-schema/note.ts";
import { editNote } from "../../vault-schema/note-edit.ts";
import { type PackagedSkill, starterSkills } from "../agents/bundled-skills.ts";
import { decisionCommit } from "../curator/changes/decision.ts";
import { skillTextOf } from "../curator/changes/skill-text.ts";
import { freePlaces } from "../curator/places.ts";
import { unknownName } from "../lookup/unknown-name.ts";
import { readContents } from "../vault/contents.ts";
import { travellingFiles } from "../vault/live.ts";
import type { Vault } from "../vault/vault.ts";
import { changeVault } from "../writing/change-vault.ts";

export interface Starter extends PackagedSkill {
  draft: Draft;
  /** Anything but `new` is left as it is: the person may have edited it, or put it away. */
  state: "new" | "present" | "archived";
}

function starterIn(contents: Contents, { name, folder }: PackagedSkill): Starter {
  const note = parseNote(draftPath(name), readFileSync(join(folder, SKILL_FILE), "utf8"));
  const draft = parseDraft(note.path, editNote(note, { origin: "imported" }), []);
  const isSame = (lesson: Pick<Draft, "name" | "id">): boolean => lesson.name === name || lesson.id === draft.id;
  const isPresent =
    [...contents.skills, ...contents.drafts].some(isSame) || freePlaces(contents)("skills", name) !== name;
  return { name, folder, draft, state: isPresent ? "present" : contents.archive.some(isSame) ? "archived" : "new" };
}

/** Without names, all of them. */
export async function findStarters(vault: Vault, names?: string[]): Promise<Starter[]> {
  const all = starterSkills();
  const unknown = names?.find((name) => !all.some((starter) => starter.name === name));
  if (unknown !== undefined) throw unknownName("starter skill", unknown, all);
  const contents = await readContents(vault);
  return all.filter(({ name }) => names?.includes(name) ?? true).map((starter) => starterIn(contents, starter));
}

function promotionOf({ name, folder, draft }: Starter, now: number): Commit {
  const { skill, evidence } = skillTextOf(draft, { name, by: "person", now });
  const others = travellingFiles(folder).filter((file) => file !== SKILL_FILE);
  return decisionCommit("promote", draft, { by: "person", reason: "you chose this starter skill", now }, [
    write(`${skillFolder(name)}/${SKILL_FILE}`, skill),
    write(`${skillFolder(name)}/${EVIDENCE_FILE}`, evidence),
    ...others.map((file) => write(`${skillFolder(name)}/${file}`, readFileSync(join(folder, file)))),
  ]);
}

/** One decision for each, so that each can be undone alone. */
export function addStarters(vault: Vault, names: string[]): Promise<void> {
  return changeVault(vault, async ({ commit }) => {
    const fresh = (await findStarters(vault, names)).filter(({ state }) => state === "new");
    const now = Date.now();
    commit(fresh.map((starter, index) => promotionOf(starter, now + index)));
  });
}
