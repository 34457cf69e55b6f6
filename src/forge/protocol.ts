// The order of the roles, and what each outcome leads to.

import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Draft } from "../../vault-schema/contents.ts";
import { parseDraft } from "../../vault-schema/draft.ts";
import type { Check, ForgeRecord } from "../../vault-schema/forge-record.ts";
import { parseNote } from "../../vault-schema/note.ts";
import { editNote } from "../../vault-schema/note-edit.ts";
import { UserError } from "../../vault-schema/user-error.ts";
import { skillIn, skillPart } from "../authoring/polish-prompt.ts";
import { rewritten } from "../authoring/rewrite.ts";
import { describeRisk } from "../curator/risks.ts";
import { tally } from "../lifecycle/forge-summary.ts";
import { cleaned, received } from "../redact/agent-text.ts";
import { counted } from "../text/wording.ts";
import { readDescription, readJudgement, readRedTeam } from "./answers.ts";
import { ask, type ForgeRun, runProbes } from "./call-agent.ts";
import { copyProject } from "./project-copy.ts";
import {
  type Brief,
  builderPrompt,
  describerPrompt,
  judgePrompt,
  promptWriterPrompt,
  redTeamPrompt,
  SKILL_FOLDER,
  trialPrompt,
} from "./prompts.ts";
import { beginningsOf, riskySteps, withoutRisks } from "./risky-steps.ts";
import { PROMPTS_EACH_WAY, type Probe, ROUTING_FILE, readProbes } from "./routing.ts";
import { layOut, type SkillFiles, type TestedSkill, testedSkillOf } from "./tested-skill.ts";

export const ROUNDS = { usual: 5, most: 10 };
const ROUTING_PASSES = 3;
export const PROMPTS_STEP = "Routing prompts";

export interface Job extends Brief {
  /** What hosts will know it by. */
  name: string;
  draft: Draft;
  files: SkillFiles;
  /** Without them, a role writes some. */
  probes: Probe[] | undefined;
  rounds: number;
  /** The project to copy for the trial. */
  checkout: string | undefined;
}

export interface Result extends Pick<ForgeRecord, "status" | "reason" | "checks"> {
  /** The text as the last role left it. */
  draft: Draft;
}

export function probeCalls(probes: Probe[] | undefined, passes = 1): number {
  return probes ? probes.length * passes : 1 + 2 * PROMPTS_EACH_WAY * passes;
}

export function mostCalls({ rounds, probes }: Job): number {
  const [describers, trialAndJudge] = [ROUTING_PASSES - 1, 2];
  return 2 * rounds + probeCalls(probes, ROUTING_PASSES) + describers + trialAndJudge;
}

function laySkillIn(folder: string, tested: TestedSkill): void {
  // A project could have a link of this name.
  rmSync(join(folder, SKILL_FOLDER), { recursive: true, force: true });
  layOut(tested, join(folder, SKILL_FOLDER));
  // Or the trial would commit the skill with its own work.
  writeFileSync(join(folder, SKILL_FOLDER, ".gitignore"), "*\n");
}

/** For a role that has the skill beside it, and may run all but its risky commands. */
function workingWith(tested: TestedSkill): { prepare: (folder: string) => void; refused: string[] } {
  return { prepare: (folder) => laySkillIn(folder, tested), refused: beginningsOf(riskySteps(tested)) };
}

function rebuilt(draft: Draft, answer: string): Draft {
  const file = skillIn(answer);
  if (!file) throw new UserError("it holds no skill file");
  return parseDraft(draft.path, rewritten(draft, received(file, draft.text)), draft.files);
}

async function harden(run: ForgeRun, job: Job): Promise<{ draft: Draft; check: Check }> {
  let { draft } = job;
  let lastReport: string | undefined;
  for (let round = 1; ; round++) {
    const given = testedSkillOf(draft, job.name, job.files);
    draft = await ask(run, {
      title: `Builder, round ${round}`,
      prompt: builderPrompt(cleaned(skillPart({ ...draft, name: job.name })), job, riskySteps(given), lastReport),
      ...workingWith(given),
      read: ({ report }) => rebuilt(draft, report),
    });
    const built = testedSkillOf(draft, job.name, job.files);
    const { report, isClean, purpose, blockers } = await ask(run, {
      title: `Red-teamer, round ${round}`,
      prompt: redTeamPrompt(built),
      ...workingWith(built),
      read: ({ report }) => ({ report, ...readRedTeam(report) }),
    });
    if (isClean) {
      return {
        draft,
        check: { outcome: "passed", text: `clean in round ${round}; a stranger took it for: ${purpose}` },
      };
    }
    if (round >= job.rounds) {
      return {
        draft,
        check: { outcome: "failed", text: `not clean in round ${round}: ${blockers.join("; ") || "see the report"}` },
      };
    }
    lastReport = report;
  }
}

