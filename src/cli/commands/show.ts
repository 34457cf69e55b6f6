import type { Command } from "commander";
import { isRetirement } from "../../../vault-schema/contents.ts";
import { previewCuration } from "../../curating/curate.ts";
import { risksOf } from "../../curator/risks.ts";
import { entryAt } from "../../lookup/find-entry.ts";
import { findLesson } from "../../lookup/find-lesson.ts";
import { agentsView } from "../../text/agents-view.ts";
import { readText } from "../../vault/files.ts";
import type { Vault } from "../../vault/vault.ts";
import { type Flags, onVault } from "../command-spec.ts";
import { print, printJson, styled } from "../terminal.ts";
import { noticesOf } from "../views/inspection.ts";
import { bodyOf, effectsText, printLesson, printMarkdown } from "../views/lesson.ts";
import { lessonJson } from "../views/lesson-json.ts";

async function run(vault: Vault, name: string, { json }: Flags): Promise<void> {
  const entry = await entryAt(vault, name);
  if (entry) return json ? printJson(entry) : printMarkdown(bodyOf(readText(vault.dir, entry.path) ?? ""));

  const { situation, verdicts } = await previewCuration(vault);
  const { contents } = situation;
  const lesson = findLesson(
    name,
    [...contents.drafts, ...contents.skills, ...contents.archive],
    "draft or skill",
    contents,
  );
  const { action, reason } = verdicts.find(({ draft }) => draft === lesson) ?? {};
  const [inspection] =
    lesson.origin === "imported"
      ? await (await import("../../sharing/import/inspect.ts")).inspect(vault, [lesson])
      : [];
  if (json) {
    return printJson({
      ...lessonJson(lesson),
      effects: effectsText(lesson),
      risks: risksOf(lesson),
      ...inspection,
      action,
      reason,
      text: lesson.text,
    });
  }
  // Without the MCP server, this is how an agent loads a cold skill.
  printLesson(process.stdout.isTTY ? lesson : agentsView(lesson), { notices: inspection && noticesOf(inspection) });
  print();
  const revised = contents.skills.find(({ name }) => lesson.kind === "draft" && name === lesson.revises);
  if (revised && lesson.kind === "draft" && !lesson.archived && !isRetirement(lesson)) {
    print(styled("yellow", `Approving it changes the skill ${revised.name}:`));
    (await import("../views/changes.ts")).printRevision(revised, lesson);
    print();
  }
  if (action) print(styled("dim", "Curator  "), `${action}: ${reason}`);
  if (lesson.archived) print(styled("dim", "Archived "), lesson.archived.reason);
  print(styled("dim", "File     "), `${vault.dir}/${lesson.path}`);
}

export default function define(command: Command): void {
  command
    .argument("<name>", "the name of a draft or skill, or a ledger entry's id or path")
    .option("--json", "print JSON")
    .action(onVault(run));
}
