// Reads a note as people save it, keeping the offsets by which it can be edited in place.
import type { RootContent } from "mdast";
import { toString as plainText } from "mdast-util-to-string";
import remarkFrontmatter from "remark-frontmatter";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { type FieldSpan, readFields } from "./fields.ts";
import { refuseDeepTree, refuseUnreadable } from "./note-limits.ts";
import { endOf, startOf } from "./offsets.ts";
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

const parser = unified().use(remarkParse).use(remarkFrontmatter).freeze();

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

/** Where YAML is laid out in another way than a field to a line. An edit by offsets would break it. */
function unusualAt(source: string, yaml: string, spans: Note["spans"]): number | undefined {
  const misplaced = [...spans].find(([name, { start }]) => name === "" || source[start - 1] !== "\n");
  const marker = yaml.search(/^(?:(?:\.\.\.|---|[?:])(?:\s|$)|[{%&!])/m);
  return marker >= 0 ? source.indexOf("\n") + 1 + marker : misplaced?.[1].start;
}

/** Throws a NoteError that names the line and the cause. What `wanted` cuts off the source's end yields no blocks. */
export function parseNote(path: string, text: string, wanted = (source: string): string => source): Note {
  refuseUnreadable(path, text);
  const lead = text.slice(0, text.length - text.trimStart().length);
  const source = sourceOf(text);
  const tree = parser.parse(wanted(source).replace(MARKER_NBSP, "$1 "));
  refuseDeepTree(path, tree);
  const [first, ...blocks] = tree.children;
  if (first?.type !== "yaml") {
    const reason = source.startsWith("---")
      ? "the front matter is never closed; end it with a line of ---"
      : "there is no front matter; begin the file with the fields between two lines of ---";
    throw new NoteError(path, lineAt({ lead, source }, 0), reason);
  }
  const fieldsStart = source.indexOf("\n") + 1;
  const { data, spans } = readFields(first.value, fieldsStart, (offset, reason) => {
    throw new NoteError(path, lineAt({ lead, source }, offset), reason);
  });
  const unusual = unusualAt(source, first.value, spans);
  if (unusual !== undefined) {
    throw new NoteError(
      path,
      lineAt({ lead, source }, unusual),
      "write each field on a line of its own, as `key: value`",
    );
  }
  const title = blocks.find((block) => block.type === "heading" && block.depth === 1);
  return {
    path,
    source,
    lead,
    eol: text.includes("\r\n") ? "\r\n" : "\n",
    data,
    spans,
    fieldsEnd: source.lastIndexOf("\n", endOf(first) - 1) + 1,
    bodyStart: Math.min(endOf(first) + 1, source.length),
    blocks,
    title: title && plainText(title),
    sections: splitSections(blocks, source.length),
  };
}

/** A note of which only the front matter is parsed, for a small part of the cost. It has no blocks or sections. */
export function parseFrontMatter(path: string, text: string): Note {
  refuseUnreadable(path, text);
  const [head = text] = /^\s*---[\s\S]*?[\r\n]---[ \t]*(?:\r\n?|\n|$)/.exec(text) ?? [];
  const note = parseNote(path, head);
  return { ...note, source: sourceOf(text) };
}

/** Case and a trailing colon do not matter. */
export function findSection(note: Note, title: string): Section | undefined {
  return note.sections.find((section) => section.title.replace(/:$/, "").toLowerCase() === title.toLowerCase());
}
