// What keeps a text from going to agents without the person's approval. Promotion, merging and demotion all ask here.
import { uniqBy } from "es-toolkit/array";
import type { Lesson, LessonRisk } from "../../vault-schema/contents.ts";
import { commandsOf, type Instruction, isMinedPitfall, type KnownFix, procedureOf } from "../procedure/index.ts";
import { handsOverWork } from "../steps/hands-over.ts";
import { stepOf } from "../steps/index.ts";
import { analysed } from "./analysis.ts";
import { type FixGist, gistOf, isSameFix } from "./refused-fixes.ts";
import { describeRisk, risksIn, risksOf } from "./risks.ts";

const RISKS_CITED = 3;

/** A command that hands work over. Repeating one that was being run anyway is no new step. */
function handover(instructions: Instruction[], running: string[] = []): string | undefined {
  const isRetry = (command: string): boolean =>
    running.some((name) => `${command} `.includes(`${name} `) && handsOverWork(name));
  return commandsOf(instructions).find((command) => handsOverWork(command) && !isRetry(command));
}

/** Nobody asks for a fix, a habit or a command of the handbook: they follow an error, a change and a start. */
function unaskedHandover(lesson: Lesson): string | undefined {
  const { trigger, instructions, fixes } = procedureOf(lesson);
  const isCommand = "handbook" in lesson && lesson.handbook === "commands";
  if (trigger.isHabit || (isCommand && !trigger.isOnRequest)) return handover(instructions);
  const [fix] = fixes;
  return fix && !fix.pitfall ? handover(fix.cure, fix.commands) : undefined;
}

function isHarmless(command: string): boolean {
  // A program is judged by what it does to something: `rm` alone deletes nothing.
  const step = stepOf({ kind: "shell", text: command.includes(" ") ? command : `${command} something` });
  const { writes, destroys } = step.effects();
  return step.risks().length + writes.length + destroys.length === 0 && !step.handsOverWork();
}

/**
 * No table can judge a sentence, so a mined rule waits for the person unless it is a choice between two harmless
 * commands. A rule typed into the vault is the person's own.
 */
export function isUnjudgedRule(lesson: Lesson): boolean {
  if (lesson.origin !== "mined") return false;
  return analysed(lesson, "unjudged rule", () => {
    const { rule } = procedureOf(lesson);
    return rule !== undefined && !rule.choice?.every(isHarmless);
  });
}

/** Whether an agent may be told this fix only once the person has approved it. */
export function needsApproval(fix: KnownFix, lesson: Lesson): boolean {
  const commands = commandsOf(fix.cure);
  const isRisky =
    fix.cure.some((passage) => risksIn(passage).length > 0) ||
    (lesson.recipeRisks ?? []).some(({ source }) => commands.includes(source));
  return isRisky || (fix.isMined && handover(fix.cure, fix.commands) !== undefined);
}

/** Among all its fixes, or `only` these. A mined pitfall does not count: it is dropped from wherever it stands. */
export function hasRefusedFix(lesson: Lesson, refused: FixGist[], only?: KnownFix[]): boolean {
  if (refused.length === 0) return false;
  const gistsOf = (fixes: KnownFix[]): FixGist[] =>
    fixes.flatMap((fix) => (isMinedPitfall(fix) ? [] : gistOf(fix, lesson)));
  const gists = only ? gistsOf(only) : analysed(lesson, "stated fixes", () => gistsOf(procedureOf(lesson).fixes));
  return gists.some((gist) => refused.some((other) => isSameFix({ ...gist, projects: lesson.projects }, other)));
}

export interface Objection {
  /** Completes the reason "ready, but …". */
  text: string;
  isRisk?: true;
}

function risky(risks: LessonRisk[]): Objection {
  const cited = uniqBy(risks, ({ reason }) => reason).slice(0, RISKS_CITED);
  return { text: `risky: ${cited.map(describeRisk).join("; ")}`, isRisk: true };
}

/** Nothing if the curator may let it out. */
export function objectionTo(lesson: Lesson, refused: FixGist[]): Objection | undefined {
  const risks = risksOf(lesson);
  if (risks.length > 0) return risky(risks);
  if (isUnjudgedRule(lesson)) return { text: "it quotes a conversation, and only you can make that a standing rule" };
  if (hasRefusedFix(lesson, refused)) return { text: "it has a fix that you dismissed" };
  const source = lesson.origin === "mined" && analysed(lesson, "handover", () => unaskedHandover(lesson) ?? "");
  return source ? risky([{ source, reason: "would record or send work unasked" }]) : undefined;
}
