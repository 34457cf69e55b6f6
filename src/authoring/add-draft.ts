import { write } from "../../vault-schema/change.ts";
import type { Contents, Draft } from "../../vault-schema/contents.ts";
import { projectNames } from "../../vault-schema/draft.ts";
import type { Decider, Origin } from "../../vault-schema/draft-fields.ts";
import type { HandbookSection } from "../../vault-schema/finding.ts";
import { type Fields, writeFrontMatter } from "../../vault-schema/front-matter.ts";
import { draftPath } from "../../vault-schema/layout.ts";
import { projectField } from "../../vault-schema/mined-draft.ts";
import { slugify } from "../../vault-schema/names.ts";
import { UserError } from "../../vault-schema/user-error.ts";
import { decisionCommit } from "../curator/changes/decision.ts";
import { draftFromOutside } from "../curator/changes/revision.ts";
import { freePlaces } from "../curator/places.ts";
import { checkProjects, currentProject } from "../lookup/which-project.ts";
import { redact } from "../redact/redact.ts";
import { readContents } from "../vault/contents.ts";
import type { Vault } from "../vault/vault.ts";
import type { Writer } from "../vault/writer.ts";
import { checkedDraft, freshId } from "./target-draft.ts";

/** A free name like this one. The names of skills count as taken, or approving the draft would merge it into one. */
export function nameFor(wanted: string, contents: Contents): string {
  const inUse = [...contents.drafts, ...contents.skills].map(({ name }) => `drafts/${name}`);
  return freePlaces(contents, inUse)("drafts", wanted);
}

/** A name that somebody chose, which is never changed behind their back. */
export function chosenName(given: string, contents: Contents): string {
  if (redact(given) !== given) throw new UserError("the name holds a secret or an address; choose another", 2);
  const name = slugify(given);
  if (!name) throw new UserError("the name needs letters or digits", 2);
  if (nameFor(name, contents) !== name) {
    throw new UserError(`there is a draft or skill named ${name} already; change that one, or choose another name`);
  }
  return name;
}

export async function commitDraft(
  writer: Writer,
  name: string,
  text: string,
  by: Decider,
  reason: string,
): Promise<Draft> {
  const draft = await checkedDraft(draftPath(name), text);
  writer.commit([decisionCommit("new", draft, { by, reason, now: Date.now() }, [write(draft.path, text)])]);
  return draft;
}

export interface Written {
  name: string;
  /** How it describes itself. */
  fields: Fields;
  projects: string[];
  body: string;
  /** Set by the product. No text may claim it. */
  handbook?: HandbookSection | undefined;
  origin: Origin;
}

/** The text of a new draft that has no evidence, and waits for a person. */
export function writtenDraft({ name, fields, projects, body, handbook, origin }: Written): string {
  const now = Date.now();
  const text = `${writeFrontMatter({ name, ...fields, project: projectField(projects) })}\n${body.trim()}\n`;
  return draftFromOutside({ path: draftPath(name), text, origin, now }, { id: freshId(name, now), handbook });
}

export interface Scope {
  /** As it was asked for; empty for every project. */
  projects: string[] | undefined;
  /** The project of the working folder, if there is one. */
  nearby: string[];
}

export async function scopeFor(
  vault: Vault,
  { project, everywhere }: { project?: string | undefined; everywhere?: boolean | undefined },
  folder: string,
): Promise<Scope> {
  if (everywhere) return { projects: [], nearby: [] };
  const here = await currentProject(vault, folder);
  const nearby = here ? [here] : [];
  if (project === undefined) return { projects: undefined, nearby };
  const projects = projectNames([project]);
  await checkProjects(vault, projects, await readContents(vault));
  return { projects, nearby };
}
