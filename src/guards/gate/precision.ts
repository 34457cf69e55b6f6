// Which numbers are the same as a figure, and which lie near it.
import type { Figure } from "./figures.ts";

export type Span = [low: number, high: number];

/** How far off a figure in round hundreds may be. */
const ROUNDED_SHARE = 0.02;
const NEAR_FACTOR = 1.5;

/** How far apart the figures are that could be written in this one's place. */
export function stepOf({ value, decimals, isAboutTests }: Figure): number {
  if (isAboutTests || value < 1000 || value % 100 !== 0) return 10 ** -decimals;
  return 2 * Math.min(value * ROUNDED_SHARE, value % 1000 === 0 ? value : 100);
}

export function roundingTo(figure: Figure): Span {
  const slack = 0.501 * stepOf(figure);
  return [figure.value - slack, figure.value + slack];
}

export function near({ value }: Figure): Span {
  return [value / NEAR_FACTOR, value * NEAR_FACTOR];
}

/** How many figures of the same precision lie near this one. A misquote may be any of them. */
export function choicesFor(figure: Figure): number {
  const [low, high] = near(figure);
  return (high - low) / stepOf(figure);
}
