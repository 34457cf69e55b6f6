// What an agent may do to a skill's text. All of it ends in a draft that waits for a person.

import { type Contents, type Draft, isRetirement, type Skill } from "../../vault-schema/contents.ts";
import { slugify } from "../../vault-schema/names.ts";
import { UserError } from "../../vault-schema/user-error.ts";
import { archiveCommit } from "../curator/changes/archive.ts";
import { retirementOf } from "../curator/changes/revision.ts";
import { freePlaces } from "../curator/places.ts";
import { findLive } from "../lookup/find-lesson.ts";
import { received } from "../redact/agent-text.ts";
import { withoutAsides } from "../text/asides.ts";
import { shorten, squeezed } from "../text/wording.ts";
import { readContents, readDecisions } from "../vault/contents.ts";
import { readText } from "../vault/files.ts";
import { readHistory } from "../vault/history.ts";
import { personsLines } from "../vault/persons-lines.ts";
import type { Vault } from "../vault/vault.ts";
import type { Writer } from "../vault/writer.ts";
import { changeVault } from "../writing/change-vault.ts";
import { chosenName, commitDraft, nameFor, type Scope, writtenDraft } from "./add-draft.ts";
import { droppedLine } from "./dropped-line.ts";
import { patched } from "./patch.ts";
import { offeredDraft, rewritten } from "./rewrite.ts";
import { findTargetDraft, type Rework, reworkCommit, type TargetDraft } from "./target-draft.ts";

export interface Request {
  name: string;
  /** The agent's own words for the log. */
  reason?: string | undefined;
}

export interface Patch {
  old: string;
  replacement: string;
}

function reasonFor({ reason = "" }: Request, fallback: string): string {
  const said = shorten(squeezed(received(reason)), 300);
  return said ? `${fallback}: ${said}` : fallback;
}

function refuseDecided({ name, status }: Draft): void {
  if (status === "draft") return;
  const later = status === "approved" ? "; once it is a skill, a change to it becomes a new draft" : "";
  throw new UserError(`the person has ${status} ${name} as it stands, so it is not yours to change${later}`);
}

/** An agent may add to what a person wrote in a draft, and never take it away. */
export function refuseDropping(vault: Vault, path: string, text: string): void {
  const line = droppedLine(personsLines(vault, path), readText(vault.dir, path) ?? "", text);
  if (line === undefined) return;
  throw new UserError(`this would drop what the person wrote (${JSON.stringify(shorten(line, 80))}); keep their lines`);
}

type Plan = (target: TargetDraft) => Omit<Rework, "action">;

export function rework(vault: Vault, request: Request, plan: Plan): Promise<Draft> {
  return changeVault(vault, async ({ commit }) => {
    const target = findTargetDraft(vault, request.name, await readContents(vault));
    refuseDecided(target.draft);
    const planned = plan(target);
    const reason = reasonFor(request, planned.reason);
    const result = await reworkCommit(target.draft, { ...planned, action: "propose", reason });
    commit([result.commit]);
    return result.draft;
  });
}

function changeText(vault: Vault, request: Request, change: (current: string) => string): Promise<Draft> {
  return rework(vault, request, ({ draft }) => {
    const text = rewritten(draft, change(withoutAsides(draft.text).replace(/\r\n/g, "\n")));
    if (text.trimEnd() === draft.text.trimEnd()) {
      throw new UserError(
        "nothing changed; a draft's name, project, status, confidence and evidence are not yours to set",
      );
    }
    refuseDropping(vault, draft.path, text);
    return { text, reason: "an agent changed its text" };
  });
}

export function editSkill(vault: Vault, request: Request, content: string): Promise<Draft> {
  return changeText(vault, request, (current) => received(content, current));
}

export function applyPatch(current: string, { old, replacement }: Patch): string {
  const quoted = current.includes(old) ? old : received(old, current);
  return patched(current, quoted, received(replacement, current));
}

export function patchSkill(vault: Vault, request: Request, patch: Patch): Promise<Draft> {
  return changeText(vault, request, (current) => applyPatch(current, patch));
}

/** Without `projects`, those that the text names, or else `nearby`. */
export function createSkill(vault: Vault, request: Request, content: string, scope: Scope): Promise<Draft> {
  const { fields, projects, body } = offeredDraft(received(content));
  return changeVault(vault, async (writer) => {
    const contents = await readContents(vault);
    const name = chosenName(request.name, contents);
    if (contents.archive.some((old) => old.name === name && old.archived?.cause === "rejected")) {
      throw new UserError(`the person dismissed ${name}; only they can restore it`);
    }
    const within = scope.projects ?? (projects.length > 0 ? projects : scope.nearby);
    const text = writtenDraft({ name, fields, projects: within, body, origin: "agent" });
    return commitDraft(writer, name, text, "agent", reasonFor(request, "an agent wrote it"));
  });
}

async function proposeRetirement(writer: Writer, skill: Skill, contents: Contents, request: Request): Promise<Draft> {
  const pending = contents.drafts.find((draft) => draft.revises === skill.name && isRetirement(draft));
  if (pending) return pending;
  const name = nameFor(slugify(`archive ${skill.name}`), contents);
  const reason = reasonFor(request, "an agent proposed to archive it");
  const text = retirementOf(skill, name, reason, { origin: "agent", now: Date.now() });
  return commitDraft(writer, name, text, "agent", reason);
}

async function hasPersonsSay(vault: Vault, draft: Draft): Promise<boolean> {
  if (draft.origin !== "agent" && draft.origin !== "mined") return true;
  if (readHistory(vault).editedAt[draft.path]) return true;
  if ([draft.path, ...draft.files].some((path) => personsLines(vault, path).length > 0)) return true;
  return (await readDecisions(vault)).some(({ id, by }) => id === draft.id && by === "person");
}

/** Archives a draft in which no person has had a say. For a live skill it returns the draft that proposes this. */
export function deleteSkill(vault: Vault, request: Request): Promise<Draft> {
  return changeVault(vault, async (writer) => {
    const contents = await readContents(vault);
    const found = findLive(request.name, contents);
    if (found.kind === "skill") return proposeRetirement(writer, found, contents, request);
    refuseDecided(found);
    if (await hasPersonsSay(vault, found)) {
      throw new UserError(`the person wrote, asked for or worked on ${found.name}, so only they can dismiss it`);
    }
    const grounds = { by: "agent", reason: reasonFor(request, "an agent withdrew it"), now: Date.now() } as const;
    writer.commit([archiveCommit(found, "parked", grounds, freePlaces(contents))]);
    return { ...found, archived: { cause: "parked", by: "agent", at: undefined, reason: grounds.reason } };
  });
}
