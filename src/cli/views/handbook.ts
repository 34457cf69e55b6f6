// A handbook with the evidence for each of its lines.

import type { Draft } from "../../../vault-schema/contents.ts";
import { HANDBOOK_SECTIONS } from "../../../vault-schema/finding.ts";
import { faultText } from "../../../vault-schema/user-error.ts";
import { faultsOf } from "../../handbook/faults.ts";
import { type Handbook, type HandbookLine, MOST_CHARACTERS, sizeOf } from "../../handbook/read.ts";
import { groundsOf, sectionTitle } from "../../handbook/wording.ts";
import { counted } from "../../text/wording.ts";
import { printProse } from "../prose.ts";
import { print, styled, warn } from "../terminal.ts";
import { printMarkdown } from "./lesson.ts";

export function lineJson({ section, text, fileLine, note }: HandbookLine): Record<string, unknown> {
  const { name, path, confidence, occurrences, about, runs, archived }: Partial<Draft> = note ?? {};
  const added = { addedAt: archived?.at, addedBy: archived?.by ?? "person" };
  return { section, text, fileLine, name, path, confidence, occurrences, about, ...added, runs };
}

export function printHandbook(handbook: Handbook): void {
  const { skill, project, lines } = handbook;
  const size = lines.reduce((sum, { text }) => sum + sizeOf(text), 0);
  const facts = [
    "handbook",
    project ?? "every project",
    counted(lines.length, "line"),
    `${size} of ${MOST_CHARACTERS} characters`,
  ];
  print(styled("bold", skill.name), "  ", styled("dim", facts.join(" · ")));
  for (const section of HANDBOOK_SECTIONS) {
    const own = lines.filter((line) => line.section === section);
    if (own.length > 0) print(styled("bold", `\n## ${sectionTitle(section)}`));
    for (const { text, note } of own) {
      printMarkdown(`- ${text}`);
      printProse(styled("dim", `    ${note ? `${note.name} · ` : ""}${groundsOf(note)}`));
    }
  }
  for (const fault of faultsOf(handbook)) warn(`Needs mending: ${faultText(fault)}`);
}
