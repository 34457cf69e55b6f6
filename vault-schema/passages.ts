// The body of a draft or skill as plain data: enough to judge it and to compare it with another.
import type { Nodes, RootContent } from "mdast";
import { toString as plainText } from "mdast-util-to-string";
import type { Note } from "./note.ts";
import { endOf, startOf } from "./offsets.ts";

/** The part that a section plays, whatever a person chose to call it. */
export type Role =
  | "effects"
  | "line"
  | "when"
  | "prerequisites"
  | "procedure"
  | "pitfalls"
  | "verification"
  | "questions"
  | "related"
  | "script"
  | "evidence"
  | "other";

const ROLES: [Role, RegExp][] = [
  ["effects", /^effects$/],
  ["line", /^handbook line$/],
  ["when", /^(when to use|triggers?)$/],
  ["prerequisites", /^(prerequisites|requirements)$/],
  ["procedure", /^(procedure|steps|instructions|workflow|fix|how to)$/],
  ["pitfalls", /^(pitfalls|gotchas|troubleshooting)$/],
  ["verification", /^verification$/],
  ["questions", /^open questions$/],
  ["related", /^see also$/],
  ["script", /^script$/],
  ["evidence", /^evidence$/],
];

interface Snippet {
  text: string;
  /** The language of a code block, empty if it names none. Absent for inline code. */
  lang?: string;
}

/** One paragraph, code block or list item. */
export interface Passage {
  role: Role;
  /** Its section's heading, as written. */
  section: string;
  /** As written, without a list item's marker and indent. */
  markdown: string;
  /** Its words outside code. */
  prose: string;
  code: Snippet[];
}

export function roleOf(title: string): Role {
  const name = title.toLowerCase().replace(/:$/, "");
  return ROLES.find(([, pattern]) => pattern.test(name))?.[0] ?? "other";
}

function collect(node: Nodes, into: Pick<Passage, "prose" | "code">): void {
  if (node.type === "inlineCode") into.code.push({ text: node.value });
  else if (node.type === "code") into.code.push({ text: node.value, lang: node.lang ?? "" });
  else if ("value" in node) into.prose += node.value;
  else if ("children" in node) for (const child of node.children) collect(child, into);
  if (node.type === "paragraph" || node.type === "heading") into.prose += "\n";
}

/** A block as it is written, and a list item without its marker and indent. */
export function markdownOf(note: Note, node: RootContent): string {
  if (node.type !== "listItem") return note.source.slice(startOf(node), endOf(node));
  const [first] = node.children;
  if (!first) return "";
  const indent = new RegExp(`\n {0,${(first.position?.start.column ?? 1) - 1}}`, "g");
  return note.source.slice(startOf(first), endOf(node)).replace(indent, "\n");
}

/** Everything but the title and what lies in `skip`. */
export function readPassages(note: Note, skip?: { start: number; end: number }): Passage[] {
  const passages: Passage[] = [];
  let section = "";
  for (const node of note.blocks.flatMap((block): RootContent[] =>
    block.type === "list" ? block.children : [block],
  )) {
    if (node.type === "heading" && node.depth <= 2) {
      section = node.depth === 2 ? plainText(node).trim() : "";
      continue;
    }
    if (skip && startOf(node) >= skip.start && startOf(node) < skip.end) continue;
    const passage: Passage = { role: roleOf(section), section, markdown: markdownOf(note, node), prose: "", code: [] };
    collect(node, passage);
    passages.push(passage);
  }
  return passages;
}

export function withRole({ passages }: { passages: Passage[] }, ...roles: Role[]): Passage[] {
  return passages.filter(({ role }) => roles.includes(role));
}
