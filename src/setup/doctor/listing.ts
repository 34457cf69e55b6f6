// Hosts give the model a list of skills of limited size, and drop descriptions from one that is longer.
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import { SKILL_FILE } from "../../../vault-schema/layout.ts";
import { parseNote } from "../../../vault-schema/note.ts";
import type { MachineRecord } from "../../agents/connections.ts";
import { ownCommand } from "../../agents/own-command.ts";
import { projectLinkFolder } from "../../agents/skill-folders.ts";
import { namesAt } from "../../hosts/disk.ts";
import { HOSTS } from "../../hosts/index.ts";
import { readText } from "../../vault/files.ts";
import type { Vault } from "../../vault/vault.ts";
import { type Diagnosis, orOk } from "./diagnosis.ts";

/** Claude Code's, in characters, with a model of 200,000 tokens. */
const BUDGET = 8000;
const LONGEST_ENTRY = 1536;

function entryLength(file: string): number {
  try {
    const { description, "disable-model-invocation": isHidden } = parseNote(file, readText(file) ?? "").data;
    if (typeof description !== "string" || String(isHidden) === "true") return 0;
    return Math.min(`- ${basename(dirname(file))}: ${description}\n`.length, LONGEST_ENTRY);
  } catch {
    return 0;
  }
}

function lengthOf(folder: string | undefined): number {
  const files = folder ? namesAt(folder).map((name) => join(folder, name, SKILL_FILE)) : [];
  return files.reduce((sum, file) => sum + entryLength(file), 0);
}

export function checkListing(vault: Vault, { connections, workplaces }: MachineRecord): Diagnosis[] {
  const claude = connections.filter(({ host }) => host === "claude-code");
  if (claude.length === 0) return [];
  const shared = Math.max(
    ...claude.map(({ root, folder }) => lengthOf(join(root ? HOSTS["claude-code"].folder() : folder, "skills"))),
  );
  const roots = Object.values(workplaces).flatMap(({ root }) => (root && root !== homedir() ? root : []));
  const [fullest = { where: "", length: shared }] = roots
    .map((root) => ({ where: ` in ${root}`, length: shared + lengthOf(projectLinkFolder("claude-code", root)) }))
    .sort((a, b) => b.length - a.length);
  const budget = Number(process.env.SLASH_COMMAND_TOOL_CHAR_BUDGET) || BUDGET;
  const found = `Skills take ${fullest.length} of the about ${budget} characters that Claude Code lists${fullest.where}.`;
  const fix = `Unlink some (${ownCommand(vault, "tier", "NAME", "cold")}), or raise its skillListingBudgetFraction.`;
  return orOk("listing", fullest.length > budget ? [{ state: "note", found, fix }] : [], found);
}
