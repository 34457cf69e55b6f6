import { type Draft, isRetirement, type Lesson, type Skill } from "../../../vault-schema/contents.ts";
import { previewCuration } from "../../curating/curate.ts";
import { mergeInto } from "../../curator/changes/merge.ts";
import { planApproval } from "../../curator/plan.ts";
import { handbookName } from "../../handbook/read.ts";
import { inspect } from "../../sharing/import/inspect.ts";
import { bareReason, stateWord } from "../../text/verdict-words.ts";
import type { Vault } from "../../vault/vault.ts";
import { print, styled } from "../terminal.ts";
import { printChanges, printRevision } from "../views/changes.ts";
import { noticesOf } from "../views/inspection.ts";
import { printLesson } from "../views/lesson.ts";

function printEffectOn(skill: Lesson, draft: Draft): void {
  const say = (what: string): void => print(styled("yellow", `Promoting it ${what} the skill ${skill.name}.`));
  if (isRetirement(draft)) say("archives");
  else if (draft.revises === skill.name) {
    say("replaces the text of");
    printRevision(skill as Skill, draft);
  } else {
    say("merges it into");
    printChanges(skill.text, mergeInto(draft, skill, { approved: true }).result.text);
  }
}

/** A draft as it is reviewed, with why it waits and what promoting it would do to a live skill. */
export async function printDraft(vault: Vault, draft: Draft, position: string): Promise<void> {
  const { situation, verdicts } = await previewCuration(vault);
  print(styled("dim", `\n── ${position} `.padEnd(Math.min(process.stdout.columns || 80, 100), "─")));
  const inspections = draft.origin === "imported" ? await inspect(vault, [draft]) : [];
  printLesson(draft, { evidence: false, notices: inspections.flatMap(noticesOf) });
  const verdict = verdicts.find((one) => one.draft.path === draft.path);
  // Risks are listed beside the keys.
  const reason = verdict?.action === "hold" && verdict.isRisky ? "ready, but risky" : verdict?.reason;
  if (verdict) print(styled("dim", `\nCurator  ${stateWord(verdict)}: ${bareReason(reason ?? "")}`));
  const [approval] = planApproval([draft], situation);
  if (approval?.action === "promote" && approval.displaces) {
    const gone = approval.displaces.map(({ name }) => name).join(", ");
    print(
      styled(
        "yellow",
        `Promoting it adds its line to ${handbookName(draft.projects[0])}${gone && `, in place of ${gone}`}.`,
      ),
    );
  }
  if (approval?.action === "merge") printEffectOn(approval.into, draft);
}
