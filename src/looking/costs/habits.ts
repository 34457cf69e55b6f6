// What the person keeps saying, and the routines that recur, as mining found them.
import { countSessions, unique } from "../../../vault-schema/tally.ts";
import { matchFindings } from "../../curator/matching.ts";
import { readFindings, readPatterns } from "../../drafting/findings.ts";
import { combinePatterns } from "../../mining/combine.ts";
import type { Pattern } from "../../mining/pattern.ts";
import { plainText } from "../../text/series.ts";
import type { Vault } from "../../vault/vault.ts";
import type { Answered } from "./answers.ts";
import type { Costs, Habit } from "./costs.ts";
import { entriesOf } from "./failures.ts";

function wordsOf({ line, instructions, title }: Pattern): string {
  return (line ? [line.words] : (instructions ?? [[title]])).map(plainText).join(" / ");
}

/** Its title alone often says little. */
function routineText({ title, steps }: Pattern): string {
  const usual = steps.filter(({ partial }) => !partial);
  return [title, unique(usual.map(({ name, text }) => name || text)).join(", ")].filter(Boolean).join(": ");
}

/** A note lists only some of its runs, so the figures come from the patterns. What was dismissed is not brought up again. */
export async function readHabits(vault: Vault, answers: Answered[]): Promise<Pick<Costs, "sayings" | "routines">> {
  const patterns = combinePatterns((await readPatterns(vault)).flat());
  const lessons = answers.map(({ lesson }) => lesson);
  const matches = [...matchFindings((await readFindings(vault)).findings, lessons)];
  function habitsAmong(isMeant: (pattern: Pattern) => boolean, textOf: (pattern: Pattern) => string): Habit[] {
    const habits = patterns.filter(isMeant).flatMap((pattern): Habit[] => {
      const { id, origin, projects, sightings } = pattern;
      const lesson = matches.find(([finding]) => finding.id === id)?.[1];
      const answer = answers.find((one) => one.lesson === lesson)?.answer;
      const sessions = countSessions(sightings);
      if (!answer || answer.state === "dismissed" || origin !== "mined" || sessions < 2) return [];
      return [{ text: textOf(pattern), projects, sessions, entries: entriesOf(sightings), answer }];
    });
    return habits.sort((a, b) => b.sessions - a.sessions);
  }
  return {
    sayings: habitsAmong(({ category }) => category === "domain-pattern", wordsOf),
    routines: habitsAmong(({ category, line }) => category === "repeated-workflow" && !line, routineText),
  };
}
