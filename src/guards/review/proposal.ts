// The reviewer's answer as the parts of a draft.

import type { RootContent } from "mdast";
import * as z from "zod";
import { CATEGORIES, type Category, type EvidenceRun } from "../../../vault-schema/finding.ts";
import { heading, list, paragraph, section } from "../../../vault-schema/markdown.ts";
import { slugify } from "../../../vault-schema/names.ts";
import { UserError } from "../../../vault-schema/user-error.ts";
import { parseJson } from "../../agents/runner/run.ts";
import { disarm, inertProse, withCode } from "../../mining/draft/inert.ts";
import { cleaned } from "../../redact/agent-text.ts";
import { capitalize, shorten, squeezed } from "../../text/wording.ts";
import type { Excerpt } from "./digest.ts";

/** A shorter quotation would be found in any session. */
const SHORTEST_QUOTE = 12;
const LONGEST_QUOTE = 200;

const line = z.string().trim().min(1).max(2000).transform(cleaned);
const ANSWER = z.object({
  name: line.transform((name) => slugify(name)).pipe(z.string().min(1)),
  description: line,
  category: z.enum(CATEGORIES).catch("domain-pattern"),
  when: line.optional(),
  steps: z.array(line).min(1).max(30),
  pitfalls: z.array(line).max(30).default([]),
  evidence: z.array(z.string()).max(30),
});

export interface Proposal {
  name: string;
  description: string;
  category: Category;
  body: RootContent[];
  /** Each quotation is the label of its entry's link, and so is forgotten with that entry. */
  runs: EvidenceRun[];
}

function plain(text: string): string {
  return squeezed(text.replace(/[`*]/g, ""));
}

function runsOf(quotes: string[], digest: Excerpt[]): EvidenceRun[] {
  return [...new Set(quotes.map(plain))].flatMap((quote) => {
    const { entry } = digest.find(({ text }) => quote.length >= SHORTEST_QUOTE && plain(text).includes(quote)) ?? {};
    const label = `${entry?.started.slice(0, 10)} "${inertProse(shorten(quote, LONGEST_QUOTE))}"`;
    return entry ? { path: entry.path, label, steps: [] } : [];
  });
}

/** Nothing for "none". Quotations that are not in the digest are dropped, and a proposal needs one that is. */
export function readProposal(answer: string, digest: Excerpt[]): Proposal | undefined {
  if (/^\W*none\b/i.test(answer)) return undefined;
  const { data } = ANSWER.safeParse(parseJson(answer.slice(answer.indexOf("{"), answer.lastIndexOf("}") + 1)));
  if (!data) throw new UserError('the answer is neither "none" nor a proposal; no draft was made');
  const { name, description, category, when, steps, pitfalls, evidence } = data;
  const runs = runsOf(evidence, digest);
  if (runs.length === 0) throw new UserError(`nothing that ${name} quotes is in the session; no draft was made`);
  const items = (texts: string[]): ReturnType<typeof paragraph>[] => texts.map((text) => paragraph(...withCode(text)));
  const body = disarm([
    heading(1, capitalize(name.replaceAll("-", " "))),
    ...section("When to use", ...items(when ? [when] : [])),
    ...section("Procedure", list(items(steps), { ordered: true })),
    ...section("Pitfalls", list(items(pitfalls))),
  ]);
  return { name, description: shorten(inertProse(description), 1000), category, body, runs };
}
