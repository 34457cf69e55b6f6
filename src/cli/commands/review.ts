import { type Command, Option } from "commander";
import { appliesTo, byConfidence, type Draft } from "../../../vault-schema/contents.ts";
import { faultText } from "../../../vault-schema/user-error.ts";
import { settleIfPresent } from "../../actions/change-vault.ts";
import { findAmong } from "../../actions/find/find-guide.ts";
import { checkProjects, currentProject } from "../../actions/find/which-project.ts";
import { counted } from "../../text/wording.ts";
import { readContents } from "../../vault/contents.ts";
import { requireTerminal } from "../ask.ts";
import { vaultOf } from "../command-spec.ts";
import { reviewDrafts } from "../review/session.ts";
import { print, warn } from "../terminal.ts";
import { printNextSteps } from "../views/next-steps.ts";

interface Options {
  project?: string;
  all?: true;
  many?: true;
}

async function run(names: string[], { project: named, all, many }: Options, command: Command): Promise<void> {
  requireTerminal("use `promote NAME…` and `dismiss NAME…`, which ask nothing, and `list drafts` for the names");
  const vault = await vaultOf(command);
  await settleIfPresent(vault);
  const contents = await readContents(vault);
  if (named !== undefined) await checkProjects(vault, [named], contents);
  for (const fault of contents.unreadable) warn(`Cannot be read: ${faultText(fault)}`);
  const project = all || names.length > 0 ? undefined : (named ?? (await currentProject(vault)));
  const isWanted = (draft: Draft): boolean => !project || appliesTo(draft, project);
  const drafts =
    names.length > 0
      ? [...new Set(names.map((name) => findAmong(name, contents.drafts, "draft", contents)))]
      : contents.drafts.filter(isWanted).sort(byConfidence);
  if (drafts.length > 0) await reviewDrafts(vault, drafts, { many: many === true });
  else print(`There are no drafts to review${project ? ` in ${project}` : ""}.`);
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
