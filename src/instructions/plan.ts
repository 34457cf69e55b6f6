// What `handbook --write` would add to an instruction file, and take out of it.
import { homedir } from "node:os";
import type { Draft } from "../../vault-schema/contents.ts";
import { skillFolder } from "../../vault-schema/layout.ts";
import { type Fault, UserError } from "../../vault-schema/user-error.ts";
import { rememberMoved } from "../agents/moved-lines.ts";
import { type Handbook, handbooksIn, lineText } from "../handbook/read.ts";
import { saidIn } from "../handbook/said.ts";
import { contradictionsIn } from "../lifecycle/check/instruction-check.ts";
import { checkProjects, currentProject } from "../lookup/which-project.ts";
import { readContents } from "../vault/contents.ts";
import type { Vault } from "../vault/vault.ts";
import { editBlock, findBlock, type NewLine, rowsOf } from "./block.ts";
import { personalReason } from "./personal.ts";
import { saveTarget, type TargetFile } from "./target-file.ts";

export interface OfferedLine extends NewLine {
  /** Of its note, which `show` and `dismiss` take. */
  name: string | null;
  everyProject: boolean;
  /** Why it is left out unless it is chosen. */
  personal: string | null;
}

export interface Removal {
  line: number;
  text: string;
  reason: string;
}

export interface Edit {
  added: OfferedLine[];
  removed: Removal[];
}

export interface ProjectLines {
  project: string | undefined;
  lines: OfferedLine[];
}

export function offeredLine({ section, text }: NewLine, note: Draft | undefined, everyProject: boolean): OfferedLine {
  const shown = lineText(text);
  const personal =
    personalReason(shown, note?.about, homedir()) ?? (everyProject ? "it is yours, for every project" : null);
  return { section, text: shown, name: note?.name ?? null, everyProject, personal };
}

/** The project's own lines, and then those for every project. */
export async function readProjectLines(
  vault: Vault,
  named: string | undefined,
): Promise<ProjectLines & { faults: Fault[] }> {
  const contents = await readContents(vault);
  const handbooks = handbooksIn(contents);
  if (named !== undefined && !handbooks.some(({ project }) => project === named))
    await checkProjects(vault, [named], contents);
  const project = named ?? (await currentProject(vault));
  const of = (name: string | undefined): Handbook[] => handbooks.filter((handbook) => handbook.project === name);
  const lines = [...(project === undefined ? [] : of(project)), ...of(undefined)].flatMap((handbook) =>
    handbook.lines.map((line) => offeredLine(line, line.note, handbook.project === undefined)),
  );
  const folders = ["handbook", `${project}-handbook`].map((name) => `${skillFolder(name)}/`);
  const faults = contents.unreadable.filter(({ path }) => folders.some((folder) => path.startsWith(folder)));
  return {
    project,
    faults,
    lines: lines.filter(({ text }, index) => text && lines.findIndex((one) => one.text === text) === index),
  };
}

/** By the name of its note, or by words that only one line holds. */
export function pickLine(lines: OfferedLine[], wanted: string): OfferedLine {
  const exact = lines.filter(({ name, text }) => name === wanted || text === wanted);
  const [line, other] = exact.length > 0 ? exact : lines.filter(({ text }) => text.includes(wanted));
  if (line && !other) return line;
  throw new UserError(`${line ? "more than one line" : "no line"} of the handbook holds "${wanted}"`, 2);
}

/** Only history takes a line out. That the handbook no longer has it is no reason: it leaves once the file says it. */
async function removalsFrom(
  vault: Vault,
  project: string | undefined,
  { path, text = "" }: TargetFile,
): Promise<Removal[]> {
  const block = findBlock(path, text);
  if (!block || project === undefined) return [];
  const rows = rowsOf(text);
  const isWholeItem = (line: number): boolean =>
    /^[-*+] /.test(rows[line - 1] ?? "") && /^(?:[-*+] |[#<]|\s*$)/.test(rows[line] ?? "");
  const found = await contradictionsIn(vault, project, text);
  return found.filter(({ line }) => line > block.begin && line < block.end && isWholeItem(line));
}

/** All that could change. The person's choice narrows it. */
export async function possibleEdit(vault: Vault, { project, lines }: ProjectLines, file: TargetFile): Promise<Edit> {
  const removed = await removalsFrom(vault, project, file);
  const isSaid = saidIn([file.text ?? ""]);
  const listed = lines.map(({ text }) => `- ${text}`).join("\n");
  // A line that one write would take out is not put in by the one before.
  const doubted = project === undefined ? [] : await contradictionsIn(vault, project, listed);
  const added = lines.filter(({ text }, index) => !isSaid(text) && !doubted.some(({ line }) => line === index + 1));
  return { added, removed };
}

export function textAfter({ path, text = "" }: TargetFile, { added, removed }: Edit): string {
  return editBlock(
    path,
    text,
    added,
    removed.map(({ line }) => line),
  );
}

export function applyEdit(vault: Vault, file: TargetFile, edit: Edit): void {
  saveTarget(file, textAfter(file, edit));
  rememberMoved(
    vault,
    edit.added.map(({ section, text }) => ({ section, text })),
  );
}
