// A candidate's runs as numbered steps.
import { code, type Phrase } from "../../../vault-schema/markdown.ts";
import { commonest, compareText, groupBy, share } from "../../../vault-schema/tally.ts";
import { holdsVersion } from "../../steps/files.ts";
import { COMMITS } from "../../steps/intents.ts";
import { intentOf } from "../../steps/purpose.ts";
import { agreedDescription } from "../descriptions.ts";
import { type Candidate, type Run, wasTaken } from "../discover/candidate.ts";
import { orderedSlots, type Slot } from "../discover/order.ts";
import { reachesOut } from "../draft/effects.ts";
import type { ProcedureStep } from "../pattern.ts";
import { linkBlanks } from "../templates/link-blanks.ts";
import { procedureStep } from "../templates/procedure-step.ts";
import { templateOf } from "../templates/template.ts";
import { type Action, isEdit, passed } from "../timeline.ts";
import { isAbandoned, partialityOf } from "./conditions.ts";
import { isPage } from "./file-keys.ts";
import { mostlySetsVersion, setsOneVersion } from "./file-wording.ts";
import { madeFolder } from "./made-folders.ts";
import type { Part } from "./part.ts";
import { uncapitalized } from "./phrases.ts";

export interface Procedure {
  parts: Part[];
  values: Record<string, string[]>;
}

/** Enough to tell what varies, and older runs show only how a command used to be written. */
const LATEST_PROOFS = 200;
/** An MCP call's argument is named, and its value given, if this share of the calls agree. */
const USUAL_ARGUMENT = 0.7;
/** A step that nothing explains is kept if at least this share of the runs took it. */
const USUAL_STEP = 0.6;
const CHANGELOG = /(?:^|\/)(?:changelog|changes|history|news)[\w.]*$/i;

function evidenceFor(slot: Slot): Omit<Part, "step">[] {
  const taken = [...slot.values()].filter(wasTaken);
  const proofs = (taken.filter(passed).length >= 2 ? taken.filter(passed) : taken).slice(-LATEST_PROOFS);
  // An MCP call that has a command's key is written as that command.
  const model = proofs.find(({ command }) => command) ?? proofs[0];
  return model && proofs.length >= 2 ? [{ slot, proofs, template: templateOf(proofs), intent: intentOf(model) }] : [];
}

/** Undefined where the ledger has no arguments, as in entries whose transcripts are gone. */
function argumentsOf(calls: Action[]): ProcedureStep["args"] {
  const known = calls.flatMap(({ step }) => (step.args ? [step.args] : []));
  const usual = [
    ...groupBy(
      known.flatMap((args) => Object.entries(args)),
      ([name]) => name,
    ),
  ].filter(([, uses]) => uses.length >= USUAL_ARGUMENT * known.length);
  const valued = usual.map(([name, uses]): [string, string] => {
    const same = commonest(uses, ([, value]) => value);
    return [name, same.length >= USUAL_ARGUMENT * uses.length ? (same[0]?.[1] ?? "") : ""];
  });
  return known.length > 0 ? valued : undefined;
}

interface Versions {
  /** A command of the workflow takes a version. */
  isRelease: boolean;
  /** The files whose version is changed all get the same one. */
  isOneVersion: boolean;
}

function labelOf(
  { kind, text, label }: ProcedureStep,
  proofs: Action[],
  { isRelease, isOneVersion }: Versions,
): Phrase[] {
  const described = kind === "shell" ? agreedDescription(proofs, text) : undefined;
  if (kind !== "edit") return described ? [described] : label;
  if (isRelease && CHANGELOG.test(text)) return ["Describe ", code("<version>"), " in"];
  const setsVersion = mostlySetsVersion(proofs);
  const setsOwnVersion = isOneVersion && setsVersion && proofs.some(({ step }) => step.version?.isOwn);
  if ((isRelease && holdsVersion(text)) || setsOwnVersion) return ["Set the version to ", code("<version>"), " in"];
  return setsVersion ? ["Change the version number in"] : label;
}

