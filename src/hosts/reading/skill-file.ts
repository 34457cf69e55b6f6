// Some hosts have no tool for skills: the model reads the file.
import type { Tool } from "../events.ts";

/** An installed skill, by its link or by the copy that the link leads to. A project's own `skills/` are its source. */
const SKILL_FILE = /(?:(?:^|\/)\.[\w-]+\/(?:.*\/)?skills|\.live)\/(?:.*\/)?([^/*$]+)\/SKILL\.md$/;

/** A call that reads this file. */
export function readingTool(path: unknown): Tool {
  const name =
    String(path).endsWith("SKILL.md") && SKILL_FILE.exec(String(path).slice(-300).replaceAll("\\", "/"))?.[1];
  return name ? { kind: "skill", name } : { kind: "other" };
}
