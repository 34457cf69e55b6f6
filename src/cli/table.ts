import widthOf from "fast-string-width";
import { sum } from "../../vault-schema/tally.ts";
import { print, restyled, type Span, screenWidth, styled, textOf } from "./terminal.ts";

const GAP = 2;
/** A last column narrower than this goes on a line of its own, under its row. */
const MIN_LAST_WIDTH = 36;

export function wrap(text: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(" ")) {
    const last = lines.at(-1);
    if (last !== undefined && widthOf(last) + widthOf(word) < width) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(word);
  }
  return lines;
}

function cellText(cell: Span | undefined): string {
  return textOf(cell ?? "").replace(/\s+/g, " ");
}

/** A Chinese or Japanese letter takes two columns. */
export function padded(text: string, width: number): string {
  return text + " ".repeat(width - widthOf(text));
}

/** As much of its start as fits. */
export function fitted(text: string, width: number): string {
  const letters = [...text].slice(0, width);
  while (widthOf(letters.join("")) > width) letters.pop();
  return letters.join("");
}

/** Each row as a paragraph: its widest cell, which is its name, then the others by their titles, then the last. */
function stacked(header: string[], rows: Span[][], lead: number, columns: number): Span[][] {
  const last = header.length - 1;
  return rows.flatMap((row) => {
    const facts = header.flatMap((title, column) =>
      column === lead || column === last ? [] : `${title} ${cellText(row[column])}`,
    );
    const below = [facts.join(" · "), cellText(row[last])].filter(Boolean).flatMap((text) => wrap(text, columns - GAP));
    return [[restyled(row[lead], cellText(row[lead]))], ...below.map((line) => [" ".repeat(GAP), line])];
  });
}

export function tableLines(header: string[], rows: Span[][], columns: number): Span[][] {
  const all = [header.map((title) => styled("dim", title)), ...rows];
  const last = header.length - 1;
  const widths = header
    .slice(0, last)
    .map((_, column) => Math.max(...all.map((row) => widthOf(cellText(row[column])))) + GAP);
  const used = sum(widths);
  if (used > columns) return stacked(header, rows, widths.indexOf(Math.max(...widths)), columns);
  const isBelow = columns - used < MIN_LAST_WIDTH;
  const indent = isBelow ? GAP : used;
  return all.flatMap((row, index) => {
    const cells = widths.map((width, column) => restyled(row[column], padded(cellText(row[column]), width)));
    const lines = wrap(cellText(row[last]), columns - indent).map((line) => restyled(row[last], line));
    const first = [...cells, isBelow ? "" : (lines.shift() ?? "")];
    return [first, ...(index > 0 ? lines.map((line) => [" ".repeat(indent), line]) : [])];
  });
}

/** On a terminal the table fits its width. In a pipe each row is one line. */
export function printTable(header: string[], rows: Span[][]): void {
  for (const line of tableLines(header, rows, screenWidth())) print(...line);
}
