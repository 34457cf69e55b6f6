import { diffLines } from "diff";
import type { Draft, Skill } from "../../../vault-schema/contents.ts";
import { reviseSkill } from "../../curator/changes/promotion.ts";
import { print, styled } from "../terminal.ts";

/** Only the lines that differ. */
export function printChanges(before: string, after: string): void {
  for (const { added, removed, value } of diffLines(before, after, { stripTrailingCr: true })) {
    if (!added && !removed) continue;
    for (const line of value.trimEnd().split("\n")) {
      print(styled(added ? "green" : "red", `${added ? "+" : "-"} ${line}`));
    }
  }
}

/** What approving a draft that revises a skill would do to its text. */
export function printRevision(skill: Skill, draft: Draft): void {
  printChanges(skill.text, reviseSkill(draft, skill, { by: "person", now: Date.now() }).result.text);
}
