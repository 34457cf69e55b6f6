// A draft's Evidence section as the parts of its confidence, and a grid of runs against steps.
import type { ListItem } from "mdast";
import { toString as plainText } from "mdast-util-to-string";
import type { EvidenceRun } from "../../../vault-schema/finding.ts";
import { divergenceOf } from "../../curator/divergence.ts";
import type { Evidence } from "../page.ts";
import type { ParsedSection } from "./sections.ts";
import type { Prose } from "./tree.ts";

const SUMS = /^Confidence \d+: ((?:[a-z]+ \d+\/\d+[,.] ?)+)/;

/** A column's heading: the start of the step's command or path, or else of its words. */
function shortLabel(item: ListItem): string {
  const [first] = item.children;
  const code = first?.type === "paragraph" ? first.children.findLast(({ type }) => type === "inlineCode") : undefined;
  const words = plainText(code ?? item).split(/\s+/);
  const named = words.filter((word) => !word.includes("="));
  const end = named.findIndex((word, index) => index > 2 || (index > 0 && !/^\w[\w:-]*$/.test(word)));
  return named
    .slice(0, end < 0 ? undefined : end)
    .join(" ")
    .replace(/^\S*\/(?=[^/\s])/, "")
    .slice(0, 28);
}

function stepsOf(sections: ParsedSection[]): Evidence["steps"] {
  const blocks = sections.flatMap((section) => (section.role === "procedure" ? section.blocks : []));
  const items = blocks.flatMap((block) => (block.type === "list" && block.ordered ? block.children : []));
  return items.map((item) => ({ short: shortLabel(item), full: plainText(item).slice(0, 200) }));
}

/** The sums are drawn as bars, so they are taken out of the text. */
function takeParts(prose: Prose[]): Pick<Evidence, "parts" | "summary"> {
  const [first, ...rest] = prose;
  const [lead, ...more] = typeof first === "object" && "tag" in first ? first.children : [];
  const sums = typeof lead === "string" && SUMS.exec(lead);
  if (!sums) return { parts: [], summary: prose };
  const parts = [...sums[0].matchAll(/([a-z]+) (\d+)\/(\d+)/g)].map(([, name = "", points, of]) => ({
    name,
    points: Number(points),
    of: Number(of),
  }));
  return { parts, summary: [{ tag: "p", children: [lead.slice(sums[0].length), ...more] }, ...rest] };
}

export type LinkedRun = EvidenceRun & { address: string | undefined };

/** `stated` is the Evidence section without its runs. */
export function evidenceOf(
  sections: ParsedSection[],
  stated: Prose[],
  runs: LinkedRun[],
): Omit<Evidence, "mayHaveShifted"> {
  const steps = runs.some((run) => run.steps.length > 0) ? stepsOf(sections) : [];
  const rows = runs.map(({ label, address, steps: taken }) => {
    const [, day = "", text = label] = /^(\d{4}-\d\d-\d\d) (.+)/.exec(label) ?? [];
    return { day, text, address, taken, ...divergenceOf(taken, taken.length > 0 ? steps.length : 0) };
  });
  return { ...takeParts(stated), steps, runs: rows };
}
