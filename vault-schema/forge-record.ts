// The record of one forge, or of routing probes run alone. It is all that a forge needs to be resumed.
import type { Blockquote, Nodes, RootContent } from "mdast";
import { toString as plainText } from "mdast-util-to-string";
import * as z from "zod";
import { count, instant, oneOf, strings, text } from "./field-types.ts";
import { writeFrontMatter } from "./front-matter.ts";
import { fence, heading, list, paragraph, section, serialize } from "./markdown.ts";
import { projectField } from "./mined-draft.ts";
import { findSection, parseNote } from "./note.ts";
import { validate } from "./validate.ts";

export const TRIGGER_KINDS = ["person", "checkpoint", "review", "agent"] as const;
const STATUSES = ["open", "passed", "unproven", "missed", "quarantined", "failed", "closed"] as const;

export const forgeFields = z.object({
  name: text().describe("The draft or skill."),
  id: text().describe("That draft's or skill's id."),
  project: strings().default([]).describe("Its projects, and the one in which it was tried."),
  scope: oneOf(["forge", "probes"]).describe("A whole forge, or the routing probes alone."),
  status: oneOf(STATUSES).describe("How it ended."),
  reason: text().default("").describe("Why it ended so."),
  started_at: instant().describe("When it began."),
  ended_at: instant().optional().describe("When it ended."),
  host: text().optional().describe("The agent that was run."),
  model: text().optional().describe("Its model, unless that was the agent's own default."),
  rounds: count().optional().describe("The most rounds that it may take."),
  calls: count().default(0).describe("The calls of the agent so far."),
  cost_usd: z.coerce.number().min(0).optional().describe("What they cost, where the agent tells."),
  trigger_kind: oneOf(TRIGGER_KINDS).optional().describe("Who or what asked for the skill."),
  trigger_from: text().optional().describe("The ledger entry that the trigger is quoted from."),
  base: text().optional().describe("Tells whether the text is still the one that it began with."),
});

/** One thing that was tested, or could not be. */
export interface Check {
  outcome: "passed" | "failed" | "unmeasured";
  text: string;
}

export interface ForgeStep {
  title: string;
  /** The role's own words. */
  report: string;
  /** What the host reported of the role's work. */
  observed?: string | undefined;
}

type ForgeFields = z.output<typeof forgeFields>;

export interface ForgeRecord extends ForgeFields {
  path: string;
  trigger: string;
  criteria: string[];
  checks: Check[];
  steps: ForgeStep[];
}

export function checkLine({ outcome, text }: Check): string {
  return `${outcome}: ${text}`;
}

export function checksIn(lines: string[]): Check[] {
  return lines.flatMap((line) => {
    const [, outcome, text = ""] = /^(passed|failed|unmeasured): (.*)/s.exec(line) ?? [];
    return outcome ? { outcome: outcome as Check["outcome"], text } : [];
  });
}

/** The quote keeps a line of the text, such as a conflict marker, from standing at the start of one in the file. */
export function verbatim(value: string): Blockquote {
  return { type: "blockquote", children: [fence("text", value)] };
}

function stepSection({ title, report, observed }: ForgeStep): RootContent[] {
  return section(title, verbatim(report), ...(observed ? [paragraph("The host recorded:"), verbatim(observed)] : []));
}

export function writeForgeRecord({ path: _, trigger, criteria, checks, steps, ...fields }: ForgeRecord): string {
  const body = serialize([
    heading(1, `${fields.scope === "forge" ? "Forge" : "Routing probes"} of ${fields.name}`),
    ...(trigger ? section("Trigger", verbatim(trigger)) : []),
    ...section(
      "Criteria",
      list(
        criteria.map((criterion) => paragraph(criterion)),
        { ordered: true },
      ),
    ),
    ...section("Checks", list(checks.map((check) => paragraph(checkLine(check))))),
    ...steps.flatMap(stepSection),
  ]);
  const stated = { ...fields, project: projectField(fields.project), reason: fields.reason || undefined };
  const ordered = Object.keys(forgeFields.shape).map((key) => [key, stated[key as keyof ForgeFields]]);
  return `${writeFrontMatter(Object.fromEntries(ordered))}\n${body}`;
}

function childrenOf(blocks: RootContent[], type: "list" | "blockquote"): string[] {
  return blocks.flatMap((block): Nodes[] => (block.type === type ? block.children : [])).map((node) => plainText(node));
}

export function parseForgeRecord(path: string, source: string): ForgeRecord {
  const note = parseNote(path, source);
  const under = (title: string): RootContent[] => findSection(note, title)?.blocks ?? [];
  return {
    ...validate(note, forgeFields),
    path,
    trigger: childrenOf(under("Trigger"), "blockquote")[0] ?? "",
    criteria: childrenOf(under("Criteria"), "list"),
    checks: checksIn(childrenOf(under("Checks"), "list")),
    steps: note.sections.flatMap(({ title, blocks }) => {
      const [report, observed] = childrenOf(blocks, "blockquote");
      return report === undefined || title === "Trigger" ? [] : { title, report, observed };
    }),
  };
}
