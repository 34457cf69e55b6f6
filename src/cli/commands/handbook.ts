import type { Command } from "commander";
import { faultText, UserError } from "../../../vault-schema/user-error.ts";
import { handbooksIn } from "../../handbook/read.ts";
import { readProjectLines } from "../../instructions/plan.ts";
import { projectNamed } from "../../lookup/which-project.ts";
import { counted } from "../../text/wording.ts";
import { readContents } from "../../vault/contents.ts";
import type { Vault } from "../../vault/vault.ts";
import { onVault } from "../command-spec.ts";
import type { WriteOptions } from "../dialogs/write-lines.ts";
import { printJson, warn } from "../terminal.ts";
import { type NextStep, printNextSteps } from "../views/next-steps.ts";
import { printProjectLines } from "../views/project-lines.ts";

interface Options extends Omit<WriteOptions, "file"> {
  project?: string;
  write?: string | true;
}

async function stepsToHandbooks(vault: Vault): Promise<NextStep[]> {
  return handbooksIn(await readContents(vault)).flatMap(({ project, lines }): NextStep[] =>
    project === undefined ? [] : [[counted(lines.length, "line"), "handbook", project]],
  );
}

async function run(vault: Vault, typed: string | undefined, { project, write, ...options }: Options): Promise<void> {
  const named = typed === undefined ? project : await projectNamed(vault, typed);
  if (project !== undefined && named !== project)
    throw new UserError(`name one project, not ${named} and ${project}`, 2);
  if (!write && (options.line || options.yes || options.dryRun))
    throw new UserError("--line, --yes and --dry-run are for --write", 2);
  const { faults, ...offer } = await readProjectLines(vault, named);
  for (const fault of faults) warn(`wellworn: ${faultText(fault)}`);
  if (faults.length > 0) process.exitCode = 1;
  if (write) {
    if (offer.project === undefined)
      throw new UserError("this folder is in no project that the ledger knows; name one with --project", 2);
    const { writeLines } = await import("../dialogs/write-lines.ts");
    await writeLines(vault, offer, { ...options, file: write === true ? undefined : write });
  } else if (options.json) printJson({ project: offer.project ?? null, lines: offer.lines });
  else if (faults.length === 0 || offer.lines.length > 0) {
    printProjectLines(offer);
    if (offer.project === undefined) printNextSteps(vault, await stepsToHandbooks(vault));
    else if (offer.lines.every(({ everyProject }) => everyProject))
      printNextSteps(vault, [["Add the lines that are ready", "curate"]]);
  }
}

export default function define(command: Command): void {
  command
    .argument("[project]", "of this project, and not the one that you are in")
    .option("--project <name>", "the same")
    .option(
      "--write [file]",
      "put lines into a marked block of this file (default: the project's AGENTS.md or CLAUDE.md)",
    )
    .option("--line <words...>", "write only the lines that hold these words or have these names, also personal ones")
    .option("--dry-run", "show the diff, and write nothing")
    .option("-y, --yes", "write without asking")
    .option("--json", "print {project, lines}; with --write, {file, written, added, removed, leftOut}")
    .action(onVault(run));
}
