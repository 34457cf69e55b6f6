// Changes single steps of a SKILL.md at their offsets, and leaves every other word as its author wrote it.
import type { Code, InlineCode, Nodes, Paragraph, RootContent } from "mdast";
import { code, paragraph, serialize } from "../../../vault-schema/markdown.ts";
import type { Note } from "../../../vault-schema/note.ts";
import { cut, insertion, type Splice } from "../../../vault-schema/note-edit.ts";
import { endOf, startOf } from "../../../vault-schema/offsets.ts";
import { readPassages, roleOf } from "../../../vault-schema/passages.ts";
import { instructionOf, stepsOf } from "../../procedure/index.ts";

const MARKER = /^(?:\d+[.)]|[-*+]) +/;

function procedureBlocks({ sections }: Note): RootContent[] {
  return sections.flatMap(({ title, blocks }) => (roleOf(title) === "procedure" ? blocks : []));
}

function stepNodes(note: Note): { node: RootContent; keys: string[] }[] {
  const nodes = procedureBlocks(note).flatMap((block): RootContent[] =>
    block.type === "list" ? block.children : [block],
  );
  return nodes.map((node) => {
    const passages = readPassages({ ...note, blocks: [node] });
    const steps = passages.flatMap((passage) => stepsOf(instructionOf({ ...passage, role: "procedure" })));
    return { node, keys: steps.map(({ key }) => key) };
  });
}

function codeIn(node: Nodes): (Code | InlineCode)[] {
  if (node.type === "code" || node.type === "inlineCode") return [node];
  return "children" in node ? node.children.flatMap(codeIn) : [];
}

/** Not inside a longer name: `npm run test` is no part of `npm run test:ci`. */
export function replaceWhole(text: string, old: string, replacement: string): string {
  const literal = old.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return text.replace(new RegExp(`(?<![\\w./-])${literal}(?![\\w/-]|[:.]\\w)`, "g"), () => replacement);
}

/** In every section, since the verification and the pitfalls name steps too. */
export function replaceCommand(note: Note, old: string, replacement: string): Splice[] {
  return note.blocks.flatMap(codeIn).flatMap((node): Splice[] => {
    const [start, end, value] = [startOf(node), endOf(node), replaceWhole(node.value, old, replacement)];
    if (value === node.value) return [];
    if (node.type === "code")
      return [{ start, end, text: replaceWhole(note.source.slice(start, end), old, replacement) }];
    return [{ start, end, text: serialize([paragraph(code(value))]).trimEnd() }];
  });
}

/** In a block of several commands, a step is a line. */
function lineWith({ source }: Note, node: RootContent, command: string): Splice | undefined {
  const at = source.indexOf(command, startOf(node));
  if (at < 0 || at >= endOf(node) || !codeIn(node).some(({ type }) => type === "code")) return undefined;
  const [start, end] = [source.lastIndexOf("\n", at) + 1, source.indexOf("\n", at) + 1];
  return { start, end, text: source.slice(start, end) };
}

interface Anchor {
  key: string;
  text: string;
}

export function removeStep(note: Note, { key, text }: Anchor): Splice[] {
  const found = stepNodes(note).find(({ keys }) => keys.includes(key));
  if (!found) return [];
  const { node, keys } = found;
  if (keys.length === 1) return [cut({ start: startOf(node), end: endOf(node) + 1 })];
  const line = lineWith(note, node, text);
  return line?.text.trim() === text ? [cut(line)] : [];
}

/** `command` is the step as a line of a script. With no anchor it goes first. */
export function insertStep(note: Note, after: Anchor | undefined, item: Paragraph, command?: string): Splice[] {
  const found = stepNodes(note).find(({ keys }) => (after ? keys.includes(after.key) : keys.length > 0));
  if (!found) return [];
  const { node, keys } = found;
  const line = after && command && keys.at(-1) !== after.key ? lineWith(note, node, after.text) : undefined;
  if (line && command && !line.text.endsWith("\\\n")) {
    return [insertion(line.end, `${/^\s*(?:\$ )?/.exec(line.text)?.[0]}${command}\n`)];
  }
  const marker = node.type === "listItem" ? (MARKER.exec(note.source.slice(startOf(node)))?.[0] ?? "") : "";
  const [text, gap] = [marker + serialize([item]).trimEnd(), marker ? "\n" : "\n\n"];
  return [after ? insertion(endOf(node), gap + text) : insertion(startOf(node), text + gap)];
}

/** A list that is all `1.` stays so. */
export function renumber(note: Note): Splice[] {
  return procedureBlocks(note).flatMap((block) => {
    if (block.type !== "list" || !block.ordered) return [];
    const items = block.children.map((item) => ({ start: startOf(item), end: endOf(item) }));
    const numbers = items.map(({ start, end }) => /^\d+/.exec(note.source.slice(start, end))?.[0] ?? "");
    if (numbers.length > 2 && new Set(numbers).size === 1) return [];
    const first = block === procedureBlocks(note).find(({ type }) => type === "list") ? 1 : (block.start ?? 1);
    return items.map(({ start, end }, index) => {
      const [old = "", number] = [numbers[index], String(first + index)];
      const rest = note.source.slice(start + old.length, end);
      // What is nested under an item must stay indented as far as its marker is wide.
      return { start, end, text: number + (number.length > old.length ? rest.replace(/\n(?= )/g, "\n ") : rest) };
    });
  });
}
