// Advice that a hook gave, and what came of it. It needs no load of the skill.
import { isAfter } from "../../../vault-schema/time.ts";
import { type Action, passed } from "../../mining/timeline.ts";
import type { OutlinedFix } from "../../procedure/index.ts";
import { fileKey } from "../../vault/stamp.ts";
import { takes } from "./compare.ts";
import { fateOf, fixFor } from "./fixes.ts";
import type { Advice, LiveLine } from "./subject.ts";
import { type Judgement, quoted } from "./verdict.ts";

/** Those that the handbook had when this line of work began. */
export function linesBefore({ line }: Action, { lines }: Advice): LiveLine[] {
  return lines.filter(({ since }) => !isAfter(since, line[0]?.entry.started));
}

/** Without a fix: whether the session was told the handbook at its start. */
export function wasTold({ entry, step }: Action, { told }: Advice, fix?: OutlinedFix): boolean {
  const keys = ["", ...(fix ? [fileKey(fix.error)] : [])];
  return step.by !== "person" && told.some(({ session, error }) => session === entry.session && keys.includes(error));
}

/** Nothing if the fix was not taken, or it is too early to say. */
export function judgeToldFix(failure: Action, fix: OutlinedFix): Judgement | undefined {
  const [fate, error] = [fateOf(failure, fix), quoted(fix.error)];
  if (fate === "worked")
    return { verdict: "worked", evidence: `the agent was told the fix for ${error}, took it, and it worked` };
  const lastTry = failure.line.findLast(({ key, entry }) => key === failure.key && entry === failure.entry);
  const isLeftFailing = fate === "failed" && failure.entry.finished && lastTry && fixFor(lastTry, [fix]);
  return isLeftFailing
    ? { verdict: "misfired", evidence: `${error} came back after the fix that the agent was told` }
    : undefined;
}

export function judgeToldCommand(action: Action, advice: Advice): Judgement | undefined {
  if (!passed(action) || !wasTold(action, advice)) return undefined;
  const commands = linesBefore(action, advice).filter(({ section }) => section === "commands");
  if (!commands.some(({ outline }) => outline.steps.some(({ key }) => takes(action, key)))) return undefined;
  return { verdict: "worked", evidence: `the agent was told of ${quoted(action.step.text)}, ran it, and it passed` };
}
