import { diffLines } from "diff";
import type { Draft, Skill } from "../../../vault-schema/contents.ts";
import { reviseSkill } from "../../curator/changes/promotion.ts";
import { print, styled } from "../terminal.ts";
import { bodyOf } from "./guide.ts";

export function printDiff(before: string, after: string): void {
  for (const { added, removed, value } of diffLines(before, after, { stripTrailingCr: true })) {
    if (!added && !removed) continue;
    for (const line of value.trimEnd().split("\n"))
      print(styled(added ? "green" : "red", `${added ? "+" : "-"} ${line}`));
  }
}

/** What approving a draft would change in the skill that it revises. */
export function printRevision(draft: Draft, skill: Skill): void {
  const { text } = reviseSkill(draft, skill, { by: "person", now: Date.now() }).result;
  printDiff(`${skill.description}\n${bodyOf(skill.text).trim()}\n`, `${draft.description}\n${bodyOf(text).trim()}\n`);
  for (const file of draft.removes) print(styled("red", `- the file ${file}`));
}
