// A candidate's runs as numbered steps.
import { code, type Phrase } from "../../../vault-schema/markdown.ts";
import type { ProcedureStep } from "../pattern.ts";
import { holdsVersion } from "../steps/files.ts";
import { COMMITS, type Intent } from "../steps/intents.ts";
import { type Action, passed } from "../steps/timeline.ts";
import { linkBlanks } from "../templates/link-blanks.ts";
import { procedureStep } from "../templates/procedure-step.ts";
import { type Template, templateOf } from "../templates/template.ts";
import type { Candidate, Run } from "./candidate.ts";
import type { Steps } from "./facts.ts";
import { orderedSlots, type Slot } from "./order.ts";
import { conditionOf } from "./trigger.ts";

/** A step with what stands behind it. */
export interface Part {
  step: ProcedureStep;
  intent: Intent;
  slot: Slot;
  /** The actions that passed. */
  proofs: Action[];
  template: Template;
  /** How often the step was taken in the project, in any workflow or none. */
  occasions: number;
}

export interface Procedure {
  parts: Part[];
  values: Record<string, string[]>;
}

/** A step that no more than this share of the runs took is marked as such. */
const PARTIAL_SHARE = 0.75;
/** Enough to tell what varies, and older runs show only how a command used to be written. */
const LATEST_PROOFS = 200;
const CHANGELOG = /(?:^|\/)(?:changelog|changes|history|news)[\w.]*$/i;
const NAMED_AS_CHECK = /(?:validate|verify|check|smoke|test)[\w:.-]*$/;

function evidenceFor(slot: Slot, steps: Steps): Omit<Part, "step">[] {
  const proofs = [...slot.values()].filter(passed).slice(-LATEST_PROOFS);
  const facts = steps.get(proofs[0]?.key ?? "");
  if (!facts || proofs.length < 2) return [];
  // An MCP call that has a command's key is written as that command.
  if (!proofs.some(({ command }) => command)) {
    proofs.push(...facts.occasions.map(({ chosen }) => chosen).filter((action) => action.command && passed(action)));
  }
  return [{ slot, proofs, template: templateOf(proofs), intent: facts.intent, occasions: facts.occasions.length }];
}

function partialityOf(slot: Slot, runs: Run[]): ProcedureStep["partial"] {
  if (slot.size > PARTIAL_SHARE * runs.length) return undefined;
  const skipped = runs.filter((run) => !slot.has(run));
  return { taken: slot.size, of: runs.length, condition: conditionOf([...slot.keys()], skipped) };
}

/** In a release, what an edit is for is plain from the file's name. */
function releaseLabel({ kind, text, label }: ProcedureStep): Phrase[] {
  if (kind !== "edit") return label;
  if (CHANGELOG.test(text)) return ["Describe ", code("<version>"), " in"];
  return holdsVersion(text) ? ["Set the version to ", code("<version>"), " in"] : label;
}

export function procedureOf(candidate: Candidate, steps: Steps): Procedure {
  const evidence = orderedSlots(candidate).flatMap((slot) => evidenceFor(slot, steps));
  const runOf = new Map(evidence.flatMap(({ slot }) => [...slot].map(([run, action]) => [action, run])));
  const templates = evidence.map(({ template }) => template);
  const values = linkBlanks(templates, (action) => runOf.get(action));
  const parts = evidence.flatMap((part): Part[] => {
    const step = procedureStep(part.proofs, part.template);
    if (!step) return [];
    const label = values.version ? releaseLabel(step) : step.label;
    return [{ ...part, step: { ...step, label, partial: partialityOf(part.slot, candidate.runs) } }];
  });
  return { parts, values };
}

/** The check with which the runs ended. */
export function verificationOf(parts: Part[]): Phrase[] | undefined {
  const last = parts.findLast(({ step }) => !step.partial && !COMMITS.test(step.key));
  if (last?.step.kind !== "shell" || parts.every(({ intent }) => intent.reads)) return undefined;
  const { step, intent } = last;
  if ((intent.check && intent.gist !== "format") || NAMED_AS_CHECK.test(step.key)) return [code(step.text), " passes."];
  return intent.reads && last === parts.at(-1) ? [code(step.text), " shows the expected result."] : undefined;
}
