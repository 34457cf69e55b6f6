// Secrets that their place marks: under a table's heading, beside a row's, or in the lines below a label.
import { fillsThePlace, isTalk, looksThePart, spanFor } from "./label-values.ts";
import { isVague, type Label } from "./labels.ts";
import type { Span } from "./span.ts";

interface Stretch {
  text: string;
  start: number;
  end: number;
}

/** A cell between bars, tabs, semicolons or commas, or in columns that spaces align. */
const CELLS: [divider: RegExp, cell: RegExp][] = [
  [/[|│]/, /(?<=^|[|│])[^|│]*/g],
  [/\t/, /(?<=^|\t)[^\t]*/g],
  [/;/, /(?<=^|;)(?:"[^"]*"|[^;]*)/g],
  [/,/, /(?<=^|,)(?:"[^"]*"|[^,]*)/g],
  [/\S {2}/, /\S+(?: \S+)*/g],
];
const LONGEST_HEADING = 30;
const MOST_LINES_BELOW = 40;

/** Without the spaces, quotes and emphasis around it. */
function trimmed(text: string, at: number): Stretch {
  const [, opening = "", rest = ""] = /^([\s"'`]*(?:\*\*)?)(.*)$/s.exec(text) ?? [];
  const bare = rest.trimEnd().replace(/(?:["'`,]|\*\*){1,3}$/, "");
  return { text: bare, start: at + opening.length, end: at + opening.length + bare.length };
}

function cellsOf(line: Stretch, cell: RegExp): Stretch[] {
  return [...line.text.matchAll(cell)].map(({ 0: found, index }) => trimmed(found, line.start + index));
}

function linesOf(text: string, at = 0): Stretch[] {
  return [...text.matchAll(/[^\r\n]+/g)].map(({ 0: line, index }) => ({
    text: line,
    start: at + index,
    end: at + index + line.length,
  }));
}

/** The label with which a short cell ends, as in "Admin password" or `DB_PASSWORD`. */
function headingOf(cell: Stretch, labelsByEnd: Map<number, Label>): Label | undefined {
  const heading = cell.text.length <= LONGEST_HEADING ? cell.text.replace(/ ?\(.*\)$|:$/, "") : "";
  const isName = /^[\p{L}\p{M}\d_-]+(?: [\p{L}\p{M}\d_-]+){0,2}$/u.test(heading);
  return isName ? labelsByEnd.get(cell.start + heading.length) : undefined;
}

function secretIn(cell: Stretch | undefined, heading: Stretch, { kind }: Label): Span[] {
  if (!cell) return [];
  const isUnsure = isVague(heading.text) && !/^\d{4,}$/.test(cell.text);
  const isSecret = isUnsure ? looksThePart(kind, cell.text) : fillsThePlace(kind, cell.text);
  return isSecret ? [spanFor(kind, cell.start, cell.end)] : [];
}

export function tableCells(text: string, labels: Label[]): Span[] {
  if (!/[\r\n|\t]/.test(text)) return [];
  const labelsByEnd = new Map(labels.map((label) => [label.end, label]));
  const spans: Span[] = [];
  let table: { cell: RegExp; width: number; columns: [number, Stretch, Label][] } | undefined;
  let next = 0;
  for (const line of linesOf(text)) {
    const row = table ? cellsOf(line, table.cell) : [];
    if (table && row.length === table.width) {
      for (const [index, heading, label] of table.columns) spans.push(...secretIn(row[index], heading, label));
    } else if (!/^[\s|:+=─┼├┤-]*$/.test(line.text)) table = undefined;

    while ((labels[next]?.end ?? Number.POSITIVE_INFINITY) <= line.start) next++;
    if ((labels[next]?.start ?? line.end) >= line.end) continue;
    const cell = CELLS.find(([divider]) => divider.test(line.text))?.[1];
    const cells = cell ? cellsOf(line, cell) : [];
    const columns = cells.flatMap((heading, index): [number, Stretch, Label][] => {
      const label = headingOf(heading, labelsByEnd);
      return label ? [[index, heading, label]] : [];
    });
    if (!cell || columns.length === 0) continue;
    const [column, filled] = [columns[0], cells.filter((one) => one.text !== "")];
    const isAboveRule = /^\s{1,4}[|:+ ]{0,4}--/.test(text.slice(line.end, line.end + 12));
    // `| Password | value |` is a row with its own heading.
    if (column && !isAboveRule && /^\s*[|│]|\S(?:\t| {2})/.test(line.text)) {
      const beside = cells[column[0] + 1];
      const isPair = filled.length === 2 || looksThePart(column[2].kind, beside?.text ?? "");
      if (isPair) spans.push(...secretIn(beside, column[1], column[2]));
    }
    if (!table && !/[(){}=]\s*[,;]?$|[,;]\s*$/.test(line.text) && filled.length > 1)
      table = { cell, width: cells.length, columns };
  }
  return spans;
}

/** The label's line ends with it, with a colon or "is", or with the opening of a YAML block or a list. */
const OPENS_BLOCK =
  /(?:["'*]{0,2}|(?: [^\s:.]{1,30}){0,6}?)( ?[:：=]\*{0,2}(?: ?[|>][+-]?| ?\[)?| is| are|) {0,4}(?=[\r\n])/y;
const ITEM = /^\s*(?:(?:[-*•>]|\d{1,2}[.)]|value:) +)?/;

export function blockBelow(text: string, label: Label): Span[] {
  OPENS_BLOCK.lastIndex = label.end;
  const [opening, sign = ""] = OPENS_BLOCK.exec(text) ?? [];
  if (opening === undefined) return [];
  const from = label.end + opening.length;
  const ownLine = /[^\r\n]*$/.exec(text.slice(Math.max(0, label.start - 80), label.start))?.[0] ?? "";
  const isBlock = /[|>]/.test(sign);
  const isAnnounced =
    !isVague(text.slice(label.start, label.end)) && (sign !== "" || /^[#*\s]*$/.test(ownLine + opening));
  const spans: Span[] = [];
  const below = text.slice(from, from + 4000);
  for (const line of linesOf(below, from).slice(0, MOST_LINES_BELOW)) {
    if (/^\s*(?:```|~~~)\w*$/.test(line.text)) continue;
    const marker = ITEM.exec(line.text)?.[0] ?? "";
    const value = trimmed(line.text.slice(marker.length), line.start + marker.length);
    const words = value.text.split(/[ ,]+/);
    const isInBlock =
      isBlock && line.text.search(/\S/) > ownLine.search(/\S|$/) && !/^<_+>$|^\$|^\{\{/.test(value.text);
    const isFirstPlain = spans.length === 0 && isAnnounced && words.length <= 8 && !words.slice(1).some(isTalk);
    const isPlain = isFirstPlain && !/[:=(](?: |$)|^#/.test(value.text) && fillsThePlace(label.kind, value.text);
    const isOfList =
      isAnnounced &&
      label.kind === "code" &&
      /^(?:[A-Za-z\d]{4,12}(?:[ ,-]+|$))+$/.test(value.text) &&
      /\d/.test(value.text);
    const isBySight = words.every((word) => looksThePart(label.kind, word));
    const isSecretBlock =
      isInBlock && (label.kind !== "key" || !/^key/i.test(ownLine.trim() + text.slice(label.start, label.end)));
    if (!isSecretBlock && !isPlain && !isOfList && !isBySight) break;
    spans.push(spanFor(label.kind, value.start, value.end));
    // A block that is indented by less than its first line has ended.
    if (isInBlock && !text.startsWith(/^\s*/.exec(line.text)?.[0] ?? "", line.end + 1)) break;
  }
  return spans;
}
