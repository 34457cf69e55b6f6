// What keeps a text from going to agents without the person's approval. Promotion, merging and demotion all ask here.
import type { Lesson } from "../../vault-schema/contents.ts";
import { type Passage, withRole } from "../../vault-schema/passages.ts";
import { handsOverWork } from "../steps/hands-over.ts";
import { commandsIn } from "./commands.ts";
import { failingCommands, fixesOf, isMinedPitfall, type StatedFix } from "./known-fixes.ts";
import { type FixGist, isRefused } from "./refused-fixes.ts";
import { describeRisk, risksIn, risksOf } from "./risks.ts";
import { isUnjudgedRule } from "./standing-rules.ts";

const RISKS_CITED = 3;
/** How mining words the trigger of a workflow that follows a change, with no request. */
const HABIT = /^Use after /;

/** A command that hands work over. Repeating one that was being run anyway is no new step. */
function handover(passages: Passage[], running: string[] = []): string | undefined {
  const isRetry = (command: string): boolean =>
    running.some((name) => `${command} `.includes(`${name} `) && handsOverWork(name));
  return passages.flatMap(commandsIn).find((command) => handsOverWork(command) && !isRetry(command));
}

/** An error sets a fix off, and a change sets a habit off, with nobody asking. */
function unaskedHandover(lesson: Lesson): string | undefined {
  if (lesson.origin !== "mined") return undefined;
  const isHabit = withRole(lesson, "when").some(({ markdown }) => HABIT.test(markdown));
  if (isHabit) return handover(withRole(lesson, "procedure"));
  const [fix] = fixesOf(lesson);
  return fix && !fix.pitfall ? handover(fix.remedy, fix.commands) : undefined;
}

/** Whether an agent may be told this fix only once the person has approved it. */
export function needsApproval(fix: StatedFix, lesson: Lesson): boolean {
  const commands = fix.remedy.flatMap(commandsIn);
  const isRisky =
    fix.remedy.some((passage) => risksIn(passage).length > 0) ||
    (lesson.recipeRisks ?? []).some(({ source }) => commands.includes(source));
  const isMined = fix.pitfall ? isMinedPitfall(fix) : lesson.origin === "mined";
  return isRisky || (isMined && handover(fix.remedy, failingCommands(fix, lesson)) !== undefined);
}

/** A mined pitfall does not count: it is dropped from wherever it stands. */
export function statesRefusedFix(lesson: Lesson, refused: FixGist[]): boolean {
  return refused.length > 0 && fixesOf(lesson).some((fix) => !isMinedPitfall(fix) && isRefused(fix, lesson, refused));
}

/** Follows "ready, but". Nothing if the curator may let it out. */
export function objectionTo(lesson: Lesson, refused: FixGist[]): string | undefined {
  const risks = risksOf(lesson);
  if (risks.length > 0) return `risky: ${risks.slice(0, RISKS_CITED).map(describeRisk).join("; ")}`;
  if (isUnjudgedRule(lesson)) return "it quotes a conversation, and only you can make that a standing rule";
  if (statesRefusedFix(lesson, refused)) return "it has a fix that you turned down";
  const unasked = unaskedHandover(lesson);
  return unasked && `risky: ${describeRisk({ source: unasked, reason: "would record or send work unasked" })}`;
}
