// What the model is told at the start: the project's handbook, the one for every project, and the standing rules.
import { join } from "node:path";
import { appliesTo } from "../../vault-schema/contents.ts";
import { HANDBOOK_SECTIONS } from "../../vault-schema/finding.ts";
import type { Workplace } from "../agents/connections.ts";
import { instructionsOf, PROJECT_FILES, type ReadFile } from "../agents/instruction-files.ts";
import { readMoved } from "../agents/moved-lines.ts";
import { MOST_CHARACTERS, sizeOf } from "../handbook/read.ts";
import { saidIn } from "../handbook/said.ts";
import { textAt } from "../hosts/disk.ts";
import type { HostName } from "../hosts/index.ts";
import { capitalize } from "../text/wording.ts";
import type { LiveSkill, ToldLine } from "../vault/live.ts";
import type { Located } from "../vault/machine-state.ts";
import { fileKey } from "../vault/stamp.ts";
import type { Context } from "./briefing.ts";

const PROJECT_HEADING = "This project's handbook, kept by Wellworn from earlier sessions:";
const GENERAL_HEADING = "The user's handbook for every project:";
const RULES_HEADING = "Standing rules from the user's earlier corrections, kept by Wellworn:";
/** With their heading. The lines for every project get what these and the project's own leave. */
const MOST_FOR_RULES = 1000;

export interface ContextInput {
  vault: Located;
  workplace: Workplace;
  live: LiveSkill[];
  read?: ReadFile;
}

interface Line extends ToldLine {
  handbook?: string;
}

function linesOf(skills: LiveSkill[]): Line[] {
  return skills.flatMap(({ name, lines = [] }) => lines.map((line) => ({ ...line, handbook: name })));
}

/** Those that still stand in one of the project's files. */
function movedLines({ vault, workplace: { root }, read = textAt }: ContextInput): Line[] {
  const moved = readMoved(vault);
  if (root === undefined || moved.length === 0) return [];
  const rows = new Set(PROJECT_FILES.flatMap((name) => read(join(root, name))?.split(/[\r\n]+/) ?? []));
  return moved.filter(({ text }) => rows.has(`- ${text}`));
}

/** Whole lines, in their order, that fit and that are not `said` yet. What it takes is added to `said`. */
function take(lines: Line[], room: number, said: string[]): Line[] {
  const isSaid = saidIn(said);
  const taken: Line[] = [];
  let left = room;
  for (const line of lines) {
    if (sizeOf(line.text) > left || isSaid(line.text) || taken.some(({ text }) => text === line.text)) continue;
    taken.push(line);
    left -= sizeOf(line.text);
  }
  said.push(...taken.map(({ text }) => text));
  return taken;
}

function listed(heading: string, lines: Line[]): string[] {
  return lines.length > 0 ? [heading, ...lines.map(({ text }) => `- ${text}`)] : [];
}

function inSections(heading: string, lines: Line[]): string[] {
  const sections = HANDBOOK_SECTIONS.flatMap((name) =>
    listed(
      `${capitalize(name)}:`,
      lines.filter(({ section }) => section === name),
    ),
  );
  return lines.length > 0 ? [heading, ...sections] : [];
}

export function contextFor(input: ContextInput, host: HostName): Context | undefined {
  const { workplace, read } = input;
  const skills = input.live.filter((skill) => appliesTo(skill, workplace.project));
  const [near, general] = [
    skills.filter(({ projects }) => projects.length > 0),
    skills.filter(({ projects }) => projects.length === 0),
  ];
  const ownLines = [...linesOf(near), ...movedLines(input)];
  const ruleLines = [...near, ...general].flatMap(({ rule }): Line[] =>
    rule ? [{ section: "rules", text: rule }] : [],
  );
  if (ownLines.length + ruleLines.length + linesOf(general).length === 0) return undefined;
  const said = workplace.root === undefined ? [] : instructionsOf(host, workplace.root, read);
  const own = take(ownLines, MOST_CHARACTERS, said);
  const rules = take(ruleLines, MOST_FOR_RULES - RULES_HEADING.length, said);
  const used = [...own, ...rules].reduce((sum, { text }) => sum + sizeOf(text), 0);
  const shared = take(linesOf(general), Math.min(MOST_CHARACTERS, MOST_CHARACTERS + MOST_FOR_RULES - used), said);
  const parts = [inSections(PROJECT_HEADING, own), inSections(GENERAL_HEADING, shared), listed(RULES_HEADING, rules)];
  const text = parts.flatMap((rows) => rows.join("\n") || []).join("\n\n");
  const handbooks = [...new Set([...own, ...shared].flatMap(({ handbook }) => handbook ?? []))];
  return text ? { text, key: fileKey(text), handbooks } : undefined;
}
