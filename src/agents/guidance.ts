// The parts of a skill that hooks tell an agent unasked, because it would not think of picking the skill.

import type { Lesson, Skill } from "../../vault-schema/contents.ts";
import { isUnjudgedRule, needsApproval } from "../curator/objections.ts";
import { type FixGist, gistOf, isRefused, isSameFix } from "../curator/refused-fixes.ts";
import { risksIn, risksOf } from "../curator/risks.ts";
import type { Handbook, HandbookLine } from "../handbook/read.ts";
import { isMinedPitfall, type KnownFix, procedureOf } from "../procedure/index.ts";
import { agentsView } from "../text/agents-view.ts";
import { withoutAsides } from "../text/asides.ts";
import type { Guidance, ToldFix } from "../vault/live.ts";

const LONGEST_RULE = 400;
const LONGEST_FIX = 1500;

/** What the rest of the vault says about a skill's rule and fixes. */
export interface Backing {
  /** The skill's text as the person last approved it, if they ever did. */
  approved: () => string | undefined;
  refused: FixGist[];
  /** Every recovery in the vault. A pitfall's own names the command that failed. */
  recoveries: Lesson[];
}

/** A correction is a sentence. What needs more room is knowledge, and is read when it is wanted. */
function ruleOf(skill: Skill, { approved }: Backing): string | undefined {
  const { rule, instructions } = procedureOf(skill);
  if (!rule?.isOrder || rule.text.length > LONGEST_RULE) return undefined;
  const isHeld = isUnjudgedRule(skill) || instructions.flatMap(risksIn).length > 0;
  return isHeld && approved() === undefined ? undefined : rule.text;
}

function mayBeTold(fix: KnownFix, skill: Lesson, { approved, refused }: Backing): boolean {
  const isTurnedDown = isRefused(fix, skill, refused);
  if (isTurnedDown && fix.pitfall) return false;
  if (!isTurnedDown && !needsApproval(fix, skill)) return true;
  const oneLine = (text: string): string => text.replace(/\s+/g, " ");
  const seen = oneLine(withoutAsides(approved() ?? ""));
  return (fix.pitfall ? [fix.pitfall] : fix.cure).every(({ markdown }) => seen.includes(oneLine(markdown)));
}

function commandsFor(fix: KnownFix, skill: Lesson, { recoveries }: Backing): string[] {
  const gist = isMinedPitfall(fix) ? gistOf(fix, skill) : undefined;
  const named = recoveries
    .flatMap((recovery) =>
      gist ? procedureOf(recovery).fixes.filter((own) => !own.pitfall && isSameFix(gist, gistOf(own, recovery))) : [],
    )
    .flatMap(({ commands }) => commands);
  return named.length > 0 ? named : fix.commands;
}

function toldFix(fix: KnownFix, skill: Lesson, backing: Backing): ToldFix {
  const steps = fix.cure.map(({ markdown }) => markdown);
  const whole = steps.map((step, index) => (steps.length > 1 ? `${index + 1}. ${step}` : step)).join("\n");
  return {
    error: fix.error,
    commands: commandsFor(fix, skill, backing),
    // Half a command is worse than none.
    fix: whole.length <= LONGEST_FIX ? whole : "Load that skill and follow it.",
  };
}

export function guidanceOf(saved: Skill, backing: Backing): Guidance {
  const skill = agentsView(saved);
  const fixes = procedureOf(skill).fixes.filter((fix) => mayBeTold(fix, skill, backing));
  return { rule: ruleOf(skill, backing), fixes: fixes.map((fix) => toldFix(fix, skill, backing)) };
}

/** A line that another build's curator added, here or on a machine that syncs, is judged by this build's rules. */
function isFitToTell({ note }: HandbookLine): boolean {
  return !note || note.archived?.by === "person" || risksOf(note).length === 0;
}

function trapFixes({ note, text }: HandbookLine, backing: Backing): ToldFix[] {
  if (!note) return [];
  // The person approved the note as a whole, and nothing edits it after that.
  const own = { ...backing, approved: () => (note.archived?.by === "person" ? note.text : undefined) };
  const fixes = procedureOf(agentsView(note)).fixes.filter((fix) => mayBeTold(fix, note, own));
  return fixes.map((fix) => ({ ...toldFix(fix, note, own), line: text }));
}

export function handbookGuidance(handbook: Handbook, backing: Backing): Guidance {
  const lines = handbook.lines.filter(isFitToTell);
  return {
    lines: lines.map(({ section, text }) => ({ section, text })),
    fixes: lines.flatMap((line) => trapFixes(line, backing)),
  };
}
