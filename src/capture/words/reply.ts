// What is kept of the agent's replies: their `★` blocks, and the closing one in brief. Not yet cut or redacted.
import type { Highlight } from "../../../vault-schema/episode.ts";

const OPENING = /^[`*# ]{0,6}★ ?(Insight|Skill candidate)\b[:`*─━ ]*(.*)$/i;
const RULE = /^`?[─━]{3,}`?$/;
/** Far more than the brief form keeps, even after a long table or listing. */
const MAX_LINES = 80;
const FENCE = /^\s*(?:```|~~~)/;

/** Markdown's emphasis would show as marks in a note that keeps all text literal. */
function plainLine(line: string): string {
  if (!line.startsWith("#") && !line.includes("**")) return line;
  return line.replace(/^#{1,6} +/, "").replace(/\*\*(?=\S)([^*]{1,200})\*\*/g, "$1");
}

/** A block that opens with a rule ends at the next rule. One without ends at a blank line. */
function blockEnd(lines: string[], start: number): number {
  const isRuled = /[─━]{3}/.test(lines[start] ?? "");
  let blankLine: number | undefined;
  for (let index = start + 1; index < lines.length; index++) {
    const line = lines[index]?.trim() ?? "";
    if (RULE.test(line)) return index;
    if (OPENING.test(line)) return blankLine ?? index - 1;
    if (line === "" && (index > start + 1 || OPENING.exec(lines[start] ?? "")?.[2])) blankLine ??= index;
    if (blankLine !== undefined && !isRuled) break;
  }
  return blankLine ?? lines.length;
}

/** Code, tables and `★` blocks are left out of the prose. A block inside a fence or quote is somebody else's. */
export function splitReply(text: string): { prose: string; highlights: Highlight[] } {
  const hasBlocks = text.includes("★");
  const lines = text.split(text.includes("\r") ? /\r?\n/ : "\n", hasBlocks ? undefined : MAX_LINES);
  const prose: string[] = [];
  const highlights: Highlight[] = [];
  let isFenced = false;
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] ?? "";
    const opening = isFenced || !hasBlocks ? null : OPENING.exec(line);
    if (FENCE.test(line)) isFenced = !isFenced;
    else if (opening) {
      const end = blockEnd(lines, index);
      const body = [opening[2] ?? "", ...lines.slice(index + 1, end + 1).filter((kept) => !RULE.test(kept.trim()))];
      const kind = opening[1]?.toLowerCase() === "insight" ? "insight" : "skill-candidate";
      highlights.push({ kind, text: body.map(plainLine).join("\n").trim() });
      index = end;
    } else if (!isFenced && !/^\s*(?:\||[-─━]{3}|$)/.test(line)) prose.push(plainLine(line));
  }
  return { prose: prose.join("\n"), highlights: highlights.filter((highlight) => highlight.text !== "") };
}
