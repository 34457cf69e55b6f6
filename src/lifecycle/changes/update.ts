// The draft that brings a skill in line with how its work is done now.
import { minedScript, type Skill } from "../../../vault-schema/contents.ts";
import type { LedgerEntry } from "../../../vault-schema/episode.ts";
import { writeEvidence } from "../../../vault-schema/evidence.ts";
import { draftPath, SCRIPT_FILE } from "../../../vault-schema/layout.ts";
import { paragraph } from "../../../vault-schema/markdown.ts";
import { type Note, parseNote } from "../../../vault-schema/note.ts";
import { fieldSplices, type Splice, spliced } from "../../../vault-schema/note-edit.ts";
import { unique } from "../../../vault-schema/tally.ts";
import { derivedCuts } from "../../curator/changes/derived.ts";
import { revisionOf } from "../../curator/changes/revision.ts";
import { stepItem } from "../../mining/draft/body.ts";
import { disarm, inertCommand, inertProse } from "../../mining/draft/inert.ts";
import type { ProcedureStep as MinedStep } from "../../mining/pattern.ts";
import { readProject } from "../../mining/project.ts";
import { procedureStep } from "../../mining/templates/procedure-step.ts";
import { templateOf } from "../../mining/templates/template.ts";
import { type Action, passed } from "../../mining/timeline.ts";
import { type ProcedureStep, procedureOf } from "../../procedure/index.ts";
import { commandName, readCommand } from "../../steps/command.ts";
import { isFileKey } from "../../steps/files.ts";
import { effectsOf } from "../../steps/index.ts";
import { withCodeSpans } from "../../text/series.ts";
import { capitalize } from "../../text/wording.ts";
import type { Drift } from "../drift.ts";
import { departureMark, identityOf, type Proposal } from "../proposals.ts";
import { takes } from "../use/compare.ts";
import type { Departure } from "../use/record.ts";
import { insertStep, removeStep, renumber, replaceCommand, replaceWhole } from "./procedure-edit.ts";

interface Amendment {
  splices: Splice[];
  /** Completes "the latest runs …". */
  summary: string;
  /** The command that the skill gains. */
  command?: string;
}

/** Worded as mining would, with placeholders for what varied. */
function minedStep(key: string, actions: Action[]): MinedStep | undefined {
  const proofs = actions.filter((action) => takes(action, key) && passed(action));
  const step = proofs.length > 0 ? procedureStep(proofs, templateOf(proofs)) : undefined;
  return step && { ...step, text: inertCommand(step.text) };
}

function swap(note: Note, old: ProcedureStep, { text, name = text }: MinedStep): Splice[] {
  const command = readCommand(old.text);
  const splices = replaceCommand(note, old.text, text);
  const description = replaceWhole(
    String(note.data.description),
    command ? commandName(command) : old.text,
    inertProse(name),
  );
  const isNamed = splices.length > 0 && description !== note.data.description;
  return [...splices, ...(isNamed ? fieldSplices(note, { description }) : [])];
}

function amendment(note: Note, departure: Departure, steps: ProcedureStep[], actions: Action[]): Amendment | undefined {
  const old = steps.find(({ key }) => key === departure.key);
  if (departure.kind === "drop") return old && { splices: removeStep(note, old), summary: `left out \`${old.key}\`` };
  const step = minedStep(departure.kind === "replace" ? departure.by : departure.key, actions);
  if (!step) return undefined;
  const command = step.kind === "shell" ? step.text : undefined;
  if (departure.kind === "add") {
    const item = stepItem(step);
    disarm([item]);
    const after = steps.find(({ key }) => key === departure.after);
    const summary = `also ${isFileKey(step.key) ? "changed" : "ran"} \`${step.name ?? step.text}\``;
    return { splices: insertStep(note, after, item, step.folder ? undefined : command), summary, command };
  }
  if (!old || old.text === step.text) return undefined;
  const summary =
    departure.kind === "option"
      ? `gave \`${old.key}\` the option \`${departure.option}\``
      : `ran \`${step.key}\` in place of \`${old.key}\``;
  return { splices: swap(note, old, step), summary, command };
}

/** Additions go first and from the end, since each is placed after a step as the skill has it now. */
function inEditingOrder(departures: Departure[]): Departure[] {
  return [
    ...departures.filter(({ kind }) => kind === "add").reverse(),
    ...departures.filter(({ kind }) => kind !== "add"),
  ];
}

function requirements(skill: Skill, commands: string[]): string[] {
  return unique([...skill.requires, ...commands.flatMap((command) => effectsOf(command).programs)]);
}

/** `entries` are those of the drift's runs. Nothing if the skill's text has no place for any of the changes. */
export function proposeUpdate(skill: Skill, drift: Drift, entries: LedgerEntry[], name: string): Proposal | undefined {
  const [{ steps }, actions] = [procedureOf(skill), readProject(entries).lines.flat()];
  let note = parseNote(skill.path, skill.text);
  const made: Amendment[] = [];
  for (const departure of inEditingOrder(drift.departures)) {
    const one = amendment(note, departure, steps, actions);
    // Two new options of one command are one change of its text.
    if (!one?.splices.length || (one.command && made.some(({ command }) => command === one.command))) continue;
    note = parseNote(skill.path, spliced(note, one.splices));
    made.push(one);
  }
  if (made.length === 0) return undefined;

  const body = spliced(note, [...renumber(note), ...derivedCuts(skill, note).splices]).trimEnd();
  const sessions = new Set(drift.runs.map(({ session }) => session)).size;
  const reason = `the latest ${sessions} sessions of ${skill.name} ${made.map(({ summary }) => summary).join(", and ")}`;
  const runs = drift.runs.map(({ path, at, title }) => ({
    path,
    label: inertProse(`${at.slice(0, 10)} ${title}`),
    steps: [],
  }));
  const origin = skill.origin === "imported" ? "imported" : "mined";
  // Nothing is taken out of an imported text when it is approved, so evidence would travel with it.
  const account = [paragraph(...withCodeSpans(`${capitalize(reason)}.`))];
  const evidence = origin === "mined" ? `\n${writeEvidence(draftPath(name), account, runs.reverse())}` : "";
  const marks = drift.departures.map((departure) => departureMark(skill, departure));
  const identity = identityOf(skill, marks);
  const now = Date.parse(drift.runs.at(-1)?.at ?? "");
  const text = revisionOf(skill, { path: skill.path, text: `${body}\n${evidence}`, origin, now }, reason, {
    name,
    occurrences: sessions,
    requires: requirements(
      skill,
      made.flatMap(({ command }) => command ?? []),
    ),
    removes: minedScript(skill) ? [SCRIPT_FILE] : [],
    ...identity,
  });
  return { name, id: identity.id, projects: skill.projects, reason, text };
}
