import { diffLines } from "diff";
import type { Draft, Guide } from "../../../vault-schema/contents.ts";
import { previewCuration } from "../../actions/curate.ts";
import { planApproval } from "../../curator/plan.ts";
import type { Vault } from "../../vault/vault.ts";
import { print, styled } from "../terminal.ts";
import { bodyOf, printGuide } from "../views/guide.ts";

function printChanges(skill: Guide, draft: Draft): void {
  const [before, after] = [skill, draft].map(({ description, text }) => `${description}\n${bodyOf(text).trim()}\n`);
  for (const { added, removed, value } of diffLines(before ?? "", after ?? "", { stripTrailingCr: true })) {
    if (!added && !removed) continue;
    for (const line of value.trimEnd().split("\n"))
      print(added ? styled("green", `+ ${line}`) : styled("red", `- ${line}`));
  }
}

/** A draft as it is reviewed, with why it waits and what approving it would do to a live skill. */
export async function printDraft(vault: Vault, draft: Draft, position: string): Promise<void> {
  const { situation, verdicts } = await previewCuration(vault);
  print(styled("dim", `\n── ${position} `.padEnd(Math.min(process.stdout.columns || 80, 100), "─")));
  printGuide(draft, { evidence: false });
  const verdict = verdicts.find((one) => one.draft.path === draft.path);
  // Risks are listed beside the keys.
  if (verdict)
    print(
      styled(
        "dim",
        `\nLeft alone, the curator would ${verdict.action} it: ${verdict.reason.replace(/(?<=risky): .*/, "")}`,
      ),
    );
  const [approval] = planApproval([draft], situation);
  if (approval?.action !== "merge") return;
  const isRevision = draft.revises === approval.into.name;
  print(
    styled(
      "yellow",
      `Approving it ${isRevision ? "replaces the text of" : "merges it into"} the skill ${approval.into.name}.`,
    ),
  );
  if (isRevision) printChanges(approval.into, draft);
}