export function writeProbes(run: ForgeRun, tested: Omit<TestedSkill, "files">, trigger: string): Promise<Probe[]> {
  return ask(run, {
    title: PROMPTS_STEP,
    prompt: promptWriterPrompt(tested, trigger),
    read: ({ report }) => probesWritten(report),
  });
}

/** A model may write more than it was asked for, and the calls were counted beforehand. */
export function probesWritten(report: string): Probe[] {
  const probes = readProbes(ROUTING_FILE, report.replace(/^`{3,}.*$/gm, ""));
  return [true, false].flatMap((way) => probes.filter(({ mustLoad }) => mustLoad === way).slice(0, PROMPTS_EACH_WAY));
}

async function route(run: ForgeRun, job: Job, hardened: Draft): Promise<{ draft: Draft; checks: Check[] }> {
  let draft = hardened;
  const probes = job.probes ?? (await writeProbes(run, testedSkillOf(draft, job.name), job.trigger));
  for (let pass = 1; ; pass++) {
    const tested = testedSkillOf(draft, job.name);
    const checks = await runProbes(run, `Routing, pass ${pass}`, tested, probes);
    if (tally(checks).failed === 0 || pass === ROUTING_PASSES) return { draft, checks };
    draft = await ask(run, {
      title: `New description, after pass ${pass}`,
      prompt: describerPrompt(tested, checks),
      read({ report }) {
        const description = received(readDescription(report), draft.text);
        const text = rewritten(draft, editNote(parseNote(draft.path, draft.text), { description }));
        return parseDraft(draft.path, text, draft.files);
      },
    });
  }
}

async function tryOut(run: ForgeRun, job: Job, draft: Draft): Promise<Omit<Result, "draft">> {
  const tested = testedSkillOf(draft, job.name, job.files);
  const risks = riskySteps(tested);
  const safe = withoutRisks(tested, risks);
  const trial = await ask(run, {
    title: "Trial",
    prompt: trialPrompt(safe, job, job.checkout !== undefined),
    refused: beginningsOf(risks),
    isWatched: true,
    prepare(folder) {
      if (job.checkout) copyProject(job.checkout, folder);
      laySkillIn(folder, safe);
    },
    read: (step) => step,
  });
  const { isPass, criteria } = await ask(run, {
    title: "Judge",
    prompt: judgePrompt(tested, job, trial),
    read: ({ report }) => readJudgement(report, job.criteria),
  });
  const skipped = risks.map((risk): Check => ({ outcome: "unmeasured", text: `not run: ${describeRisk(risk)}` }));
  const checks = [...skipped, ...criteria];
  if (!isPass) return { status: "quarantined", reason: "the judge failed it", checks };
  return criteria.some(({ outcome }) => outcome === "passed")
    ? { status: "passed", reason: "the judge passed it", checks }
    : { status: "unproven", reason: "nothing failed, but no criterion could be measured", checks };
}

export async function runProtocol(run: ForgeRun, job: Job): Promise<Result> {
  const { draft: hardened, check } = await harden(run, job);
  if (check.outcome === "failed") {
    return {
      status: "quarantined",
      reason: `it was not clean after ${counted(job.rounds, "round")}`,
      checks: [check],
      draft: hardened,
    };
  }
  const { draft, checks } = await route(run, job, hardened);
  if (tally(checks).failed > 0) {
    const reason = `${counted(tally(checks).failed, "routing probe")} still failed with the last of ${ROUTING_PASSES} descriptions`;
    return { status: "quarantined", reason, checks: [check, ...checks], draft };
  }
  const tried = await tryOut(run, job, draft);
  return { ...tried, checks: [check, ...checks, ...tried.checks], draft };
}
