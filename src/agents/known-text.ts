// What the agents on this machine are already told, so that mining does not propose it again.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import type { KnownText } from "../../vault-schema/finding.ts";
import { isWithin } from "../vault/is-within.ts";
import { installedSkillFiles, projectSkillFolders, userSkillFolders } from "./skill-folders.ts";

const INSTRUCTION_FILES = ["AGENTS.md", "CLAUDE.md", "CLAUDE.local.md", "GEMINI.md"];

/** Slash commands, under each host's own names for their folder, and Claude Code's rules. */
const PROMPT_FOLDERS = ["commands", "command", "prompts", "rules"];
const LARGEST_FILE = 1024 * 1024;

function promptFiles(folder: string): string[] {
  try {
    const files = readdirSync(folder, { recursive: true, encoding: "utf8" });
    return files
      .filter((file) => /\.(?:md|toml)$/.test(file))
      .sort()
      .map((file) => join(folder, file));
  } catch {
    return [];
  }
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

/** `root` is the project's checkout, if it is on this machine. What applies to all projects is read in any case. */
export function readKnownText(root: string | undefined): KnownText[] {
  const skillFolders = [...userSkillFolders(), ...(root ? projectSkillFolders(root) : [])];
  const hostFolders = skillFolders.map((folder) => dirname(folder));
  const files = [
    ...[...hostFolders, ...(root ? [root] : [])].flatMap((folder) =>
      INSTRUCTION_FILES.map((name) => join(folder, name)),
    ),
    ...hostFolders.flatMap((folder) => PROMPT_FOLDERS.flatMap((name) => promptFiles(join(folder, name)))),
    ...installedSkillFiles(skillFolders),
  ];
  const own = root ? projectSkillFolders(root).map((folder) => dirname(folder)) : [];
  const isOwn = (file: string): boolean => dirname(file) === root || own.some((folder) => isWithin(file, folder));
  return [...new Set(files)].flatMap(read).map((known) => (isOwn(known.source) ? known : { ...known, general: true }));
}
