// Choosing lines for a file such as AGENTS.md, seeing the diff, and agreeing to it.
import { isCancel, multiselect } from "@clack/prompts";
import type { Draft } from "../../../vault-schema/contents.ts";
import { UserError } from "../../../vault-schema/user-error.ts";
import { shownPath } from "../../agents/own-command.ts";
import { lineOf } from "../../handbook/read.ts";
import {
  applyEdit,
  type Edit,
  type OfferedLine,
  offeredLine,
  type ProjectLines,
  pickLine,
  possibleEdit,
  type Removal,
  textAfter,
} from "../../instructions/plan.ts";
import { openTarget, type TargetFile } from "../../instructions/target-file.ts";
import { counted } from "../../text/wording.ts";
import type { Vault } from "../../vault/vault.ts";
import { confirm, hasTerminal } from "../ask.ts";
import type { Flags } from "../command-spec.ts";
import { print, printJson, styled, textOf } from "../terminal.ts";
import { printDiff } from "../views/wiring.ts";

export interface WriteOptions extends Flags {
  file?: string;
  /** Only these lines. */
  line?: string[];
}

async function askChoice({ added, removed }: Edit): Promise<Edit> {
  const chosen = await multiselect<OfferedLine | Removal>({
    message: "Space ticks a line, a ticks all, Enter shows the diff",
    options: [
      ...added.map((line) => ({
        value: line,
        label: textOf(`Add: ${line.text}${line.personal ? ` (${line.personal})` : ""}`),
      })),
      ...removed.map((line) => ({ value: line, label: textOf(`Remove: ${line.text}`), hint: textOf(line.reason) })),
    ],
    initialValues: [...added.filter(({ personal }) => !personal), ...removed],
    required: false,
  });
  const isChosen = (line: OfferedLine | Removal): boolean => !isCancel(chosen) && chosen.includes(line);
  return { added: added.filter(isChosen), removed: removed.filter(isChosen) };
}

async function choose(possible: Edit, all: OfferedLine[], { line, yes, dryRun, json }: WriteOptions): Promise<Edit> {
  const { added, removed } = possible;
  const named = line?.map((wanted) => pickLine(all, wanted));
  if (named) return { added: added.filter((one) => named.includes(one)), removed: [] };
  if (hasTerminal() && !yes && !dryRun && !json && added.length + removed.length > 0) return askChoice(possible);
  return { added: added.filter(({ personal }) => !personal), removed };
}

function printEdit(file: TargetFile, edit: Edit, leftOut: OfferedLine[]): void {
  const after = textAfter(file, edit);
  if (after === (file.text ?? "")) print(`There is nothing to change in ${shownPath(file.path)}.`);
  else printDiff([{ path: file.path, before: file.text, after }]);
  for (const { line, reason } of edit.removed) print(styled("red", `Line ${line} goes: `), reason);
  for (const { text, personal } of leftOut) print(styled("dim", `Left out, since ${personal}: `), text);
  if (leftOut.length > 0) print(styled("dim", "To add one all the same, pass --line with some of its words."));
}

/** Tells whether the file was written. */
export async function writeLines(vault: Vault, offer: ProjectLines, options: WriteOptions): Promise<boolean> {
  const file = await openTarget(vault, offer.project, options.file);
  const possible = await possibleEdit(vault, offer, file);
  const edit = await choose(possible, offer.lines, options);
  const leftOut = options.line ? [] : possible.added.filter((line) => line.personal && !edit.added.includes(line));
  if (!options.json) printEdit(file, edit, leftOut);
  const isDue = textAfter(file, edit) !== (file.text ?? "") && !options.dryRun;
  if (isDue && options.json && !options.yes)
    throw new UserError("--json shows no diff to agree to; pass --yes or --dry-run", 2);
  const written = isDue && (await confirm(`Write ${shownPath(file.path)}?`, options));
  if (written) applyEdit(vault, file, edit);
  if (options.json) printJson({ file: file.path, written, ...edit, leftOut });
  else if (written)
    print(`Added ${counted(edit.added.length, "line")} and removed ${edit.removed.length}. Nothing was committed.`);
  else if (isDue) print("Nothing was written.");
  return written;
}

export async function writeDraftLine(vault: Vault, draft: Draft): Promise<boolean> {
  const [section, text] = [draft.handbook, lineOf(draft)];
  if (!section || !text) throw new UserError(`${draft.name} has no Handbook line`);
  const line = offeredLine({ section, text }, draft, false);
  if (line.personal) print(styled("yellow", `It may not hold for your team: ${line.personal}.`));
  return writeLines(vault, { project: draft.projects[0], lines: [line] }, { line: [line.text] });
}
