import { print, type Span, styled, textOf } from "./terminal.ts";

const GAP = 2;
/** A last column narrower than this goes on a line of its own, under its row. */
const MIN_LAST_WIDTH = 36;

function wrap(text: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(" ")) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + word.length < width) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(word);
  }
  return lines;
}

function cellText(cell: Span | undefined): string {
  return textOf(cell ?? "").replace(/\s+/g, " ");
}

/** On a terminal the last column wraps. In a pipe each row is one line. */
export function printTable(header: string[], rows: Span[][]): void {
  const all = [header.map((title) => styled("dim", title)), ...rows];
  const widths = header
    .slice(0, -1)
    .map((_, column) => Math.max(...all.map((row) => cellText(row[column]).length)) + GAP);
  const used = widths.reduce((sum, width) => sum + width, 0);
  const columns = (process.stdout.isTTY && process.stdout.columns) || Number.POSITIVE_INFINITY;
  const isBelow = columns - used < MIN_LAST_WIDTH;
  const indent = isBelow ? GAP : used;
  for (const [index, row] of all.entries()) {
    const restyle = (column: number, text: string): Span => {
      const cell = row[column];
      return typeof cell === "object" ? styled(cell.style, text) : text;
    };
    const cells = widths.map((width, column) => restyle(column, cellText(row[column]).padEnd(width)));
    const lines = wrap(cellText(row[widths.length]), columns - indent).map((line) => restyle(widths.length, line));
    print(...cells, isBelow ? "" : (lines.shift() ?? ""));
    if (index > 0) for (const line of lines) print(" ".repeat(indent), line);
  }
}
