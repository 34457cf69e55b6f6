import type { Lesson } from "../../vault-schema/contents.ts";
import type { Phrase } from "../../vault-schema/markdown.ts";
import { withRole } from "../../vault-schema/passages.ts";
import { ACTING, commandsOf, evidentCommands, instructionsIn, stepsOf } from "../procedure/index.ts";
import { effectsOf, stepOf } from "../steps/index.ts";
import { effectSentences, scriptEffects } from "../text/effects.ts";
import { plainText } from "../text/series.ts";
import { judgedPassages } from "./lines/judged.ts";

/** Unescaped, since a terminal shows it as it is. */
function written(sentence: Phrase[]): string {
  return sentence.map((part) => (typeof part === "string" ? part : `\`${plainText([part])}\``)).join("");
}

/** What following a draft or skill does, in Markdown. A stated Effects section stands only while it is as mined. */
export function describeEffects(lesson: Lesson, isAsMined: boolean): string {
  const stated = withRole(lesson, "effects").map(({ markdown }) => markdown);
  if (isAsMined && stated.length > 0) return stated.join("\n");
  const isImported = lesson.origin === "imported";
  const acting = isImported ? [] : instructionsIn({ passages: judgedPassages(lesson) }, ...ACTING, "script");
  const commands = isImported ? evidentCommands(lesson) : commandsOf(acting);
  // The Script section of a skill only names the file that repeats these steps.
  const steps = acting.filter(({ role }) => role !== "script").flatMap(stepsOf);
  const effects = [
    ...commands.map(effectsOf),
    ...steps.flatMap((step) => (step.kind === "shell" ? [] : stepOf(step).effects())),
    scriptEffects(steps),
  ];
  return (
    effectSentences(effects).map(written).join(" ") ||
    (commands.length > 0 ? "Runs only standard utilities and the project's own scripts." : "Names no command.")
  );
}
