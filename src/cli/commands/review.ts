import type { Command } from "commander";
import { appliesTo, type Draft } from "../../../vault-schema/contents.ts";
import { previewCuration } from "../../curating/curate.ts";
import { portableLines } from "../../deciding/lines.ts";
import { withRecipeRisks } from "../../drafting/recipes.ts";
import { findAmong } from "../../lookup/find-lesson.ts";
import { checkProjects } from "../../lookup/which-project.ts";
import { catchUp } from "../../scanning/catch-up.ts";
import { counted } from "../../text/wording.ts";
import { readContents, readDecisions } from "../../vault/contents.ts";
import type { Vault } from "../../vault/vault.ts";
import { settleIfPresent } from "../../writing/change-vault.ts";
import { requireTerminal } from "../ask.ts";
import { onVault } from "../command-spec.ts";
import { offerEverywhere } from "../review/portable-lines.ts";
import { reviewDrafts } from "../review/session.ts";
import { print } from "../terminal.ts";
import { printNextSteps } from "../views/next-steps.ts";
import { byUrgency, warnOfUnreadable } from "../views/plan.ts";

interface Options {
  project?: string;
  all?: true;
  many?: true;
}

/** Those that `status` and a session say are waiting, and only on request the rest. */
async function queueOf(vault: Vault, drafts: Draft[], all: boolean): Promise<Draft[]> {
  const { verdicts } = await previewCuration(vault);
  return verdicts
    .filter(({ action }) => all || action === "hold")
    .sort(byUrgency)
    .flatMap(({ draft }) => drafts.find(({ path }) => path === draft.path) ?? []);
}

async function run(vault: Vault, names: string[], { project, all, many }: Options): Promise<void> {
  requireTerminal("use `promote NAME…` and `dismiss NAME…`, which ask nothing, and `list drafts` for the names");
  await catchUp(vault);
  await settleIfPresent(vault);
  const contents = await withRecipeRisks(vault, await readContents(vault));
  if (project !== undefined) await checkProjects(vault, [project], contents);
  warnOfUnreadable(contents.unreadable);
  const isWanted = (draft: Draft): boolean => !project || appliesTo(draft, project);
  const drafts =
    names.length > 0
      ? [...new Set(names.map((name) => findAmong(name, contents.drafts, "draft", contents)))]
      : await queueOf(vault, contents.drafts.filter(isWanted), all === true);
  const portable = names.length > 0 ? [] : portableLines(contents, await readDecisions(vault)).filter(isWanted);
  const { isQuit } = drafts.length > 0 ? await reviewDrafts(vault, drafts, { many: many === true }) : { isQuit: false };
  if (all && !isQuit) await offerEverywhere(vault, portable);
  if (names.length > 0) return;
  const where = project ? ` in ${project}` : "";
  const rest = contents.drafts.filter(isWanted).length - drafts.length;
  if (!all && drafts.length === 0) print(`Nothing waits for you${where}.`);
  else if (drafts.length + portable.length === 0) print(`There are no drafts to review${where}.`);
  const others = [
    rest > 0 && counted(rest, "other draft"),
    portable.length > 0 && `${counted(portable.length, "line")} that may suit every project`,
  ].filter(Boolean);
  if (!all && others.length > 0)
    printNextSteps(vault, [[others.join(", "), "review", "--all", ...(project ? ["--project", project] : [])]]);
}

export default function define(command: Command): void {
  command
    .argument("[name...]", "only these drafts; without any, those that wait for you, the best first")
    .option("--project <name>", "only those of this project")
    .option("--all", "also the drafts that need nothing from you")
    .option("--many", "begin with the list in which several are promoted or dismissed at once")
    .action(onVault(run));
}
