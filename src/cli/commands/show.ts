import type { Command } from "commander";
import { isRetirement } from "../../../vault-schema/contents.ts";
import { previewCuration } from "../../curating/curate.ts";
import { risksOf } from "../../curator/risks.ts";
import { isPortable } from "../../deciding/lines.ts";
import { handbookName, handbooksIn, liveNotes, outOfUse } from "../../handbook/read.ts";
import { addedText } from "../../handbook/wording.ts";
import { entryAt } from "../../lookup/find-entry.ts";
import { findLesson } from "../../lookup/find-lesson.ts";
import { catchUp } from "../../scanning/catch-up.ts";
import { agentsView } from "../../text/agents-view.ts";
import { bareReason, stateWord } from "../../text/verdict-words.ts";
import { readText } from "../../vault/files.ts";
import type { Vault } from "../../vault/vault.ts";
import { type Flags, onVault } from "../command-spec.ts";
import { print, printJson, styled } from "../terminal.ts";
import { lineJson, printHandbook } from "../views/handbook.ts";
import { noticesOf } from "../views/inspection.ts";
import { bodyOf, effectsText, printLesson, printMarkdown } from "../views/lesson.ts";
import { lessonJson } from "../views/lesson-json.ts";
import { printNextSteps } from "../views/next-steps.ts";
import { pausedNotice } from "../views/plan.ts";

async function run(vault: Vault, name: string, { json }: Flags): Promise<void> {
  const entry = await entryAt(vault, name);
  if (entry) return json ? printJson(entry) : printMarkdown(bodyOf(readText(vault.dir, entry.path) ?? ""));

  await catchUp(vault);
  const { situation, verdicts } = await previewCuration(vault);
  const { contents } = situation;
  const lesson = findLesson(
    name,
    [...contents.drafts, ...contents.skills, ...liveNotes(contents), ...outOfUse(contents)],
    "draft or skill",
    contents,
  );
  const verdict = verdicts.find(({ draft }) => draft === lesson);
  const handbooks = handbooksIn(contents);
  const handbook = handbooks.find(({ skill }) => skill === lesson);
  const line = liveNotes(contents).find((note) => note === lesson);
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
      action: verdict?.action,
      reason: verdict?.reason,
      lines: handbook?.lines.map(lineJson),
      text: lesson.text,
    });
  }
  // Without the MCP server, this is how an agent loads a cold skill.
  if (handbook) printHandbook(handbook);
  else
    printLesson(process.stdout.isTTY ? lesson : agentsView(lesson), { notices: inspection && noticesOf(inspection) });
  print();
  const revised = contents.skills.find(({ name }) => lesson.kind === "draft" && name === lesson.revises);
  if (revised && lesson.kind === "draft" && !lesson.archived && !isRetirement(lesson)) {
    print(styled("yellow", `Promoting it changes the skill ${revised.name}:`));
    (await import("../views/changes.ts")).printRevision(revised, lesson);
    print();
  }
  if (verdict) print(styled("dim", "Curator  "), `${stateWord(verdict)}: ${bareReason(verdict.reason)}`);
  if (verdict && vault.settings.curator.paused) print(" ".repeat(9), pausedNotice(vault));
  if (line) print(styled("dim", "Live     "), `in ${handbookName(line.projects[0])}, ${addedText(line)}`);
  else if (lesson.archived) print(styled("dim", "Archived "), lesson.archived.reason);
  print(styled("dim", "File     "), `${vault.dir}/${lesson.path}`);
  const notes = handbook?.lines.flatMap(({ note }) => note ?? []) ?? (line ? [line] : []);
  const portable = notes.find(isPortable);
  const steps: [string, ...string[]][] = [];
  if (handbook && notes[0]) steps.push(["The evidence for a line", "show", notes[0].name]);
  if (notes[0]) steps.push(["Take a line out", "dismiss", notes[0].name]);
  if (portable) steps.push(["Tell a trap in every project", "scope", portable.name]);
  if (steps.length > 0) printNextSteps(vault, steps);
}

export default function define(command: Command): void {
  command
    .argument("<name>", "the name of a draft, a skill or a line of a handbook, or a ledger entry's id or path")
    .option("--json", "print JSON")
    .action(onVault(run));
}
