// Work that was done once, rendered as mining renders what a person asked to have remembered.
import type { LedgerEntry } from "../../vault-schema/episode.ts";
import type { Finding } from "../../vault-schema/finding.ts";
import { findingOf } from "../mining/draft/finding.ts";
import { sightingOf } from "../mining/pattern.ts";
import { readProject } from "../mining/project.ts";
import { findRequests } from "../mining/prompts/requests.ts";
import { shorten } from "../text/wording.ts";

const LONGEST_QUOTE = 80;

function hasWork({ turns }: LedgerEntry): boolean {
  return turns.some(({ steps }) => steps.some(({ kind }) => kind === "shell" || kind === "mcp"));
}

/** `entries` are of one session, oldest first. Nothing if no command in them passed and nothing was answered. */
export function findingFrom(entries: LedgerEntry[]): Finding | undefined {
  const used = entries.some(hasWork) ? entries.filter(hasWork) : entries.slice(-1);
  const [first] = used;
  if (!first) return undefined;
  const turns = used.flatMap((entry) => entry.turns).map(({ prompt, steps }) => ({ prompt, steps }));
  const asking = { prompt: "", request: "make this a skill", steps: [] };
  const { subagent: _, ...own } = first;
  const [pattern] = findRequests(readProject([{ ...own, highlights: [], turns: [...turns, asking] }]));
  if (!pattern || (pattern.steps.length === 0 && !first.answer)) return undefined;

  const asked = shorten(first.title.replaceAll('"', "'"), LONGEST_QUOTE);
  const signature = [`new ${used.map(({ id }) => id).join(" ")}`];
  return findingOf({
    ...pattern,
    signature,
    trigger: [`when asked for work like "${asked}"`],
    sightings: used.map((entry) => sightingOf(entry, entry.session)),
  });
}
