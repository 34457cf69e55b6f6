import { type Command, Option } from "commander";
import { appliesTo, byConfidence, type Draft } from "../../../vault-schema/contents.ts";
import { previewCuration } from "../../curating/curate.ts";
import { portableLines } from "../../deciding/lines.ts";
import { withRecipeRisks } from "../../drafting/recipes.ts";
import { findAmong } from "../../lookup/find-lesson.ts";
import { checkProjects, currentProject } from "../../lookup/which-project.ts";
import { counted } from "../../text/wording.ts";
import { readContents, readDecisions } from "../../vault/contents.ts";
import type { Vault } from "../../vault/vault.ts";
import { settleIfPresent } from "../../writing/change-vault.ts";
import { requireTerminal } from "../ask.ts";
import { vaultOf } from "../command-spec.ts";
import { offerEverywhere } from "../review/portable-lines.ts";
import { reviewDrafts } from "../review/session.ts";
import { print } from "../terminal.ts";
import { printNextSteps } from "../views/next-steps.ts";
import { warnOfUnreadable } from "../views/plan.ts";

interface Options {
  project?: string;
  all?: true;
  many?: true;
}

/** Those that the curator holds are the ones that a session announces, and need a person. */
async function heldFirst(vault: Vault, drafts: Draft[]): Promise<Draft[]> {
  const { verdicts } = await previewCuration(vault);
  const held = new Set(verdicts.flatMap(({ draft, action }) => (action === "hold" ? draft.path : [])));
  return drafts.toSorted((a, b) => Number(held.has(b.path)) - Number(held.has(a.path)) || byConfidence(a, b));
}

async function run(names: string[], { project: named, all, many }: Options, command: Command): Promise<void> {
  requireTerminal("use `promote NAME…` and `dismiss NAME…`, which ask nothing, and `list drafts` for the names");
  const vault = await vaultOf(command);
  await settleIfPresent(vault);
  const contents = await withRecipeRisks(vault, await readContents(vault));
  if (named !== undefined) await checkProjects(vault, [named], contents);
  warnOfUnreadable(contents.unreadable);
  const project = all || names.length > 0 ? undefined : (named ?? (await currentProject(vault)));
  const isWanted = (draft: Draft): boolean => !project || appliesTo(draft, project);
  const drafts =
    names.length > 0
      ? [...new Set(names.map((name) => findAmong(name, contents.drafts, "draft", contents)))]
      : await heldFirst(vault, contents.drafts.filter(isWanted));
  const portable = names.length > 0 ? [] : portableLines(contents, await readDecisions(vault)).filter(isWanted);
  const { isQuit } = drafts.length > 0 ? await reviewDrafts(vault, drafts, { many: many === true }) : { isQuit: false };
  if (!isQuit) await offerEverywhere(vault, portable);
  if (drafts.length + portable.length === 0) print(`There are no drafts to review${project ? ` in ${project}` : ""}.`);
  const elsewhere = contents.drafts.filter((draft) => !isWanted(draft)).length;
  if (elsewhere > 0) printNextSteps(vault, [[`${counted(elsewhere, "draft")} in other projects`, "review", "--all"]]);
}

export default function define(command: Command): void {
  command
    .argument("[name...]", "only these drafts; without any, those of the project that you are in, or all")
    .option("--project <name>", "the drafts of this project")
    .addOption(new Option("--all", "the drafts of every project").conflicts("project"))
    .option("--many", "begin with the list in which several are approved or rejected at once")
    .action(run);
}
