import { type Command, Option } from "commander";
import { TRIGGER_KINDS } from "../../../vault-schema/forge-record.ts";
import { UserError } from "../../../vault-schema/user-error.ts";
import type { Agent } from "../../agents/runner/choose.ts";
import type { GivenBrief } from "../../forge/brief.ts";
import { planForge, planResumption } from "../../forge/plan.ts";
import { planProbes, probe } from "../../forge/probes.ts";
import { ROUNDS } from "../../forge/protocol.ts";
import { closeForge, type Forged, forge } from "../../forge/run.ts";
import { closeRecord, forgeAgent } from "../../forge/session.ts";
import type { Vault } from "../../vault/vault.ts";
import { confirm, requireTerminal } from "../ask.ts";
import { onVault } from "../command-spec.ts";
import type { AgentOptions } from "../dialogs/consent.ts";
import { AGENT_HELP } from "../dialogs/consent.ts";
import { narrator, print, printJson } from "../terminal.ts";
import { type AnyPlan, describePlan, planJson } from "../views/forge-plan.ts";
import { reportOutcome } from "../views/forged.ts";
import { wholeNumber } from "../whole-number.ts";

interface Options extends AgentOptions, Omit<GivenBrief, "criteria"> {
  criterion?: string[];
  rounds: number;
  probes?: true;
  resume?: true;
  close?: true;
}

async function planOf(vault: Vault, name: string, options: Options): Promise<AnyPlan | undefined> {
  if (options.probes) return planProbes(vault, name);
  if (options.resume) return planResumption(vault, name, process.cwd());
  const given = { ...options, criteria: options.criterion };
  const plan = await planForge(vault, name, given, process.cwd());
  if (options.yes || options.dryRun || (given.trigger && given.criteria)) return plan;
  requireTerminal("pass --dry-run to see the plan, or --yes to go ahead");
  const typed = await (await import("../dialogs/forge.ts")).askBrief(plan.record, given);
  return typed && planForge(vault, name, { ...given, ...typed }, process.cwd());
}

async function carryOut(vault: Vault, plan: AnyPlan, options: Options): Promise<Forged | undefined> {
  const say = narrator(options);
  let agent: Agent;
  try {
    agent = forgeAgent(vault, options);
  } catch (error) {
    if (!(error instanceof UserError) || error.exitCode === 2 || options.dryRun) throw error;
    return { record: await closeRecord(vault, plan.record, "failed", error.message) };
  }
  if (options.dryRun && options.json) return void printJson(await planJson(vault, plan, agent));
  say(await describePlan(vault, plan, agent));
  if (options.dryRun) return void say("Dry run, nothing was sent.");
  if (!(await confirm("Go ahead?", options))) return void say("Nothing was sent.");
  const onStage = (stage: string): void => say(`${stage}…`);
  return "job" in plan ? forge(vault, plan, agent, onStage) : { record: await probe(vault, plan, agent, onStage) };
}

async function run(vault: Vault, name: string, options: Options): Promise<void> {
  if (options.close) return reportOutcome(vault, { record: await closeForge(vault, name) }, undefined, options);
  const plan = await planOf(vault, name, options);
  if (!plan) return print("Nothing was sent.");
  const forged = await carryOut(vault, plan, options);
  if (forged) reportOutcome(vault, forged, "job" in plan ? plan.job.draft : undefined, options);
}

export default function define(command: Command): void {
  const brief = ["trigger", "kind", "criterion", "rounds"];
  command
    .argument("<name>", "a draft or skill; with --probes, also a starter skill or the folder of any skill")
    .option("--trigger <text>", "the words that asked for the skill (default: from its evidence or description)")
    .addOption(new Option("--kind <kind>", "who or what said them").choices(TRIGGER_KINDS))
    .option(
      "--criterion <text>",
      "what it must achieve; repeat it for each (default: from its text)",
      (one: string, all: string[] = []) => [...all, one],
    )
    .option(
      "--rounds <n>",
      `the most rounds of building and red-teaming, up to ${ROUNDS.most}`,
      wholeNumber,
      ROUNDS.usual,
    )
    .addOption(new Option("--probes", "run only the routing probes").conflicts(brief))
    .addOption(
      new Option("--resume", "go on with a forge that was interrupted or failed").conflicts([...brief, "probes"]),
    )
    .addOption(
      new Option("--close", "give up one that was interrupted").conflicts([...brief, "probes", "resume", "dryRun"]),
    )
    .option("--agent <host>", AGENT_HELP)
    .option("--model <name>", "the model (default: the setting forge.model)")
    .option("--dry-run", "show the plan and the most calls, and send nothing")
    .option("-y, --yes", "go ahead without asking")
    .option("--json", "print the outcome as JSON")
    .action(onVault(run));
}
