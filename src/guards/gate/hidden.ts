// Figures that may come from something that the transcript does not hold: an image, a web search, a fork's parent.
import type { Seen } from "../session.ts";
import { type Figure, numbersIn } from "./figures.ts";
import { rivalsOf } from "./rivals.ts";

/** An image is spoken of for a few turns. */
const TURNS_AFTER_IMAGE = 2;
/** The relevance that is granted to a source that cannot be read. An image's fades as the work goes on. */
const GRANTED = 5;
const FADING = 1.5;
/** What the agent says within this many outputs and prompts of an image is what it read there. */
const READ_OFF_WITHIN = 2;
const CITES_IMAGE = /\b(?:screenshots?|images?|pictures?|photos?|charts?|graphs?|pdf|you saw|shown|showed)\b/i;

function readOffImages(session: Seen[]): Set<number> {
  let steps = Infinity;
  return new Set(
    session.flatMap(({ kind, text, bySubagent }) => {
      if (bySubagent) return [];
      if (kind === "hidden") steps = 0;
      else if (kind === "output" || kind === "prompt") steps++;
      return kind === "reply" && steps <= READ_OFF_WITHIN ? numbersIn(text) : [];
    }),
  );
}

/** The figures that the hidden source may explain: those for which no output since then has a better number. */
export function perhapsHidden(figures: Figure[], session: Seen[]): Figure[] {
  if (!session.some(({ kind }) => kind === "prompt" || kind === "call")) return figures;
  const last = session.findLastIndex(({ kind }) => kind === "hidden" || kind === "elsewhere");
  if (last < 0 || figures.length === 0) return [];
  const since = session.slice(last).filter(({ kind, bySubagent }) => !bySubagent && kind !== "reply");
  const count = (wanted: Seen["kind"]): number => since.filter(({ kind }) => kind === wanted).length;
  const isFork = session.some(({ kind }) => kind === "elsewhere");
  const isFresh = count("prompt") < TURNS_AFTER_IMAGE;
  const granted = GRANTED - (isFork ? 0 : FADING * Math.log(1 + count("output")));
  const candidates = figures.filter(({ isTestResult }) => isFork || (isFresh && !isTestResult));
  const rivals = rivalsOf(candidates, since);
  const unrivalled = candidates.filter(
    ({ before, after }, index) => CITES_IMAGE.test(before + after) || rivals[index]?.every((rival) => rival < granted),
  );
  const readOff = readOffImages(session);
  return [...unrivalled, ...figures.filter(({ value, isTestResult }) => !isTestResult && readOff.has(value))];
}
