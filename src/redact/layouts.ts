// Secrets that their place marks: under a table's heading, beside a row's, or in the lines below a label.

import { fillsThePlace, isTalk, looksThePart, spanFor } from "./label-values.ts";
import type { Label } from "./labels.ts";
import { lineBefore, type Stretch, textBefore } from "./sentences.ts";
import type { Span } from "./span.ts";
import { isLiteral } from "./values.ts";

/** A cell between bars, tabs, semicolons or commas, or in columns that spaces align. */
const CELLS: [divider: RegExp, cell: RegExp][] = [
  [/[|│]/, /(?<=^|[|│])[^|│]*/g],
  [/\t/, /(?<=^|\t)[^\t]*/g],
  [/;/, /(?<=^|;)(?:"[^"]*"|[^;]*)/g],
  [/,/, /(?<=^|,)(?:"[^"]*"|[^,]*)/g],
  [/\S {2}/, /\S+(?: \S+)*/g],
  [/^\w+:\w+$/, /[^:]+/g],
  [/^(?:user|name|login|account|e-?mail)\w* \w+$/i, /\S+/g],
];
const LONGEST_HEADING = 30;
const LONGEST_BLOCK = 4000;

/** Without the spaces, quotes and emphasis around it. */
function trimmed(text: string, at: number): Stretch {
  const [, opening = "", rest = ""] = /^([\s"'`]*(?:\*\*)?)(.*)$/s.exec(text) ?? [];
  const bare = rest.trimEnd().replace(/(?:["'`,]|\*\*){1,3}$/, "");
  return { text: bare, start: at + opening.length, end: at + opening.length + bare.length };
}

function cellsOf(line: Stretch, cell: RegExp): Stretch[] {
  return [...line.text.matchAll(cell)].map(({ 0: found, index }) => trimmed(found, line.start + index));
}

function* linesOf(text: string, at = 0): Generator<Stretch> {
  for (const { 0: line, index } of text.matchAll(/[^\r\n]+/g)) {
    yield { text: line, start: at + index, end: at + index + line.length };
  }
}

/** The label with which a short cell ends, as in "Admin password" or `DB_PASSWORD`. */
function headingOf(cell: Stretch, labelsByEnd: Map<number, Label>): Label | undefined {
  const heading = cell.text.length <= LONGEST_HEADING ? cell.text.replace(/ ?\(.*\)$|:$/, "") : "";
  const isName = /^[\p{L}\p{M}\d_-]+(?: [\p{L}\p{M}\d_-]+){0,2}$/u.test(heading);
  return isName ? labelsByEnd.get(cell.start + heading.length) : undefined;
}

function secretIn(cell: Stretch | undefined, { kind, isSure, name }: Label, hasAccounts: boolean): Span[] {
  if (!cell) return [];
  const isTelling = isSure || hasAccounts || /^(?:token|pin)$/i.test(name);
  const isSecret = isTelling ? fillsThePlace(kind, cell.text) : kind !== "code" && looksThePart(kind, cell.text);
  return isSecret ? [spanFor(kind, cell.start, cell.end)] : [];
}

export function tableCells(text: string, labels: Label[]): Span[] {
  if (!/[\r\n|\t]/.test(text)) return [];
  const labelsByEnd = new Map(labels.map((label) => [label.end, label]));
  const spans: Span[] = [];
  let table: { cell: RegExp; width: number; columns: [number, Label][]; hasAccounts: boolean } | undefined;
  let next = 0;
  for (const line of linesOf(text)) {
    const row = table ? cellsOf(line, table.cell) : [];
    if (table && row.length === table.width) {
      for (const [index, label] of table.columns) spans.push(...secretIn(row[index], label, table.hasAccounts));
    } else if (!/^[\s|:+=─┼├┤-]*$/.test(line.text)) table = undefined;

    while ((labels[next]?.end ?? Number.POSITIVE_INFINITY) <= line.start) next++;
    if ((labels[next]?.start ?? line.end) >= line.end) continue;
    const cell = CELLS.find(([divider]) => divider.test(line.text))?.[1];
    const cells = cell ? cellsOf(line, cell) : [];
    const columns = cells.flatMap((heading, index): [number, Label][] => {
      const label = headingOf(heading, labelsByEnd);
      return label ? [[index, label]] : [];
    });
    if (!cell || columns.length === 0) continue;
    const [column, filled] = [columns[0], cells.filter((one) => one.text !== "")];
    const isAboveRule = /^\s{1,4}[|:+ ]{0,4}--/.test(text.slice(line.end, line.end + 12));
    // `| Password | value |` is a row with its own heading.
    if (column && !isAboveRule && /^\s*[|│]|\S(?:\t| {2})/.test(line.text)) {
      const beside = cells[column[0] + 1];
      const isPair = filled.length === 2 || looksThePart(column[1].kind, beside?.text ?? "");
      if (isPair) spans.push(...secretIn(beside, column[1], false));
    }
    // Below another row between bars, it is no heading.
    const isLaterRow = /[|│]\s{1,4}$/.test(textBefore(text, line.start, 5)) && !isAboveRule;
    if (!table && !isLaterRow && !/[(){}=]\s*[,;]?$|[,;]\s*$/.test(line.text) && filled.length > 1)
      table = { cell, width: cells.length, columns, hasAccounts: /user|login|account|mail/i.test(line.text) };
  }
  return spans;
}

/** The label's line ends with it, with a colon or "below", or with the opening of a YAML block or a list. */
const OPENS_BLOCK =
  /(?:["'*]{0,2}|(?: [^\s:.]{1,30}){0,6}?)( ?[:：=]\*{0,2}(?: ?[|>][+-]?| ?\[)?| is| are| (?:below|next line|follows)\.?|) {0,4}(?=[\r\n])/y;
const ITEM = /^\s*(?:(?:[-*•>]|\d{1,2}[.)]|value:) +)?/;
const FENCE = /^\s*(?:```|~~~)\w*$/;

function indentOf(line: string): number {
  return line.search(/\S|$/);
}

/** A line below a label, without its list marker or, in a map, its key. */
function itemOf(line: Stretch, isInMap: boolean): Stretch {
  const marker = (isInMap && /^\s+[\w.-]+: +/.exec(line.text)?.[0]) || (ITEM.exec(line.text)?.[0] ?? "");
  return trimmed(line.text.slice(marker.length), line.start + marker.length);
}

function fillsTheLine({ kind }: Label, value: string): boolean {
  const words = value.split(/[ ,]+/);
  if (kind === "code")
    return /\d/.test(value) && words.every((word) => /^[A-Za-z\d-]{3,40}$/.test(word) && !isTalk(word));
  return (
    words.length <= 8 && !words.slice(1).some(isTalk) && !/[:=(](?: |$)|^#/.test(value) && fillsThePlace(kind, value)
  );
}

export function blockBelow(text: string, label: Label): Span[] {
  OPENS_BLOCK.lastIndex = label.end;
  const [opening, sign = ""] = OPENS_BLOCK.exec(text) ?? [];
  if (opening === undefined) return [];
  const from = label.end + opening.length;
  const lead = lineBefore(text, label.start, 80);
  const isNamed =
    label.isSure || /^(?:tokens?|secrets|stringdata)$/i.test(label.name) || /(?:api|secret|private)_$/i.test(lead);
  const isAnnounced = isNamed && (sign !== "" || /^[#*\s]*$|name: \w*$/.test(lead + opening));
  const isPlural = /(?:s|data)$/i.test(label.name);
  const spans: Span[] = [];
  for (const line of linesOf(text.slice(from, from + LONGEST_BLOCK), from)) {
    if (FENCE.test(line.text)) continue;
    const isNested = indentOf(line.text) > indentOf(lead);
    const isInBlock = isAnnounced && /[|>]/.test(sign) && isNested;
    const value = isInBlock ? trimmed(line.text, line.start) : itemOf(line, isPlural && isNested);
    const mayFill =
      isAnnounced && (spans.length === 0 || label.kind === "code" || (isPlural && value.start > line.start));
    const isBySight =
      value.text.split(/[ ,]+/).every((word) => looksThePart(label.kind, word)) && (isNamed || label.kind !== "code");
    if (isInBlock ? !isLiteral(value.text) : !isBySight && !(mayFill && fillsTheLine(label, value.text))) break;
    spans.push(spanFor(label.kind, value.start, value.end));
  }
  return spans;
}
