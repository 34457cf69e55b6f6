// Ledger in, findings out. Nothing here reads a file or a clock, and the order of the input does not matter.
import type { LedgerEntry } from "../../vault-schema/episode.ts";
import type { KnownText } from "../../vault-schema/finding.ts";
import { confidenceOf, READY } from "./draft/confidence.ts";
import { findCommands } from "./handbook/commands.ts";
import { findRefusals } from "./handbook/refusals.ts";
import { withoutKnown } from "./known.ts";
import { linkPatterns } from "./links.ts";
import type { Pattern } from "./pattern.ts";
import { readProject } from "./project.ts";
import { findAnswers } from "./prompts/answers.ts";
import { findCorrections } from "./prompts/corrections.ts";
import { findRequests } from "./prompts/requests.ts";
import { findRecoveries } from "./recoveries/detect.ts";
import { findWorkflows } from "./workflows/detect.ts";

export { combinePatterns } from "./combine.ts";
export { findingOf } from "./draft/finding.ts";
export type { KnownText };

/** What one project's ledger holds. It survives JSON, so it can be cached. */
export type MinedProject = Pattern[];

export function mineProject(entries: LedgerEntry[], known: KnownText[]): MinedProject {
  const project = readProject(entries);
  const recoveries = findRecoveries(project);
  const workflows = findWorkflows(project, new Set(recoveries.flatMap(({ remedies }) => remedies)));
  const isReady = ({ pattern }: { pattern: Pattern }): boolean => confidenceOf(pattern).value >= READY;
  const told = {
    cures: recoveries
      .filter(isReady)
      .flatMap(({ pattern: { line, steps } }) => (line && steps.length === 1 ? steps : [])),
    inWorkflows: new Set(
      workflows.filter(isReady).flatMap(({ runs }) => runs.flatMap(({ taken }) => [...taken.values()])),
    ),
  };
  const patterns = [
    ...linkPatterns(workflows, recoveries),
    ...findCommands(project, told),
    ...findRefusals(project),
    ...findCorrections(project),
    ...findAnswers(project),
    ...findRequests(project),
  ];
  return withoutKnown(patterns, known);
}
