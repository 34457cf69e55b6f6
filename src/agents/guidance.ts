// The parts of a skill that hooks tell an agent unasked, because it would not think of picking the skill.
import type { Lesson, Skill } from "../../vault-schema/contents.ts";
import { failingCommands, fixesOf, isMinedPitfall, procedureOf, type StatedFix } from "../curator/known-fixes.ts";
import { needsApproval } from "../curator/objections.ts";
import { type FixGist, gistOf, isRefused, isSameFix } from "../curator/refused-fixes.ts";
import { risksIn } from "../curator/risks.ts";
import { isUnjudgedRule } from "../curator/standing-rules.ts";
import type { Guidance, KnownFix } from "../vault/live.ts";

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
  const isMinedOtherwise = skill.origin === "mined" && !skill.pattern.some((part) => /^(?:use|not|rule) /.test(part));
  if (skill.category !== "domain-pattern" || isMinedOtherwise) return undefined;
  const procedure = procedureOf(skill);
  const isHeld = isUnjudgedRule(skill) || procedure.flatMap(risksIn).length > 0;
  if (isHeld && approved() === undefined) return undefined;
  const rule = (procedure.map(({ markdown }) => markdown).join(" ") || skill.description).replace(/\s+/g, " ");
  return rule.length <= LONGEST_RULE ? rule : undefined;
}

function mayBeTold(fix: StatedFix, skill: Skill, { approved, refused }: Backing): boolean {
  const isTurnedDown = isRefused(fix, skill, refused);
  if (isTurnedDown && fix.pitfall) return false;
  if (!isTurnedDown && !needsApproval(fix, skill)) return true;
  const oneLine = (text: string): string => text.replace(/\s+/g, " ");
  const seen = oneLine(approved() ?? "");
  return (fix.pitfall ? [fix.pitfall] : fix.remedy).every(({ markdown }) => seen.includes(oneLine(markdown)));
}

function commandsFor(fix: StatedFix, skill: Skill, { recoveries }: Backing): string[] {
  const gist = isMinedPitfall(fix) ? gistOf(fix, skill) : undefined;
  const named = recoveries.flatMap((recovery) =>
    gist ? fixesOf(recovery).flatMap((own) => (isSameFix(gist, gistOf(own, recovery)) ? own.commands : [])) : [],
  );
  return named.length > 0 ? named : failingCommands(fix, skill);
}

function knownFix(fix: StatedFix, skill: Skill, backing: Backing): KnownFix {
  const steps = fix.remedy.map(({ markdown }) => markdown);
  const whole = steps.map((step, index) => (steps.length > 1 ? `${index + 1}. ${step}` : step)).join("\n");
  return {
    error: fix.error,
    commands: commandsFor(fix, skill, backing),
    // Half a command is worse than none.
    fix: whole.length <= LONGEST_FIX ? whole : "Load that skill and follow it.",
  };
}

export function guidanceOf(skill: Skill, backing: Backing): Guidance {
  const fixes = fixesOf(skill).filter((fix) => mayBeTold(fix, skill, backing));
  return { rule: ruleOf(skill, backing), fixes: fixes.map((fix) => knownFix(fix, skill, backing)) };
}
