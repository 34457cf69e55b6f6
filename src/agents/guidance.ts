// The parts of a skill that hooks tell an agent unasked, because it would not think of picking the skill.

import type { Skill } from "../../vault-schema/contents.ts";
import type { Passage } from "../../vault-schema/passages.ts";
import { withRole } from "../../vault-schema/passages.ts";
import { looksLikeCommand } from "../shell/looks-like-command.ts";
import { agentsView } from "../text/agents-view.ts";
import type { Guidance, KnownFix } from "../vault/live.ts";

const LONGEST_RULE = 400;
const LONGEST_FIX = 1500;
/** Anything shorter would be found in the output of unrelated failures. */
const SHORTEST_ERROR = 8;

/** A skill typed by hand may have no headings. */
function procedureOf(skill: Skill): string[] {
  const procedure = withRole(skill, "procedure");
  return (procedure.length > 0 ? procedure : withRole(skill, "other")).map(({ markdown }) => markdown);
}

/** A correction is a sentence. What needs more room is knowledge, and is read when it is wanted. */
function ruleOf(skill: Skill): string | undefined {
  const isMinedOtherwise = skill.origin === "mined" && !skill.pattern.some((part) => /^(?:use|not|rule) /.test(part));
  if (skill.category !== "domain-pattern" || isMinedOtherwise) return undefined;
  const rule = (procedureOf(skill).join(" ") || skill.description).replace(/\s+/g, " ");
  return rule.length <= LONGEST_RULE ? rule : undefined;
}

function quotedErrors({ markdown, code }: Pick<Passage, "markdown" | "code">): string[] {
  const inQuotes = [...markdown.replace(/`[^`]*`/g, "").matchAll(/["“]([^"”\n]+)["”]/g)].map(([, text = ""]) => text);
  const quoted = [...code.flatMap(({ text }) => text.split("\n")), ...inQuotes];
  // What follows "fails with" is an error however it reads. What precedes "fails" is the command.
  const follows = (text: string): boolean => markdown.split(text, 1)[0]?.match(/fails? with:? ?[`"“ ]+$/) != null;
  return quoted.filter((text) => follows(text) || !(markdown.includes(`${text}\` fail`) || looksLikeCommand(text)));
}

function recoveryFixes(skill: Skill): KnownFix[] {
  const steps = procedureOf(skill);
  if (skill.category !== "error-recovery" || steps.length === 0) return [];
  const whole = steps.map((step, index) => (steps.length > 1 ? `${index + 1}. ${step}` : step)).join("\n");
  // Half a command is worse than none.
  const fix = whole.length <= LONGEST_FIX ? whole : "Load that skill and follow it.";
  const when = withRole(skill, "when").flatMap(quotedErrors);
  const code = [...skill.description.matchAll(/`([^`]+)`/g)].map(([, text = ""]) => ({ text }));
  const errors = when.length > 0 ? when : quotedErrors({ markdown: skill.description, code });
  return errors.map((error) => ({ error, fix }));
}

/** A recovery that was merged into a workflow lives on as "`error`: fix". */
function pitfallFixes(skill: Skill): KnownFix[] {
  return withRole(skill, "pitfalls").flatMap(({ markdown, code: [error] }) => {
    const [, , fix] = /^(`+).+?\1: (.+)$/s.exec(markdown) ?? [];
    const isKnown = error && fix && fix.length <= LONGEST_FIX && !looksLikeCommand(error.text);
    return isKnown ? [{ error: error.text, fix }] : [];
  });
}

export function guidanceOf(saved: Skill): Guidance {
  const skill = agentsView(saved);
  const fixes = [...recoveryFixes(skill), ...pitfallFixes(skill)];
  return {
    rule: ruleOf(skill),
    fixes: fixes.filter(({ error }) => error.replace(/[\s…]/g, "").length >= SHORTEST_ERROR),
  };
}
