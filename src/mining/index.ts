// Ledger in, findings out. Nothing here reads a file or a clock, and the order of the input does not matter.
import { partition } from "es-toolkit/array";
import type { LedgerEntry } from "../../vault-schema/episode.ts";
import type { KnownText } from "../../vault-schema/finding.ts";
import type { Command } from "../steps/command.ts";
import { stepOf } from "../steps/index.ts";
import { plainText } from "../text/series.ts";
import { isReady } from "./draft/confidence.ts";
import { findCommands } from "./handbook/commands.ts";
import { findRefusals } from "./handbook/refusals.ts";
import { withoutKnown } from "./known.ts";
import { linkPatterns } from "./links.ts";
import type { Pattern } from "./pattern.ts";
import { type Project, readProject } from "./project.ts";
import { findAnswers } from "./prompts/answers.ts";
import { findLookups } from "./prompts/lookups.ts";
import { findRequests } from "./prompts/requests.ts";
import { findInPrompts } from "./prompts/wishes.ts";
import { findRecoveries } from "./recoveries/detect.ts";
import type { Action } from "./timeline.ts";
import { changesOf } from "./workflows/changes.ts";
import { findWorkflows } from "./workflows/detect.ts";
import type { Workflow } from "./workflows/one-purpose.ts";

export { combinePatterns } from "./combine.ts";
export { findingOf } from "./draft/finding.ts";
export type { KnownText };

/** What one project's ledger holds. It survives JSON, so it can be cached. */
export type MinedProject = Pattern[];

function isRisky({ pattern }: Workflow): boolean {
  return pattern.steps.some((step) => stepOf(step).risks().length > 0);
}

/** Whether a skill tells agents a workflow's steps. One that has fallen out of use once did. */
function isTold(workflow: Workflow): boolean {
  const { pattern } = workflow;
  const atItsBest = { ...pattern, merits: { ...pattern.merits, recency: 1 } };
  return isReady(atItsBest) && !isRisky(workflow);
}

/** An agent also runs the tests when no skill is loaded, so no skill accounts for them. */
function isNoTest({ command }: { command?: Command }): boolean {
  return command?.classification.check !== "test";
}

function actionsOf(workflows: Workflow[]): Action[] {
  return workflows.flatMap(({ runs }) => runs.flatMap((run) => [...run.taken.values()].filter(isNoTest)));
}

/** What the steps show, as against the prompts: workflows, recoveries, commands and refusals. */
export function findInSteps(project: Project): Pattern[] {
  const recoveries = findRecoveries(project);
  const remedies = recoveries.flatMap((recovery) => recovery.remedies);
  const changes = changesOf(project.actions);
  const workflows = findWorkflows(project, changes, new Set(remedies));
  const cures = recoveries
    .filter(({ pattern }) => isReady(pattern))
    .flatMap(({ pattern: { line, steps } }) =>
      steps.slice(-1).filter(({ text }) => line && plainText(line.words).includes(`use ${text}`)),
    );
  // A skill that loads after any change stands in for a command's line, if it has the same form.
  const [habits, requested] = partition(workflows.filter(isTold), ({ isHabit }) => isHabit);
  const shown = [...cures, ...habits.flatMap(({ pattern }) => pattern.steps.filter((step) => isNoTest(stepOf(step))))];
  const explained = new Set([...actionsOf(requested), ...remedies]);
  const held = new Set(actionsOf(workflows.filter(isRisky)));
  const commands = findCommands(project, changes, { shown, explained, held });
  return [...linkPatterns(workflows, recoveries), ...commands, ...findRefusals(project)];
}

export function mineProject(entries: LedgerEntry[], known: KnownText[]): MinedProject {
  const project = readProject(entries);
  const inSteps = findInSteps(project);
  const patterns = [
    ...inSteps,
    ...findInPrompts(project, inSteps),
    ...findLookups(project),
    ...findAnswers(project),
    ...findRequests(project),
  ];
  return withoutKnown(patterns, known);
}