/** Between looking something up and the next step, most runs did the work that it called for. */
function followsWork({ slot, step }: Part, previous: Part | undefined): boolean {
  const hasEditsBefore = ([run, { line, index }]: [Run, Action]): boolean =>
    line.slice((previous?.slot.get(run)?.index ?? index) + 1, index).some(isEdit);
  return previous?.intent.reads === true && step.kind === "shell" && share([...slot], hasEditsBefore) >= USUAL_STEP;
}

function afterWork([first = "run", ...rest]: Phrase[]): Phrase[] {
  return [
    "Make the changes that this calls for. Then ",
    typeof first === "string" ? uncapitalized(first) : first,
    ...rest,
  ];
}

export function procedureOf(candidate: Candidate): Procedure {
  const runs = candidate.runs.toSorted((a, b) => compareText(a.anchor.entry.started, b.anchor.entry.started));
  const evidence = orderedSlots(candidate)
    .filter((slot) => !isAbandoned(slot, runs))
    .flatMap(evidenceFor)
    // A page is written because of the file that it goes with, whichever was changed first.
    .sort((a, b) => Number(isPage(a.proofs[0]?.key ?? "")) - Number(isPage(b.proofs[0]?.key ?? "")));
  const runOf = new Map(evidence.flatMap(({ slot }) => [...slot].map(([run, action]) => [action, run])));
  const values = linkBlanks(
    evidence.map(({ template }) => template),
    (action) => runOf.get(action),
  );
  const isOneVersion = setsOneVersion(evidence.filter(({ proofs }) => mostlySetsVersion(proofs)));
  const versions = { isRelease: values.version !== undefined, isOneVersion };
  const all = evidence.flatMap((part): Part[] => {
    const step = procedureStep(part.proofs, part.template);
    if (!step) return [];
    const args = step.kind === "mcp" ? argumentsOf(part.proofs) : undefined;
    return [{ ...part, step: { ...step, args, label: labelOf(step, part.proofs, versions) } }];
  });
  // A step of some runs is told only with the condition under which they took it.
  const parts: Part[] = [];
  for (const part of all) {
    if (part.step.text === parts.at(-1)?.step.text && part.step.folder === parts.at(-1)?.step.folder) continue;
    const [partial, folder] = [partialityOf(part, parts, all, runs), part.step.folder ?? madeFolder(part, parts)];
    const isUsual = !partial || partial.taken >= USUAL_STEP * partial.of;
    // A second goal that sends work is a workflow of its own.
    if (!isUsual && ((part.intent.goal && reachesOut(part.step)) || !partial.condition)) continue;
    // Some runs tried a part of the tests before or after all of them.
    if (
      partial &&
      part.intent.check &&
      all.some(({ step, slot }) => step.key === part.step.key && slot.size > part.slot.size)
    )
      continue;
    const label = followsWork(part, parts.at(-1)) ? afterWork(part.step.label) : part.step.label;
    parts.push({
      ...part,
      step: { ...part.step, label, folder, partial: isUsual && !partial?.condition ? undefined : partial },
    });
  }
  const isUsed = ([name]: [string, string[]]): boolean =>
    parts.some(({ step }) => `${step.text} ${step.folder}`.includes(`<${name}>`));
  return { parts, values: Object.fromEntries(Object.entries(values).filter(isUsed)) };
}

/** The check with which the runs ended, apart from committing. */
export function verificationOf(parts: Part[]): Phrase[] | undefined {
  const last = parts.findLast(({ step }) => !step.partial && !COMMITS.test(step.key));
  if (last?.step.kind !== "shell" || parts.every(({ intent }) => intent.reads)) return undefined;
  const isCheck = last.intent.check && last.proofs[0]?.command?.classification.check !== "format";
  if (isCheck) return [code(last.step.text), " passes."];
  return last.intent.reads ? [code(last.step.text), " shows the expected result."] : undefined;
}
