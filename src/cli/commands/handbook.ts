import type { Command } from "commander";
import { HANDBOOK_SECTIONS } from "../../../vault-schema/finding.ts";
import { faultText, UserError } from "../../../vault-schema/user-error.ts";
import { type OfferedLine, type ProjectLines, readProjectLines } from "../../instructions/plan.ts";
import { capitalize } from "../../text/wording.ts";
import type { Vault } from "../../vault/vault.ts";
import { onVault } from "../command-spec.ts";
import type { WriteOptions } from "../dialogs/write-lines.ts";
import { print, printJson, styled, warn } from "../terminal.ts";

interface Options extends Omit<WriteOptions, "file"> {
  project?: string;
  write?: string | true;
}

function printLines(title: string, lines: OfferedLine[]): void {
  print(styled("bold", `# ${title}`));
  for (const section of HANDBOOK_SECTIONS) {
    const own = lines.filter((line) => line.section === section);
    if (own.length > 0) print("\n", styled("bold", `## ${capitalize(section)}`));
    for (const { text } of own) print(`- ${text}`);
  }
}

function printHandbook({ project, lines }: ProjectLines): void {
  const [own, general] = [
    lines.filter(({ everyProject }) => !everyProject),
    lines.filter(({ everyProject }) => everyProject),
  ];
  if (own.length > 0) printLines(`Working in ${project}`, own);
  else if (project) print(`The handbook of ${project} has no lines yet.`);
  else print("This folder is in no project that the ledger knows; name one with --project.");
  if (general.length === 0) return;
  print();
  printLines("In every project", general);
}

async function run(vault: Vault, { project: named, write, ...options }: Options): Promise<void> {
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
  else if (faults.length === 0 || offer.lines.length > 0) printHandbook(offer);
}

export default function define(command: Command): void {
  command
    .option("--project <name>", "of this project, and not the one that you are in")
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
