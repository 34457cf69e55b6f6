import type { Command } from "commander";
import { isRetirement } from "../../../vault-schema/contents.ts";
import { previewCuration } from "../../actions/curate/curate.ts";
import { entryAt } from "../../actions/find/find-entry.ts";
import { findGuide } from "../../actions/find/find-guide.ts";
import { risksOf } from "../../curator/risks.ts";
import { agentsView } from "../../text/agents-view.ts";
import { readText } from "../../vault/files.ts";
import { vaultOf } from "../command-spec.ts";
import { print, printJson, styled } from "../terminal.ts";
import { bodyOf, effectsText, printGuide, printMarkdown } from "../views/guide.ts";
import { guideJson } from "../views/guide-json.ts";
import { noticesOf } from "../views/inspection.ts";

async function run(name: string, { json }: { json?: true }, command: Command): Promise<void> {
  const vault = await vaultOf(command);
  const entry = await entryAt(vault, name);
  if (entry) return json ? printJson(entry) : printMarkdown(bodyOf(readText(vault.dir, entry.path) ?? ""));

  const { situation, verdicts } = await previewCuration(vault);
  const { contents } = situation;
  const guide = findGuide(
    name,
    [...contents.drafts, ...contents.skills, ...contents.archive],
    "draft or skill",
    contents,
  );
  const { action, reason } = verdicts.find(({ draft }) => draft === guide) ?? {};
  const [inspection] =
    guide.origin === "imported" ? await (await import("../../actions/share/inspect.ts")).inspect(vault, [guide]) : [];
  if (json) {
    return printJson({
      ...guideJson(guide),
      effects: effectsText(guide),
      risks: risksOf(guide),
      ...inspection,
      action,
      reason,
      text: guide.text,
    });
  }
  // Without the MCP server, this is how an agent loads a cold skill.
  printGuide(process.stdout.isTTY ? guide : agentsView(guide), { notices: inspection && noticesOf(inspection) });
  print();
  const revised = contents.skills.find(({ name }) => guide.kind === "draft" && name === guide.revises);
  if (revised && guide.kind === "draft" && !guide.archived && !isRetirement(guide)) {
    print(styled("yellow", `Approving it changes the skill ${revised.name}:`));
    (await import("../views/changes.ts")).printRevision(revised, guide);
    print();
  }
  if (action) print(styled("dim", "Curator  "), `${action}: ${reason}`);
  if (guide.archived) print(styled("dim", "Archived "), guide.archived.reason);
  print(styled("dim", "File     "), `${vault.dir}/${guide.path}`);
}

export default function define(command: Command): void {
  command
    .argument("<name>", "the name of a draft or skill, or a ledger entry's id or path")
    .option("--json", "print JSON")
    .action(run);
}
