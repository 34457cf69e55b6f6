// A misquoted number is usually close to the true one. So a figure with a weak source is weighed against its rivals:
// the session's numbers of about the same size, which may fit its sentence better.
import { sum } from "../../../vault-schema/tally.ts";
import type { Seen } from "../session.ts";
import { finderOf, type Mention } from "./evidence.ts";
import { type Figure, numbersIn } from "./figures.ts";
import { choicesFor, near, stepOf } from "./precision.ts";
import { relevanceOf, SURE } from "./relevance.ts";
import { sourcesIn } from "./sources.ts";

/** How far back rivals are looked for: about a model's context, and less where the text is all numbers. */
const READ = { characters: 500_000, mentions: 20_000 };
/** How much a misquote is suspected. With more, true figures begin to be refused. */
const MISQUOTE_WEIGHT = 2.5;
/** The weight of the chance that the figure is made up, which counts even where it has no rival. */
const INVENTION = 10;
/** A figure such as 500 is mostly a setting or an illustration, whose source has other words around it. */
const ROUND_BONUS = 3;

function stepsFrom(figure: Figure, value: number): number {
  return Math.round((value - figure.value) / stepOf(figure));
}

function* latestNear(figures: Figure[], session: Seen[]): Generator<Mention> {
  const find = finderOf(figures, near);
  let [characters, mentions] = [0, 0];
  for (const source of sourcesIn(session)) {
    for (const mention of find({ ...source, text: source.text.slice(characters - READ.characters) })) {
      if (++mentions > READ.mentions) return;
      yield mention;
    }
    characters += source.text.length;
    if (characters >= READ.characters) return;
  }
}

/** For each figure, the relevance of each other value near it. What its own sentence states is no rival. */
export function rivalsOf(figures: Figure[], session: Seen[]): number[][] {
  if (figures.length === 0) return [];
  const rivals = new Map(figures.map((figure) => [figure, new Map<number, number>()]));
  for (const mention of latestNear(figures, session)) {
    const [scores, steps] = [rivals.get(mention.figure), stepsFrom(mention.figure, mention.value)];
    scores?.set(steps, Math.max(scores.get(steps) ?? -Infinity, relevanceOf(mention)));
  }
  return [...rivals].map(([figure, scores]) => {
    for (const value of [figure.value, ...numbersIn(`${figure.before} ${figure.after}`)])
      scores.delete(stepsFrom(figure, value));
    return [...scores.values()];
  });
}

/** Whether the figure is likelier a misquoted rival, which matches its source by chance, than a true report. */
export function isOutweighed(figure: Figure, relevance: number, rivals: number[]): boolean {
  const misquotes = INVENTION + sum(rivals.map((rival) => Math.exp(Math.min(rival, SURE))));
  const bonus = /^[1-9]0+$/.test(String(figure.value)) && !figure.isAboutTests ? ROUND_BONUS : 0;
  return (MISQUOTE_WEIGHT * misquotes) / choicesFor(figure) > Math.exp(relevance + bonus);
}
