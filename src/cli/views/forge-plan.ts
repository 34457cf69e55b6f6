// What a forge would do and cost, shown before the person is asked.

import type { Agent } from "../../agents/runner/choose.ts";
import { describeRisk } from "../../curator/risks.ts";
import type { ForgePlan } from "../../forge/plan.ts";
import type { ProbePlan } from "../../forge/probes.ts";
import { COPIED_COMMITS } from "../../forge/project-copy.ts";
import { riskySteps } from "../../forge/risky-steps.ts";
import { testedSkillOf } from "../../forge/tested-skill.ts";
import { runnerOf } from "../../hosts/adapters.ts";
import type { HostRunner } from "../../hosts/runner.ts";
import { counted } from "../../text/wording.ts";
import type { Vault } from "../../vault/vault.ts";

export type AnyPlan = ForgePlan | ProbePlan;

type Fact = [label: string, ...lines: string[]];

function forgeFacts({ job, record }: ForgePlan, runner: HostRunner): Fact[] {
  const lack = runner.whyNoShell?.();
  return [
    ["Trigger", `${job.trigger} (${record.trigger_kind})`],
    ["Criteria", ...job.criteria.map((criterion, index) => `${index + 1}. ${criterion}`)],
    ["Rounds", `at most ${job.rounds}, each with a builder and a new red-teamer`],
    [
      "Trial",
      job.checkout
        ? `in a copy of the last ${COPIED_COMMITS} commits of ${job.checkout}, all of whose files the agent can read, deleted ones too`
        : "in an empty folder, since no checkout of its project was found",
    ],
    ["Not run", ...riskySteps(testedSkillOf(job.draft, job.name, job.files)).map(describeRisk)],
    [
      "Commands",
      lack ? `${lack}; what is not run counts as unmeasured` : "run in the agent's sandbox, with no network",
    ],
  ];
}

export async function describePlan(vault: Vault, plan: AnyPlan, agent: Agent): Promise<string> {
  const runner = await runnerOf(agent.host);
  const { record, calls, rivals } = plan;
  const probes = "job" in plan ? plan.job.probes : plan.probes;
  const spent = record.cost_usd ? `, of which $${record.cost_usd.toFixed(2)} is spent` : "";
  const cap = runner.reportsCost
    ? `it stops at $${vault.settings.forge.max_usd}${spent} (forge.max_usd)`
    : `${agent.host} reports no cost, so forge.max_usd cannot hold`;
  const facts: Fact[] = [
    ...("job" in plan ? forgeFacts(plan, runner) : []),
    [
      "Routing",
      `${probes ? counted(probes.length, "prompt") : "6 prompts that the agent writes"}, against ${counted(rivals.length, "other skill")} of yours`,
    ],
    ["Cost", `at most ${counted(calls, "call")} of ${agent.host} (${agent.model ?? "its default model"}); ${cap}`],
  ];
  const lines = facts.flatMap(([label, ...texts]) =>
    texts.map((text, index) => (index === 0 ? label : "").padEnd(10) + text),
  );
  const verb = "job" in plan ? (record.steps.length > 0 ? "Resume the forge of" : "Forge") : "Probe the routing of";
  return [`${verb} ${record.name}`, "", ...lines, ""].join("\n");
}

export async function planJson(vault: Vault, plan: AnyPlan, { host, model }: Agent): Promise<object> {
  const { name, scope, trigger, trigger_kind, criteria, rounds } = plan.record;
  return {
    ...{ name, scope, trigger, kind: trigger_kind, criteria, rounds, host, model },
    checkout: "job" in plan ? plan.job.checkout : undefined,
    mostCalls: plan.calls,
    maxUsd: (await runnerOf(host)).reportsCost ? vault.settings.forge.max_usd : null,
  };
}
