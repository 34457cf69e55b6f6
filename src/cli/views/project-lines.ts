// A project's lines as agents are told them.

import { HANDBOOK_SECTIONS } from "../../../vault-schema/finding.ts";
import type { OfferedLine, ProjectLines } from "../../instructions/plan.ts";
import { capitalize } from "../../text/wording.ts";
import { printProse } from "../prose.ts";
import { print, styled } from "../terminal.ts";

function printLines(title: string, lines: OfferedLine[]): void {
  print(styled("bold", `# ${title}`));
  for (const section of HANDBOOK_SECTIONS) {
    const own = lines.filter((line) => line.section === section);
    if (own.length > 0) print("\n", styled("bold", `## ${capitalize(section)}`));
    for (const { text } of own) printProse(`- ${text}`);
  }
}

export function printProjectLines({ project, lines }: ProjectLines): void {
  const [own, general] = [
    lines.filter(({ everyProject }) => !everyProject),
    lines.filter(({ everyProject }) => everyProject),
  ];
  if (own.length > 0) printLines(`Working in ${project}`, own);
  else if (project) print(`The handbook of ${project} has no lines yet.`);
  else print("This folder is in no project that the ledger knows.");
  if (general.length === 0) return;
  print();
  printLines("In every project", general);
}
