// The fixes that the person has turned down, and their removal from every draft and skill.
import type { Contents, Skill } from "../../vault-schema/contents.ts";
import { skillFolder } from "../../vault-schema/layout.ts";
import { withRole } from "../../vault-schema/passages.ts";
import { jsonHash } from "../../vault-schema/short-hash.ts";
import { groupBy } from "../../vault-schema/tally.ts";
import { ifReadable } from "../../vault-schema/user-error.ts";
import { type FixGist, fixesOfRecovery, pitfallsDropped, refusedRecoveries } from "../curator/refused-fixes.ts";
import { cached } from "../vault/cache.ts";
import { readContents, readDecisions } from "../vault/contents.ts";
import { readBlobs } from "../vault/git.ts";
import { readHistory } from "../vault/history.ts";
import { readSkillRevisions } from "../vault/skill-log.ts";
import type { Vault } from "../vault/vault.ts";
import type { Writer } from "../vault/writer.ts";
import { readDeletedDrafts } from "./deleted-drafts.ts";

interface SkillChange {
  name: string;
  /** The text that the person left last, and each that they had found. */
  blobs: string[];
}

function personsChanges(vault: Vault): SkillChange[] {
  return [...groupBy(readSkillRevisions(vault), ({ name }) => name)].flatMap(([name, revisions]) => {
    const found = revisions.filter((_, index) => revisions[index + 1]?.byPerson && !revisions[index + 1]?.isAdded);
    const left = revisions.findLast(({ byPerson }) => byPerson);
    return left && found.length > 0 ? { name, blobs: [left, ...found].map(({ blob }) => blob) } : [];
  });
}

/** Those that the person took out of a skill, by an edit or by undoing the merge that brought them. */
async function droppedPitfalls({ dir }: Vault, changes: SkillChange[]): Promise<FixGist[]> {
  const { parseSkill } = await import("../../vault-schema/skill.ts");
  return changes.flatMap(({ name, blobs }) => {
    const [left, ...found] = readBlobs(dir, blobs).map((text): Skill | undefined =>
      ifReadable(() => parseSkill(skillFolder(name), { skill: String(text) })),
    );
    return found.flatMap((before) => (before && left ? pitfallsDropped(before, left) : []));
  });
}

export async function readRefusedFixes(vault: Vault, contents: Contents): Promise<FixGist[]> {
  const past = { contents, history: readHistory(vault), decisions: await readDecisions(vault) };
  const changes = past.history.everPromoted.length > 0 ? personsChanges(vault) : [];
  const recoveries = refusedRecoveries(past, await readDeletedDrafts(vault, contents));
  if (changes.length + recoveries.length === 0) return [];
  const key = jsonHash(
    changes,
    recoveries.map(({ text, projects }) => [text, projects]),
  );
  return cached(vault, "refused-fixes", key, async () => [
    ...recoveries.flatMap(fixesOfRecovery),
    ...(await droppedPitfalls(vault, changes)),
  ]);
}

export async function dropRefusedFixes({ vault, commit }: Writer): Promise<void> {
  const contents = await readContents(vault);
  const lessons = [...contents.drafts, ...contents.skills].filter((lesson) => withRole(lesson, "pitfalls").length > 0);
  const refused = lessons.length > 0 ? await readRefusedFixes(vault, contents) : [];
  if (refused.length === 0) return;
  const { dropRefusedPitfalls } = await import("../curator/changes/refused-pitfalls.ts");
  commit([dropRefusedPitfalls(lessons, refused)]);
}
