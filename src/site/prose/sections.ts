import type { RootContent } from "mdast";
import { toString as plainText } from "mdast-util-to-string";
import remarkFrontmatter from "remark-frontmatter";
import remarkGfm from "remark-gfm";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { freeName, slugify } from "../../../vault-schema/names.ts";
import { roleOf } from "../../../vault-schema/passages.ts";
import { stripControl } from "../../redact/control.ts";
import type { Section } from "../page.ts";
import { type Context, toProse } from "./tree.ts";

// A single tilde is far more often a home folder than a strikethrough.
const parser = unified().use(remarkParse).use(remarkFrontmatter).use(remarkGfm, { singleTilde: false }).freeze();

/** A note's text by its level-two headings, without its front matter and title. */
export function readSections(text: string, around: Omit<Context, "source">): Section[] {
  const source = stripControl(text).trimStart();
  const all = parser.parse(source).children;
  const title = all.find((block) => block.type === "heading" && block.depth === 1);
  const groups: { title: string; blocks: RootContent[] }[] = [{ title: "", blocks: [] }];
  for (const block of all) {
    if (block.type === "heading" && block.depth === 2) groups.push({ title: plainText(block).trim(), blocks: [] });
    else if (block !== title && block.type !== "yaml") groups.at(-1)?.blocks.push(block);
  }
  const ids = new Set<string>();
  return groups
    .filter(({ blocks }) => blocks.length > 0)
    .map(({ title, blocks }) => {
      // The prefix keeps a heading from taking the id of something on the page.
      const id = freeName(`note-${slugify(title)}`, (name) => ids.has(name));
      ids.add(id);
      return { id, title, role: roleOf(title), prose: toProse(blocks, { ...around, source }) };
    });
}
