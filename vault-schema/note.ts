// Reads a note as people save it, keeping the offsets by which it can be edited in place.
import type { RootContent } from "mdast";
import { toString as plainText } from "mdast-util-to-string";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { type FieldSpan, readFields } from "./fields.ts";
import { refuseDeepTree, refuseUnreadable } from "./note-limits.ts";
import { startOf } from "./offsets.ts";
import { NoteError } from "./user-error.ts";

/** A level-two heading with all that stands under it. Offsets are into the note's source. */
export interface Section {
  title: string;
  blocks: RootContent[];
  start: number;
  end: number;
}

export interface Note {
  path: string;
  /** The file's text with plain line ends, beginning at its front matter. */
  source: string;
  /** What the file has before that, and its line end: both are put back when it is edited. */
  lead: string;
  eol: "\n" | "\r\n";
  /** Front matter by lower-case key. Every scalar is a string. */
  data: Record<string, unknown>;
  spans: Map<string, FieldSpan>;
  /** Where the front matter's closing line starts, and where the text after it does. */
  fieldsEnd: number;
  bodyStart: number;
  blocks: RootContent[];
  title: string | undefined;
  sections: Section[];
}

/** A Mac types a non-breaking space if the key for `#` is still held, and the heading would be read as prose. */
const MARKER_NBSP = /^( *(?:#{1,6}|[-*+]|\d+[.)]))\u00a0/gm;

const FRONT_MATTER = /^---[ \t]*\n((?:[^\n]*\n)*?)---[ \t]*(?:\n|$)/;

const parser = unified().use(remarkParse).freeze();

/** The line in the saved file at which an offset of the source lies. */
export function lineAt({ lead, source }: Pick<Note, "lead" | "source">, offset: number): number {
  return (lead + source.slice(0, offset)).split("\n").length;
}

function splitSections(blocks: RootContent[], length: number): Section[] {
  const sections: Section[] = [];
  for (const block of blocks) {
    const open = sections.at(-1);
    if (block.type !== "heading" || block.depth !== 2) {
      open?.blocks.push(block);
      continue;
    }
    if (open) open.end = startOf(block);
    sections.push({
      title: plainText(block).replace(/\s+/g, " ").trim(),
      blocks: [],
      start: startOf(block),
      end: length,
    });
  }
  return sections;
}

/** Fields that were pasted with an indent lose it, so that one can be added or cut at the start of its line. */
function sourceOf(text: string): string {
  const source = text.trimStart().replace(/\r\n?/g, "\n");
  const indent = /^---[ \t]*\n+([ \t]+)[\w"']/.exec(source)?.[1];
  const end = indent ? source.indexOf("\n---") : -1;
  return end < 0 ? source : source.slice(0, end).replaceAll(`\n${indent}`, "\n") + source.slice(end);
}

function lineEndOf(text: string): Note["eol"] {
  return text.includes("\r\n") ? "\r\n" : "\n";
}

/** Where YAML is laid out in another way than a field to a line. An edit by offsets would break it. */
function unusualAt(source: string, yaml: string, spans: Note["spans"]): number | undefined {
  const misplaced = [...spans].find(([name, { start }]) => name === "" || source[start - 1] !== "\n");
  const marker = yaml.search(/^(?:(?:\.\.\.|---|[?:])(?:\s|$)|[{%&!])/m);
  return marker >= 0 ? source.indexOf("\n") + 1 + marker : misplaced?.[1].start;
}

/** A note of which only the front matter is parsed, for a small part of the cost. It has no blocks or sections. */
export function parseFrontMatter(path: string, text: string): Note {
  refuseUnreadable(path, text);
  const lead = text.slice(0, text.length - text.trimStart().length);
  const source = sourceOf(text);
  function fail(offset: number, reason: string): never {
    throw new NoteError(path, lineAt({ lead, source }, offset), reason);
  }
  const [head, lines = ""] = FRONT_MATTER.exec(source) ?? [];
  if (head === undefined) {
    if (source.startsWith("---")) fail(0, "the front matter is never closed; end it with a line of ---");
    fail(0, "there is no front matter; begin the file with the fields between two lines of ---");
  }
  const [yaml, fieldsStart] = [lines.slice(0, -1).replace(MARKER_NBSP, "$1 "), source.indexOf("\n") + 1];
  const { data, spans } = readFields(yaml, fieldsStart, fail);
  const unusual = unusualAt(source, yaml, spans);
  if (unusual !== undefined) fail(unusual, "write each field on a line of its own, as `key: value`");
  return {
    path,
    source,
    lead,
    eol: lineEndOf(text.slice(0, lead.length + head.length)),
    data,
    spans,
    fieldsEnd: fieldsStart + lines.length,
    bodyStart: head.length,
    blocks: [],
    title: undefined,
    sections: [],
  };
}

/** Throws a NoteError that names the line and the cause. What `wanted` cuts off the source's end yields no blocks. */
export function parseNote(path: string, text: string, wanted = (source: string): string => source): Note {
  const note = parseFrontMatter(path, text);
  const { source, bodyStart } = note;
  // Blank lines in place of the front matter keep every offset and line number.
  const blank = source.slice(0, bodyStart).replace(/[^\n]/g, " ");
  const tree = parser.parse(blank + wanted(source).slice(bodyStart).replace(MARKER_NBSP, "$1 "));
  refuseDeepTree(path, tree);
  const blocks = tree.children;
  const title = blocks.find((block) => block.type === "heading" && block.depth === 1);
  return {
    ...note,
    eol: lineEndOf(text),
    blocks,
    title: title && plainText(title),
    sections: splitSections(blocks, source.length),
  };
}

/** Case and a trailing colon do not matter. */
export function findSection(note: Note, title: string): Section | undefined {
  return note.sections.find((section) => section.title.replace(/:$/, "").toLowerCase() === title.toLowerCase());
}
