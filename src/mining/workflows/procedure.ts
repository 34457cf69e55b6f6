// A candidate's runs as numbered steps.

import { code, type Phrase } from "../../../vault-schema/markdown.ts";
import { compareText } from "../../../vault-schema/tally.ts";
import { holdsVersion } from "../../steps/files.ts";
import { COMMITS } from "../../steps/intents.ts";
import type { ProcedureStep } from "../pattern.ts";
import { linkBlanks } from "../templates/link-blanks.ts";
import { procedureStep } from "../templates/procedure-step.ts";
import { templateOf } from "../templates/template.ts";
import { passed } from "../timeline.ts";
import type { Candidate } from "./candidate.ts";
import { isAbandoned, partialityOf } from "./conditions.ts";
import type { Steps } from "./facts.ts";
import { madeFolder } from "./made-folders.ts";
import { orderedSlots, type Slot } from "./order.ts";
import type { Part } from "./part.ts";
import { pushesTag, withTagPushed } from "./tags.ts";

export interface Procedure {
  parts: Part[];
  values: Record<string, string[]>;
}

/** Enough to tell what varies, and older runs show only how a command used to be written. */
const LATEST_PROOFS = 200;
const CHANGELOG = /(?:^|\/)(?:changelog|changes|history|news)[\w.]*$/i;
const JUDGES_ITSELF = /rollout status|^curl (?:.* )?(?:-[a-zA-Z]*f[a-zA-Z]*|--fail) |gh pr checks| health$/;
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

/** In a release, what a step is for is plain from its arguments. */
function releaseLabel({ kind, key, text, label }: ProcedureStep): Phrase[] {
  if (pushesTag(key, text)) return ["Push the tag"];
  if (kind !== "edit") return label;
  if (CHANGELOG.test(text)) return ["Describe ", code("<version>"), " in"];
  return holdsVersion(text) ? ["Set the version to ", code("<version>"), " in"] : label;
}

export function procedureOf(candidate: Candidate, steps: Steps): Procedure {
  const runs = candidate.runs.toSorted((a, b) => compareText(a.anchor.entry.started, b.anchor.entry.started));
  const slots = withTagPushed(orderedSlots(candidate).filter((slot) => !isAbandoned(slot, runs)));
  const evidence = slots.flatMap((slot) => evidenceFor(slot, steps));
  const runOf = new Map(evidence.flatMap(({ slot }) => [...slot].map(([run, action]) => [action, run])));
  const templates = evidence.map(({ template }) => template);
  const values = linkBlanks(templates, (action) => runOf.get(action));
  const parts = evidence.flatMap((part): Part[] => {
    const step = procedureStep(part.proofs, part.template);
    if (!step) return [];
    const label = values.version ? releaseLabel(step) : step.label;
    return [{ ...part, step: { ...step, label } }];
  });
  parts.forEach((part, index) => {
    part.step.folder ??= madeFolder(part, parts.slice(0, index));
    part.step.partial = partialityOf(part, parts, runs);
  });
  return { parts, values };
}

function isCheck({ step, intent }: Part): boolean {
  return (intent.check === true && intent.gist !== "format") || NAMED_AS_CHECK.test(step.key);
}

/** The check with which the runs ended, or with which most of them looked at what they had set out to do. */
export function verificationOf(parts: Part[]): Phrase[] | undefined {
  if (parts.every(({ intent }) => intent.reads)) return undefined;
  const goalAt = parts.findIndex(({ intent }) => intent.goal && !intent.reads);
  const isUsual = ({ step: { partial } }: Part): boolean => !partial || partial.taken > partial.of / 2;
  const look =
    goalAt < 0
      ? undefined
      : parts.slice(goalAt + 1).findLast((part) => isUsual(part) && (isCheck(part) || part.intent.reads));
  const last = look ?? parts.findLast(({ step }) => !step.partial && !COMMITS.test(step.key));
  if (last?.step.kind !== "shell") return undefined;
  const { text, key } = last.step;
  if (isCheck(last) || JUDGES_ITSELF.test(text)) return [code(text), " passes."];
  const result = / (?:view|info)$/.test(key) && text.endsWith(" version") ? "the new version" : "the expected result";
  return last.intent.reads && (look || last === parts.at(-1)) ? [code(text), ` shows ${result}.`] : undefined;
}
