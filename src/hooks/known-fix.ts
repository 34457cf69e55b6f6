// When a command fails with an error that a skill knows, the agent is told the fix, with no skill to pick.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { appliesTo } from "../../vault-schema/contents.ts";
import { SKILL_FILE, skillFolder } from "../../vault-schema/layout.ts";
import { claim } from "../agents/claims.ts";
import { stripControl } from "../redact/control.ts";
import { readLive } from "../vault/live.ts";
import type { Call } from "./call.ts";
import { projectOf } from "./project.ts";
import type { Reply } from "./reply.ts";

/** Errors stand at the start of an output or at its end. */
const READ_AT_EACH_END = 32 * 1024;
/** What mining, and a person, put for the part of an error that varies. */
const GAP = /…|\.{3}|<[\w:-]+>/;

function plain(text: string): string {
  return text.replace(/[^\S\n]+/g, " ").toLowerCase();
}

function isIn(line: string, parts: string[]): boolean {
  let from = 0;
  return parts.every((part) => {
    const found = line.indexOf(part, from);
    from = found + part.length;
    return found >= 0;
  });
}

function shows(output: string, error: string): boolean {
  const parts = plain(error)
    .split(GAP)
    .map((part) => part.trim());
  return isIn(output, parts) && output.split("\n").some((line) => isIn(line, parts));
}

export async function tellKnownFix(call: Call): Promise<Reply | undefined> {
  const { vault, session, text, input } = call;
  if (input.is_interrupt || !/^(?:bash|powershell)$/i.test(text("tool_name") ?? "")) return undefined;
  const whole = text("error") ?? "";
  const isLong = whole.length > 2 * READ_AT_EACH_END;
  const ends = isLong ? `${whole.slice(0, READ_AT_EACH_END)}\n${whole.slice(-READ_AT_EACH_END)}` : whole;
  const output = plain(stripControl(ends));
  const matches = readLive(vault)
    .flatMap((skill) =>
      skill.fixes.filter(({ error }) => shows(output, error)).map((known) => ({ ...skill, ...known })),
    )
    // A revert during the session has not reached `.live/` yet.
    .filter(({ name }) => existsSync(join(vault.dir, skillFolder(name), SKILL_FILE)));
  const project = matches.some(({ projects }) => projects.length > 0) ? await projectOf(call) : undefined;
  const [best] = matches.filter((match) => appliesTo(match, project)).sort((a, b) => b.error.length - a.error.length);
  // A subagent has a context of its own, and has not heard what its parent was told.
  if (!best || !claim(vault, `fix ${session} ${text("agent_id")} ${best.name} ${best.fix}`)) return undefined;
  return { context: `Wellworn knows this error ("${best.error}"). The fix, from the skill ${best.name}:\n${best.fix}` };
}
