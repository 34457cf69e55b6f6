// Where the roles work: each call is a fresh process in a fresh folder, and each step is recorded before the next.

import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { type Check, checkLine, checksIn, type ForgeStep } from "../../vault-schema/forge-record.ts";
import { nameForHosts } from "../../vault-schema/names.ts";
import { UserError } from "../../vault-schema/user-error.ts";
import type { Agent } from "../agents/runner/choose.ts";
import { AgentFailure, type Answer, Interrupted, inScratchFolder, runAgent, type Task } from "../agents/runner/run.ts";
import { runnerOf } from "../hosts/adapters.ts";
import type { CommandRun } from "../hosts/runner.ts";
import { cleaned } from "../redact/agent-text.ts";
import { shorten } from "../text/wording.ts";
import { watchFiles } from "./project-copy.ts";
import { judgeProbe, type Probe, unmeasuredProbe } from "./routing.ts";
import { layOut, type TestedSkill } from "./tested-skill.ts";

/** Ten rounds of the longest reports still fit into one note. */
const MAX_REPORT_LENGTH = 32_000;
const MAX_OBSERVED_LENGTH = { brief: 3000, full: 30_000 };
const OUTPUT_SHOWN = 600;
/** Ends the title of a step whose answer was garbled, so that it is kept and never recalled. */
export const UNUSABLE = " (not usable)";

/** The spending cap is reached. Like an interruption, it leaves the forge open. */
class OutOfMoney extends UserError {}

/** The record, as a run needs it. */
export interface Journal {
  recall: (title: string) => ForgeStep | undefined;
  add: (step: ForgeStep) => Promise<void>;
  /** Before each call. */
  begin: (stage: string) => void;
  pay: (costUsd: number | undefined) => void;
  spentUsd: () => number;
}

export interface ForgeRun {
  agent: Agent;
  journal: Journal;
  maxUsd: number;
  /** Whether the person has asked to stop between two calls. */
  isInterrupted: () => boolean;
  /** The project's own folders, and the vault. */
  hidden: string[];
  /** The other skills that an agent would choose among. */
  rivals: Pick<TestedSkill, "name" | "description">[];
}

export interface Role<T> extends Pick<Task, "prompt" | "refused"> {
  title: string;
  /** Fills its folder. A role without it has no tools. */
  prepare?: (folder: string) => void;
  /** Whether the output of its commands and the files that it changed are recorded. */
  isWatched?: boolean;
  read: (step: ForgeStep) => T;
}

async function call(run: ForgeRun, stage: string, task: Task): Promise<Answer> {
  const { agent, journal, maxUsd, hidden } = run;
  const left = (): number => Math.floor((maxUsd - journal.spentUsd()) * 10_000) / 10_000;
  const outOfMoney = new OutOfMoney(`it has reached the $${maxUsd} that forge.max_usd allows`);
  if (left() <= 0) throw outOfMoney;
  // A signal that came while a project was being copied is heard only in the next turn.
  await setImmediate();
  if (run.isInterrupted()) throw new Interrupted("it was interrupted");
  journal.begin(stage);
  try {
    const answer = await runAgent(agent, { ...task, hidden, maxUsd: left() });
    journal.pay(answer.costUsd);
    return answer;
  } catch (error) {
    journal.pay(error instanceof AgentFailure ? error.costUsd : undefined);
    throw left() <= 0 ? outOfMoney : error;
  }
}

function commandText({ outcome, command, output }: CommandRun, isWatched: boolean): string {
  // Redacted before it is cut, since half a secret is not recognised.
  const line = `${outcome}: ${shorten(cleaned(command).replace(/\s+/g, " "), 300)}`;
  const tail = isWatched ? cleaned(output).trim().slice(-OUTPUT_SHOWN) : "";
  return tail ? `${line}\n${tail.replace(/^/gm, "    ")}` : line;
}

function perform(
  run: ForgeRun,
  { title, prompt, refused, prepare, isWatched = false }: Role<unknown>,
): Promise<ForgeStep> {
  return inScratchFolder(async (folder) => {
    prepare?.(folder);
    const changes = isWatched ? watchFiles(folder, run.agent.host) : () => [];
    const { text, commands } = await call(run, title, {
      prompt,
      refused,
      folder,
      tools: prepare ? "folder" : "none",
    });
    if (text.length > MAX_REPORT_LENGTH) throw new UserError("its answer is over 32,000 characters");
    const observed = [...commands.map((command) => commandText(command, isWatched)), ...changes().map(cleaned)];
    const room = MAX_OBSERVED_LENGTH[isWatched ? "full" : "brief"];
    return { title, report: cleaned(text).trim(), observed: shorten(observed.join("\n"), room) };
  });
}

export function isPause(error: unknown): boolean {
  return error instanceof Interrupted || error instanceof OutOfMoney;
}

/** A step that the record holds is not run again, which is all that resuming takes. */
export async function ask<T>(run: ForgeRun, role: Role<T>): Promise<T> {
  const { title } = role;
  let step = run.journal.recall(title);
  if (step) return role.read(step);
  let result: T;
  try {
    step = await perform(run, role);
    result = role.read(step);
  } catch (error) {
    if (!(error instanceof UserError) || isPause(error)) throw error;
    if (step) await run.journal.add({ ...step, title: title + UNUSABLE });
    throw new UserError(`${title}: ${step ? "the answer cannot be used, since " : ""}${error.message}`);
  }
  await run.journal.add(step);
  return result;
}

/** The choice rests on names and descriptions. With no body, loading a skill can run nothing. */
function probeOnce(run: ForgeRun, stage: string, skill: ForgeRun["rivals"][number], probe: Probe): Promise<Check> {
  return inScratchFolder(async (folder) => {
    for (const { name, description } of [...run.rivals, skill]) {
      const stub = {
        name: nameForHosts(name),
        description: cleaned(description),
        body: "Answer with the word loaded, and stop.",
        files: {},
      };
      layOut(stub, join(folder, (await runnerOf(run.agent.host)).skillFolder, stub.name));
    }
    try {
      return judgeProbe(
        probe,
        nameForHosts(skill.name),
        await call(run, stage, { prompt: probe.prompt, tools: "skills", folder }),
      );
    } catch (error) {
      if (!(error instanceof AgentFailure) || isPause(error)) throw error;
      return unmeasuredProbe(probe, error.message);
    }
  });
}

export async function runProbes(
  run: ForgeRun,
  title: string,
  skill: ForgeRun["rivals"][number],
  probes: Probe[],
): Promise<Check[]> {
  const recalled = run.journal.recall(title);
  if (recalled) return checksIn(recalled.report.split("\n"));
  const checks: Check[] = [];
  for (const [index, probe] of probes.entries()) {
    checks.push(await probeOnce(run, `${title}, probe ${index + 1} of ${probes.length}`, skill, probe));
  }
  await run.journal.add({ title, report: checks.map(checkLine).join("\n") });
  return checks;
}
