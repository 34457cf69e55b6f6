// What the agents on this machine are already told, so that mining does not propose it again.
import { readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import type { KnownText } from "../../vault-schema/finding.ts";
import { namesAt } from "../hosts/disk.ts";
import { PROJECT_FILES } from "./instruction-files.ts";
import { installedSkillFiles, projectSkillFolders, userSkillFolders } from "./skill-folders.ts";

/** Slash commands, under each host's own name for their folder, and rules. */
const PROMPT_FOLDERS = ["commands", "command", "prompts", "rules"];
const LARGEST_FILE = 1024 * 1024;

function instructionFiles(folder: string): string[] {
  return PROJECT_FILES.map((name) => join(folder, name));
}

function promptFiles(folder: string): string[] {
  const names = namesAt(folder, { recursive: true }).filter((name) => /\.(?:md|toml)$/.test(name));
  return names.map((name) => join(folder, name));
}

/** What is missing or closed to us tells an agent nothing either. */
function read(source: string): KnownText[] {
  try {
    const stats = statSync(source);
    return stats.isFile() && stats.size <= LARGEST_FILE ? [{ source, text: readFileSync(source, "utf8") }] : [];
  } catch {
    return [];
  }
}

function filesBeside(skillFolders: string[]): string[] {
  const hostFolders = skillFolders.map((folder) => dirname(folder));
  return [
    ...hostFolders.flatMap(instructionFiles),
    ...hostFolders.flatMap((folder) => PROMPT_FOLDERS.flatMap((name) => promptFiles(join(folder, name)))),
    ...installedSkillFiles(skillFolders),
  ];
}

/** Reads what applies to all projects once. The function that it returns adds that of a checkout, if there is one. */
export function knownTextReader(): (root: string | undefined) => KnownText[] {
  const general = filesBeside(userSkillFolders())
    .flatMap(read)
    .map((known): KnownText => ({ ...known, general: true }));
  return (root) =>
    root
      ? [...general, ...[...instructionFiles(root), ...filesBeside(projectSkillFolders(root))].flatMap(read)]
      : general;
}
