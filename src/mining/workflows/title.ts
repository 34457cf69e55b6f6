// What a workflow is for, in words that a person would say.
import { bestBy } from "../../../vault-schema/tally.ts";
import { isFileKey } from "../../steps/files.ts";
import { COMMITS, leadingGoal } from "../../steps/intents.ts";
import { contentOf } from "../../text/clauses.ts";
import { stemsOf } from "../../text/clearest-wording.ts";
import { capitalize } from "../../text/wording.ts";
import { INSTALL, type Intent, UPDATE_LOCK } from "../../tools/intents.ts";
import { agreedDescription } from "../descriptions.ts";
import type { Candidate, Run } from "../discover/candidate.ts";
import { namesOwnFile } from "../news.ts";
import type { Action } from "../timeline.ts";
import { titleOfFiles } from "./file-wording.ts";
import { newsOf } from "./merits.ts";
import type { Part } from "./part.ts";
import { uncapitalized } from "./phrases.ts";
import type { Trigger } from "./trigger.ts";

export interface Title {
  text: string;
  /** `name` only says what one step does. */
  from: "person" | "goal" | "agents" | "habit" | "name";
}

export function saysPurpose({ from }: Title): boolean {
  return from !== "name";
}

/** What agents wrote of one call that took most of a run's steps, and no others. */
function describedAsWhole(runs: Run[], parts: Part[]): string | undefined {
  const calls = runs.flatMap(({ taken }) => {
    const actions = [...taken.values()];
    const isWhole = ({ line, call }: Action): boolean => {
      const keys = line.filter((other) => other.call === call).map(({ key }) => key);
      return (
        !keys.every((key) => COMMITS.test(key)) &&
        new Set(keys).size > parts.length / 2 &&
        keys.every((key) => parts.some(({ step }) => step.key === key))
      );
    };
    return actions.filter(isWhole).slice(0, 1);
  });
  const describe = ({ line, call }: Action): string | undefined =>
    line.find((action) => action.call === call)?.step.description;
  return agreedDescription(calls, parts.map(({ step }) => step.text).join(" "), { describe });
}

/** "Undo the changes" would mislead where it is always the same file's. */
function labelWithFile({ step, intent: { label } }: Part): string {
  return label.endsWith(" the changes") && namesOwnFile(step) ? `${label} to ${step.text.split(/[ /]/).at(-1)}` : label;
}

/** Undefined if nothing says what it is for. */
export function titleOf(
  { runs, asked }: Candidate,
  all: Part[],
  { request, isHabit, phrases: [phrase = ""] }: Trigger,
): Title | undefined {
  const parts = all.filter(({ step }) => !step.partial);
  const goal = leadingGoal(parts.map(({ intent }) => intent));
  // "Make a PR" says no more than its goal does, and "make a PR and reply to the discussion" says more.
  const known = stemsOf([goal, ...parts.map(({ step }) => step.text)].join(" ").replace(/\W/g, " "));
  const saysMore = contentOf(request ?? "").some(({ kind, stem }) => kind === "telling" && !known.includes(stem));
  if (goal?.includes(" ") && !(saysMore && asked)) return { text: goal, from: "goal" };
  if (request) return { text: capitalize(request.replace(/\b(?:my|our)\b/, "the")), from: "person" };
  // The person only names the things that it is about.
  const isSubject = /^\S+ \S+s$/.test(phrase) && contentOf(phrase).length === 2;
  if (isSubject) return { text: `Deal with ${phrase}`, from: "person" };
  const commands = parts.filter(({ step }) => !isFileKey(step.key) && !COMMITS.test(step.key));
  if (commands.length === 0) {
    const text = titleOfFiles(parts.filter(({ step }) => isFileKey(step.key)));
    return text ? { text, from: "habit" } : undefined;
  }
  const work = commands.filter(({ intent }) => !intent.check && !intent.reads);
  if (
    work.every(({ intent }) => intent === INSTALL || intent === UPDATE_LOCK) &&
    all.filter(({ intent }) => intent.check || intent.reads).length >= 2 &&
    commands.some(({ intent }) => intent.check)
  ) {
    const [folder] = new Set(commands.map(({ step }) => step.folder));
    const isOneFolder = folder && commands.every(({ step }) => step.folder === folder);
    return { text: `Check a change${isOneFolder ? ` in ${folder}` : ""}`, from: isHabit ? "habit" : "name" };
  }
  const whole = describedAsWhole(runs, parts);
  // A list of what ran says nothing of its purpose.
  if (whole && !whole.includes(",")) return { text: whole, from: "agents" };
  const lead =
    commands.find(({ intent }) => goal !== undefined && intent.goal === goal) ??
    bestBy(work.length > 0 ? work : commands, (part) => newsOf(part) + part.slot.size / runs.length / 10);
  const looksUp = commands.slice(0, 1).filter((part) => part.intent.reads && newsOf(part) > 0);
  const [described] = [lead, ...looksUp].flatMap(
    (part) => (part && agreedDescription(part.proofs, part.step.text)) ?? [],
  );
  // Among many checks, one other step is not all that they are for, unless they check what it made.
  const last = described ?? (lead && labelWithFile(lead));
  if (isHabit && !goal && lead !== commands[0] && work.length < commands.length / 2)
    return {
      text: `Check a change${last && lead === commands.at(-1) ? `, then ${uncapitalized(last)}` : ""}`,
      from: "habit",
    };
  if (described) return { text: described, from: "agents" };
  if (goal) return { text: goal, from: "goal" };
  const named = [lead, ...work].find((part) => part?.intent.label);
  if (!named && isHabit && lead) return { text: `Run ${lead.step.key}`, from: "name" };
  const said = named || !lead ? undefined : agreedDescription(lead.proofs, lead.step.text, { isLastResort: true });
  if (said && !said.startsWith("Run ")) return { text: said, from: "name" };
  // A minor step's name is no purpose, whatever the occasion.
  return named && { text: named.intent.label, from: named === lead && isHabit ? "habit" : "name" };
}

/** For steps that ran once, of which the history says no more than the tables do. */
export function titleOfSteps(intents: Intent[]): string {
  const labelled = intents.filter(({ label }) => label !== "");
  return leadingGoal(intents) ?? bestBy(labelled, ({ specificity }) => specificity)?.label ?? "Follow the routine";
}
