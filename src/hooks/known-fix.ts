// When a command fails with an error that a skill knows, the agent is told the fix, with no skill to pick.
import { appliesTo } from "../../vault-schema/contents.ts";
import { SKILL_FILE, skillFolder } from "../../vault-schema/layout.ts";
import { claim } from "../agents/claims.ts";
import { noteTold } from "../agents/told.ts";
import { readStale } from "../lifecycle/check/stale-notices.ts";
import { type Failure, fixesForOutput } from "../procedure/match-error.ts";
import { stripControl } from "../redact/control.ts";
import { readText } from "../vault/files.ts";
import { readJudged } from "../vault/live.ts";
import { fileKey } from "../vault/stamp.ts";
import type { Call } from "./call.ts";
import { projectOf } from "./project.ts";
import type { Reply } from "./reply.ts";

/** Errors stand at the start of an output or at its end. */
const READ_AT_EACH_END = 32 * 1024;

/** Only a fix that names its command costs the hook the shell's parser. */
async function forCommand<T extends Failure>(fixes: T[], line: string | undefined): Promise<T[]> {
  if (!line?.trim() || fixes.every(({ commands }) => commands.length === 0)) return fixes;
  const { fixesForCommand } = await import("./failing-command.lazy.ts");
  return fixesForCommand(fixes, line);
}

export async function tellKnownFix(call: Call): Promise<Reply | undefined> {
  const { vault, session, text, input } = call;
  if (input.is_interrupt || !/^(?:bash|powershell)$/i.test(text("tool_name") ?? "")) return undefined;
  const whole = text("error") ?? "";
  const isLong = whole.length > 2 * READ_AT_EACH_END;
  const ends = isLong ? `${whole.slice(0, READ_AT_EACH_END)}\n${whole.slice(-READ_AT_EACH_END)}` : whole;
  const fixes = readJudged(vault).flatMap((skill) => skill.fixes.map((fix) => ({ ...skill, ...fix })));
  const known = fixesForOutput(fixes, stripControl(ends))
    // A revert during the session has not reached `.live/` yet.
    .filter(({ name, line = "" }) =>
      readText(vault.dir, skillFolder(name), SKILL_FILE)
        ?.replace(/\s*\n\s*/g, " ")
        .includes(line),
    )
    .filter(({ name }) => !readStale(vault).some((stale) => stale.name === name));
  const matches = await forCommand(known, call.command);
  const project = matches.some(({ projects }) => projects.length > 0) ? await projectOf(call) : undefined;
  const best = matches.find((match) => appliesTo(match, project));
  // A subagent has a context of its own, and has not heard what its parent was told.
  if (!best || !claim(vault, `fix ${session} ${text("agent_id")} ${best.name} ${best.fix}`)) return undefined;
  noteTold(vault, [{ session, name: best.name, error: fileKey(best.error) }]);
  return { context: `Wellworn knows this error ("${best.error}"). The fix, from the skill ${best.name}:\n${best.fix}` };
}
