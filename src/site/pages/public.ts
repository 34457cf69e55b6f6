// The site for others to see. It is made from the trusted skills' own text, and reads nothing else of the vault.
import type { Skill } from "../../../vault-schema/contents.ts";
import { parseNote } from "../../../vault-schema/note.ts";
import { cut, spliced } from "../../../vault-schema/note-edit.ts";
import { roleOf } from "../../../vault-schema/passages.ts";
import { parseSkill } from "../../../vault-schema/skill.ts";
import { redact, shortenPaths } from "../../redact/index.ts";
import { withoutQuotedPrompt } from "../../sharing/bundle/scrub.ts";
import { readContents } from "../../vault/contents.ts";
import type { Vault } from "../../vault/vault.ts";
import { HOME, noteAddress } from "../addresses.ts";
import type { Page } from "../page.ts";
import { expandGuide } from "../prose/guide.ts";
import { type Routes, routeOf } from "../route.ts";
import { guideRow, plain } from "../rows.ts";
import { references, targetsAmong } from "./references.ts";
import { searchRoutes } from "./search-files.ts";

/** The label of a link into the ledger is a prompt, so the whole line goes. */
const LEDGER_LINE = /^.*\bledger\/[^/\s]+\/\d{4}-\d\d\/.*\n?/gm;

function cleaned(text: string): string {
  return shortenPaths(redact(withoutQuotedPrompt(text.replace(LEDGER_LINE, ""))));
}

/** Read again from its cleaned text, so that no field keeps what was taken out. */
function publicSkill(skill: Skill): Skill {
  const note = parseNote(skill.path, skill.text);
  const text = spliced(note, note.sections.filter(({ title }) => roleOf(title) === "evidence").map(cut));
  const fields = `---\nname: skill\ndescription: ${JSON.stringify(cleaned(skill.description) || skill.name)}\n---\n`;
  const parsed = parseSkill(skill.folder, { skill: fields + cleaned(text.slice(note.bodyStart)) });
  return { ...parsed, category: skill.category && cleaned(skill.category), requires: skill.requires.map(cleaned) };
}

function skillPage(skills: Skill[], skill: Skill): Page {
  const { name, title, description, category, requires } = skill;
  return {
    ...{ type: "guide", kind: "skill", name, title, description, isArchived: false, commands: [], history: [] },
    ...{ notice: undefined, revision: undefined, confidence: undefined, file: undefined, usage: undefined },
    badges: ["trusted", ...(category ? [category] : [])],
    facts: [{ label: "Needs", values: plain(requires.join(", ")) }, ...references(skills, skill)],
    ...expandGuide({ guide: skill, evidenceNote: undefined, targets: targetsAmong(skills, skill) }),
  };
}

export async function trustedSkills(vault: Vault): Promise<Skill[]> {
  return (await readContents(vault)).skills.filter(({ trust, tier }) => trust === "trusted" && tier !== "archived");
}

export async function publicRoutes(vault: Vault): Promise<Routes> {
  const skills = (await trustedSkills(vault)).map(publicSkill);
  const rows = skills.map((skill) => ({ ...guideRow(skill), badges: [], uses: undefined }));
  const pages: Routes = skills.map((skill) => [noteAddress(skill.path), routeOf(() => skillPage(skills, skill))]);
  return [
    [HOME, routeOf(() => ({ type: "skills", title: "Skills", skills: rows }))],
    ...pages,
    ...searchRoutes(vault, skills, [], []),
  ];
}
