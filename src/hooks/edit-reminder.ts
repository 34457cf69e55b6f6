import { claim, tally } from "../agents/claims.ts";
import { mayWrite } from "../guards/may-write.ts";
import type { Call } from "./call.ts";
import { isOn } from "./guard-switch.ts";
import type { Reply } from "./reply.ts";

const EVERY = 12;

const QUESTION =
  "Wellworn asks: did anything in the work so far cost real effort, and is it likely to be needed again? If so, say it" +
  ' in your next reply, in a paragraph that begins "★ Skill candidate:", with the exact commands or the error and its' +
  " fix. If not, go on and do not mention this.";

async function isEdit({ command, text }: Call): Promise<boolean> {
  if (command === undefined || text("tool_name") === "apply_patch") return true;
  return mayWrite(command) && (await import("./shell-edit.lazy.ts")).writesFiles(command);
}

/** A subagent's edits count, but only the agent that talks to the person is asked. */
export async function askForCandidate(call: Call): Promise<Reply | undefined> {
  const { vault, session, text } = call;
  if (!(await isOn(vault, "reminders")) || !(await isEdit(call))) return undefined;
  const round = Math.floor(tally(vault, `edits ${session}`) / EVERY);
  if (round === 0 || text("agent_id") || !claim(vault, `candidate ${session} ${round}`)) return undefined;
  return { context: QUESTION };
}
