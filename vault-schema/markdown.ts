// Builders for the Markdown that Wellworn generates. Text goes in as nodes, so it can never become markup.
import type { Code, Heading, InlineCode, Link, List, ListItem, Paragraph, PhrasingContent, RootContent } from "mdast";
import { type Options, toMarkdown } from "mdast-util-to-markdown";

export type Phrase = string | PhrasingContent;

const STYLE: Options = {
  bullet: "-",
  resourceLink: true,
  // Plain CommonMark, but strikethrough and tables to GitHub and Obsidian.
  unsafe: [
    { character: "~", after: "[^/]", inConstruct: "phrasing" },
    { character: "|", inConstruct: "phrasing" },
  ],
};

function phrasing(parts: Phrase[]): PhrasingContent[] {
  return parts.map((part) => (typeof part === "string" ? { type: "text", value: part } : part));
}

export function code(value: string): InlineCode {
  return { type: "inlineCode", value };
}

export function link(url: string, label: string): Link {
  return { type: "link", url, children: phrasing([label]) };
}

export function paragraph(...parts: Phrase[]): Paragraph {
  return { type: "paragraph", children: phrasing(parts) };
}

export function heading(depth: Heading["depth"], ...parts: Phrase[]): Heading {
  return { type: "heading", depth, children: phrasing(parts) };
}

export function fence(lang: string, value: string): Code {
  return { type: "code", lang, value };
}

/** Each item is a paragraph, or several blocks. */
export function list(items: (Paragraph | ListItem["children"])[], { ordered = false } = {}): List {
  const children = items.map(
    (item): ListItem => ({ type: "listItem", spread: false, children: Array.isArray(item) ? item : [item] }),
  );
  return { type: "list", ordered, spread: false, children };
}

/** A heading with its blocks, or nothing when there are none. */
export function section(title: string, ...blocks: RootContent[]): RootContent[] {
  const filled = blocks.filter((block) => !("children" in block) || block.children.length > 0);
  return filled.length > 0 ? [heading(2, title), ...filled] : [];
}

export function serialize(blocks: RootContent[]): string {
  return toMarkdown({ type: "root", children: blocks }, STYLE);
}
