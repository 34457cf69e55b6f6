// A note's Markdown as the few things that a page may show of it. Whatever is not listed here stays text.
import type { Nodes, RootContent } from "mdast";
import { endOf, startOf } from "../../../vault-schema/offsets.ts";

export type Tag = "p" | "em" | "strong" | "del" | "blockquote" | "ul" | "ol" | "li" | "br" | "hr" | `h${3 | 4 | 5 | 6}`;

export type Prose =
  | string
  | { tag: Tag; children: Prose[]; start?: number | undefined }
  | { address: string; children: Prose[] }
  | { url: string; children: Prose[] }
  | { inline: string; risks: string[] }
  | { block: string; lang: string; risks: string[] }
  | { rows: Prose[][][] };

export interface Context {
  source: string;
  /** The address of the page for a relative link or a name, if there is one. */
  resolve: (target: string) => string | undefined;
  /** By command or path. */
  risks: Map<string, string[]>;
  commands: Set<string>;
}

const MAX_DEPTH = 24;
const TAGS: Partial<Record<Nodes["type"], Tag>> = {
  ...{ emphasis: "em", strong: "strong", delete: "del", blockquote: "blockquote" },
  ...{ break: "br", thematicBreak: "hr" },
};

function withWikiLinks(text: string, { resolve }: Context): Prose[] {
  return text.split(/(\[\[[^[\]\n]+\]\])/).map((part, index) => {
    const [target = "", label = target] = part.slice(2, -2).split("|");
    const address = index % 2 === 1 ? resolve(target) : undefined;
    return address ? { address, children: [label] } : part;
  });
}

function risksWithin(code: string, { risks }: Context): string[] {
  return [...new Set([...risks].flatMap(([source, reasons]) => (code.includes(source) ? reasons : [])))];
}

/** A command that ends its paragraph, as in "Push: `git push`" or "Run `make`", gets a box, ready to copy. */
function paragraph(parts: Prose[], context: Context): Prose[] {
  const [before = ":", last] = [parts.at(-2), parts.at(-1)];
  const isCommand = typeof last === "object" && "inline" in last && context.commands.has(last.inline);
  if (!isCommand || typeof before !== "string" || !/(:|^Run)\s*$/.test(before)) return [{ tag: "p", children: parts }];
  const label: Prose[] = parts.length > 1 ? [{ tag: "p", children: parts.slice(0, -1) }] : [];
  return [...label, { block: last.inline, lang: "sh", risks: last.risks }];
}

function convert(node: RootContent, context: Context, depth: number): Prose[] {
  const inside = (parent: Nodes): Prose[] =>
    "children" in parent ? parent.children.flatMap((child) => convert(child, context, depth + 1)) : [];
  const asWritten = context.source.slice(startOf(node), endOf(node));
  if (depth > MAX_DEPTH) return [asWritten];
  switch (node.type) {
    case "text":
      return withWikiLinks(node.value, context);
    case "paragraph":
      return paragraph(inside(node), context);
    case "heading":
      return [{ tag: `h${node.depth < 3 ? 3 : (node.depth as 3 | 4 | 5 | 6)}`, children: inside(node) }];
    case "list":
      return [{ tag: node.ordered ? "ol" : "ul", start: node.start ?? undefined, children: inside(node) }];
    case "listItem":
      return [
        {
          tag: "li",
          children: [...(node.checked === true ? ["☑ "] : node.checked === false ? ["☐ "] : []), ...inside(node)],
        },
      ];
    case "table":
      return [{ rows: node.children.map((row) => row.children.map(inside)) }];
    case "code":
      return [{ block: node.value, lang: node.lang ?? "", risks: risksWithin(node.value, context) }];
    case "inlineCode": {
      const code = { inline: node.value, risks: context.risks.get(node.value) ?? [] };
      const address = context.resolve(node.value);
      return [address ? { address, children: [code] } : code];
    }
    case "link": {
      if (/^(?:https?:\/\/|mailto:)/i.test(node.url)) return [{ url: node.url, children: inside(node) }];
      const address = context.resolve(node.url);
      return [address ? { address, children: inside(node) } : asWritten];
    }
    case "html":
      return depth === 0 ? [{ block: node.value, lang: "html", risks: [] }] : [node.value];
    default: {
      const tag = TAGS[node.type];
      if (tag) return [{ tag, children: inside(node) }];
      return depth === 0 ? [{ tag: "p", children: [asWritten] }] : [asWritten];
    }
  }
}

export function toProse(blocks: RootContent[], context: Context): Prose[] {
  return blocks.flatMap((block) => convert(block, context, 0));
}
