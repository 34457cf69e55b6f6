// A skill as a stranger would get it: redacted, with no evidence, no standing and no name of a project.

import { readFileSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Draft } from "../../vault-schema/contents.ts";
import { writeFrontMatter } from "../../vault-schema/front-matter.ts";
import { SCRIPT_FILE, SKILL_FILE } from "../../vault-schema/layout.ts";
import { parseNote } from "../../vault-schema/note.ts";
import { skillTextOf } from "../curator/changes/skill-text.ts";
import { cleaned } from "../redact/agent-text.ts";
import { isMarkdown, withoutAsides } from "../text/asides.ts";
import { writeAtomic } from "../vault/files.ts";
import { isWithin } from "../vault/is-within.ts";
import { travellingFiles } from "../vault/live.ts";
import { ROUTING_FILE } from "./routing.ts";

/** By path in the skill's folder. */
export type SkillFiles = Record<string, { content: string; isExecutable: boolean }>;

export interface TestedSkill {
  name: string;
  description: string;
  body: string;
  files: SkillFiles;
}

/**
 * Only text can be redacted, so other files stay behind. So do the routing prompts, which give the purpose away, and
 * whatever a link brings in from outside the folder.
 */
export function filesIn(folder: string): SkillFiles {
  const paths = travellingFiles(folder)
    .filter((path) => path !== SKILL_FILE && path !== ROUTING_FILE)
    .filter((path) => isWithin(realpathSync(join(folder, path)), realpathSync(folder)));
  return Object.fromEntries(
    paths.flatMap((path) => {
      const content = readFileSync(join(folder, path), "utf8");
      const isExecutable = (statSync(join(folder, path)).mode & 0o100) !== 0;
      return content.includes("\0")
        ? []
        : [[path, { content: cleaned(isMarkdown(path) ? withoutAsides(content) : content), isExecutable }]];
    }),
  );
}

export function bodyOf(text: string): string {
  const note = parseNote(SKILL_FILE, text);
  return cleaned(withoutAsides(note.source.slice(note.bodyStart)).trim());
}

export function testedSkillOf(draft: Draft, name: string, files: SkillFiles = {}): TestedSkill {
  const { skill, script } = skillTextOf(draft, { name, by: "person", now: 0 });
  return {
    name,
    description: cleaned(withoutAsides(draft.description)),
    body: bodyOf(skill),
    files: { ...files, ...(script && { [SCRIPT_FILE]: { content: cleaned(script), isExecutable: true } }) },
  };
}

export function skillFileOf({ name, description, body }: Omit<TestedSkill, "files">): string {
  return `${writeFrontMatter({ name, description })}${body}\n`;
}

export function layOut(tested: TestedSkill, folder: string): void {
  writeAtomic(join(folder, SKILL_FILE), skillFileOf(tested));
  for (const [path, { content, isExecutable }] of Object.entries(tested.files)) {
    writeAtomic(join(folder, path), content, { mode: isExecutable ? 0o755 : 0o644 });
  }
}
