import { Argument, type Command } from "commander";
import { shownPath } from "../../agents/own-command.ts";
import { type Listing, listLessons, SHELVES, type Shelf } from "../../looking/list.ts";
import { counted } from "../../text/wording.ts";
import { listShards } from "../../vault/ledger.ts";
import type { Vault } from "../../vault/vault.ts";
import { onVault } from "../command-spec.ts";
import { printProse } from "../prose.ts";
import { printTable } from "../table.ts";
import { print, printJson, styled } from "../terminal.ts";
import { lessonJson } from "../views/lesson-json.ts";
import { printNextSteps } from "../views/next-steps.ts";
import { printVerdicts, warnOfUnreadable } from "../views/plan.ts";

const LEGEND =
  "Agents see hot skills in their list, and cold ones on request. A skill is provisional until it has worked in several sessions.";

function printSkills(skills: Listing["skills"], handbooks: Listing["handbooks"]): void {
  printTable(
    ["skill", "project", "trust", "tier", "what it does"],
    skills.map(({ name, projects, trust, tier, title }) => {
      const lines = handbooks.find(({ skill }) => skill.name === name)?.lines;
      const what = lines ? `${title}: ${counted(lines.length, "line")}` : title;
      return [styled("bold", name), projects.join(", ") || "all", lines ? "-" : trust, tier, what];
    }),
  );
  if (process.stdout.isTTY) printProse(styled("dim", LEGEND));
}

function printArchive(archive: Listing["archive"]): void {
  printTable(
    ["archived", "as", "on", "why"],
    archive.map(({ lesson: { name, archived }, sessionsSince }) => [
      styled("bold", name),
      archived?.cause ?? "",
      archived?.at?.slice(0, 10) ?? "",
      `${archived?.reason}${sessionsSince === undefined ? "" : `; seen in ${counted(sessionsSince, "session")} since`}`,
    ]),
  );
}

async function run(vault: Vault, shelf: Shelf | undefined, options: { project?: string; json?: true }): Promise<void> {
  const { drafts, skills, handbooks, archive, unreadable } = await listLessons(vault, shelf, options.project);
  warnOfUnreadable(unreadable);
  if (options.json) {
    return printJson([
      ...drafts.map(({ draft, action, reason }) => ({ ...lessonJson(draft), action, reason })),
      ...skills.map(lessonJson),
      ...archive.map(({ lesson, sessionsSince }) => ({ ...lessonJson(lesson), sessionsSince })),
    ]);
  }
  if (drafts.length > 0) printVerdicts(drafts);
  if (drafts.length > 0 && skills.length > 0) print();
  if (skills.length > 0) printSkills(skills, handbooks);
  if (archive.length > 0) printArchive(archive);
  if (drafts.length + skills.length + archive.length > 0) return;
  print(`There is nothing to list in ${shownPath(vault.dir)}.`);
  if (listShards(vault).length === 0) printNextSteps(vault, [["Read your history", "scan"]]);
}

export default function define(command: Command): void {
  command
    .addArgument(new Argument("[what]", "what to list; without it, drafts and skills").choices(SHELVES))
    .option("--project <name>", "only what applies to this project")
    .option("--json", "print JSON")
    .action(onVault(run));
}
