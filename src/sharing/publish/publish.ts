// Which skills a public site shows, and as what. The person's choices are kept, so that a later export honours them.

import type { Skill } from "../../../vault-schema/contents.ts";
import { skillFolder } from "../../../vault-schema/layout.ts";
import { freeName } from "../../../vault-schema/names.ts";
import { shortHash } from "../../../vault-schema/short-hash.ts";
import { parseSkill } from "../../../vault-schema/skill.ts";
import { unique } from "../../../vault-schema/tally.ts";
import { UserError } from "../../../vault-schema/user-error.ts";
import { findAmong } from "../../lookup/find-lesson.ts";
import { readContents } from "../../vault/contents.ts";
import { readLedger } from "../../vault/ledger.ts";
import { hasState, readJson, statePath, writeJson } from "../../vault/machine-state.ts";
import type { Vault } from "../../vault/vault.ts";
import { isText } from "../bundle/clean.ts";
import { filesToSend, provenanceReader } from "../bundle/read-outgoing.ts";
import { hashOfFiles, type PackedFile, type Refused, unreadableSkills } from "../skill-package.ts";
import { identitiesOf } from "./identities.ts";
import { promptsIn } from "./prompts.ts";
import { type PublicSkill, publicSkill, withPublicReferences } from "./public-skill.ts";

const CHOICES = "public-site.json";

export interface Candidate {
  saved: Skill;
  cleaned: PublicSkill;
  /** `held` has doubts that the person has not confirmed. */
  state: "published" | "held" | "excluded";
}

export interface Publication {
  candidates: Candidate[];
  refused: Refused[];
  /** Named for exclusion, though they may not be trusted yet. */
  unwanted: Skill[];
  /** The names of all drafts and skills, as the cleaned texts spell them. */
  mentions: Map<string, string>;
}

export interface Published {
  skill: Skill;
  files: PackedFile[];
}

export interface Wishes {
  exclude?: string[] | undefined;
  include?: string[] | undefined;
}

interface Choices {
  /** Ids, and names too, since a skill that was written by hand has no id that outlasts a change of its project. */
  excluded: string[];
  confirmed: string[];
}

function readChoices(vault: Vault): Choices {
  return (hasState(vault) && readJson<Choices>(statePath(vault, CHOICES))) || { excluded: [], confirmed: [] };
}

/** A confirmation holds for the text that was confirmed. */
function versionOf({ text, files }: PublicSkill): string {
  return shortHash(`${text}${hashOfFiles(files)}`, 16);
}

function stateOf(saved: Skill, cleaned: PublicSkill, { excluded, confirmed }: Choices): Candidate["state"] {
  if (excluded.includes(saved.id) || excluded.includes(saved.name)) return "excluded";
  return cleaned.doubts.length === 0 || confirmed.includes(versionOf(cleaned)) ? "published" : "held";
}

function isShown({ trust, tier }: Skill): boolean {
  return trust === "trusted" && tier !== "archived";
}

/** Cleans every trusted skill, and writes nothing. */
export async function planPublication(vault: Vault, { exclude = [], include = [] }: Wishes): Promise<Publication> {
  const contents = await readContents(vault);
  const named = (names: string[]): Skill[] => names.map((name) => findAmong(name, contents.skills, "skill", contents));
  const [unwanted, wanted] = [named(exclude), named(include)];
  const unfit = wanted.find((skill) => !isShown(skill) || unwanted.includes(skill));
  if (unfit)
    throw new UserError(
      `${unfit.name} is ${isShown(unfit) ? "excluded as well" : "not trusted yet"}, so it cannot be included`,
      2,
    );

  const refused = unreadableSkills(contents);
  function unlessRefused<T>({ name }: Skill, work: () => T): T[] {
    try {
      return [work()];
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      refused.push({ name, reason: error.message });
      return [];
    }
  }
  const shown = contents.skills
    .filter(isShown)
    .flatMap((saved) => unlessRefused(saved, () => ({ saved, files: filesToSend(vault, saved) })));
  const [entries, lessons] = [await readLedger(vault), [...contents.skills, ...contents.drafts, ...contents.archive]];
  const projects = unique([...entries.map(({ project }) => project), ...lessons.flatMap(({ projects }) => projects)]);
  const texts = shown.flatMap(({ saved, files }) => [
    saved.text,
    ...files.filter(isText).map(({ bytes }) => String(bytes)),
  ]);
  const [identities, prompts] = [identitiesOf(projects, entries, texts), promptsIn(entries)];
  const [provenanceOf, choices] = [provenanceReader(vault, contents), readChoices(vault)];
  const candidates = shown.flatMap(({ saved, files }) =>
    unlessRefused(saved, (): Candidate => {
      // An imported skill may be a colleague's, whose examples are no more public than the person's own.
      const provenance = { ...provenanceOf(saved), wasImported: (): boolean => false };
      const cleaned = publicSkill(saved, files, { provenance, identities, prompts });
      const wish = unwanted.includes(saved) ? "excluded" : wanted.includes(saved) ? "published" : undefined;
      return { saved, cleaned, state: wish ?? stateOf(saved, cleaned, choices) };
    }),
  );
  return { candidates, refused, unwanted, mentions: new Map(lessons.map(({ name }) => [name, identities.hide(name)])) };
}

/** What the site shows. Each skill is read again from its public text, so that no field keeps what was taken out. */
export function publishedIn({ candidates, mentions }: Publication): Map<Candidate, Published> {
  const names = new Map<Candidate, string>();
  const references = new Map<string, string | undefined>([...mentions.values()].map((mention) => [mention, undefined]));
  for (const candidate of candidates.filter(({ state }) => state === "published")) {
    const name = freeName(candidate.cleaned.name, (free) => [...names.values()].includes(free));
    names.set(candidate, name);
    references.set(mentions.get(candidate.saved.name) ?? name, name);
  }
  return new Map(
    [...names].map(([candidate, name]) => {
      const { text, files } = candidate.cleaned;
      const skill = parseSkill(skillFolder(name), { skill: withPublicReferences(text, references) });
      return [candidate, { skill, files }];
    }),
  );
}

/** A skill that is no candidate today, as one that has gone back to provisional, stays excluded. */
export function keepChoices(vault: Vault, { candidates, unwanted }: Publication): void {
  if (!hasState(vault)) return;
  const marksOf = (skills: Skill[]): string[] => skills.flatMap(({ id, name }) => [id, name]);
  const having = (wanted: Candidate["state"]): Candidate[] => candidates.filter(({ state }) => state === wanted);
  const decided = marksOf(candidates.map(({ saved }) => saved));
  const earlier = [...readChoices(vault).excluded, ...marksOf(unwanted)].filter((mark) => !decided.includes(mark));
  writeJson(statePath(vault, CHOICES), {
    excluded: unique([...earlier, ...marksOf(having("excluded").map(({ saved }) => saved))]),
    confirmed: having("published").flatMap(({ cleaned }) => (cleaned.doubts.length > 0 ? versionOf(cleaned) : [])),
  } satisfies Choices);
}
