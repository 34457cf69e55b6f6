// Work that was done once, as a draft: on request, or because agents keep looking it up.
import { type LedgerEntry, type LedgerStep, ledgerSteps } from "../../../vault-schema/episode.ts";
import { countSessions, groupBy } from "../../../vault-schema/tally.ts";
import { isQuotable } from "../../redact/quotable.ts";
import { shorten } from "../../text/wording.ts";
import { type Pattern, sightingOf } from "../pattern.ts";
import { type Project, readProject } from "../project.ts";
import { findRequests } from "./requests.ts";
import { MIN_SESSIONS } from "./typed.ts";

const LONGEST_QUOTE = 80;

function hasWork(entry: LedgerEntry): boolean {
  return ledgerSteps(entry).some(({ kind }) => kind === "shell" || kind === "mcp");
}

/** `entries` are of one session, oldest first. Nothing if no command in them passed and nothing was answered. */
export function patternOfWork(entries: LedgerEntry[]): Pattern | undefined {
  const used = entries.some(hasWork) ? entries.filter(hasWork) : entries.slice(-1);
  const [first] = used;
  if (!first) return undefined;
  const turns = used.flatMap((entry) => entry.turns).map(({ prompt, steps }) => ({ prompt, steps }));
  const asking = { prompt: "", request: "make this a skill", steps: [] };
  const { subagent: _, ...own } = first;
  const [pattern] = findRequests(readProject([{ ...own, highlights: [], turns: [...turns, asking] }]));
  if (!pattern || (pattern.steps.length === 0 && !first.answer)) return undefined;
  const asked = shorten(isQuotable(first.title) ? first.title : pattern.title, LONGEST_QUOTE).replaceAll('"', "'");
  return {
    ...pattern,
    signature: [`new ${used.map(({ id }) => id).join(" ")}`],
    trigger: [`when asked for work like "${asked}"`],
    sightings: used.map((entry) => sightingOf(entry, entry.session)),
  };
}

/** The id of the entry that a step opened. An entry's path ends in its id. */
function openedBy({ kind, text, args, outcome }: LedgerStep): string | undefined {
  const name = kind === "mcp" ? /wellworn\/read$/.test(text) && args?.name : /\bwellworn\S* show (\S+)/.exec(text)?.[1];
  return name && outcome === "ok" ? /\b[\da-f]{12}(?=(?:\.md)?["']?$)/.exec(name)?.[0] : undefined;
}

export function findLookups(project: Project): Pattern[] {
  const lookups = project.entries.flatMap((entry) =>
    ledgerSteps(entry).flatMap((step) => {
      const id = openedBy(step);
      return id ? { id, session: project.sessionOf(entry) } : [];
    }),
  );
  const byEntry = groupBy(lookups, ({ id }) => id);
  return project.entries.flatMap((entry) => {
    const sessions = countSessions(byEntry.get(entry.id) ?? []);
    const pattern = sessions >= MIN_SESSIONS && patternOfWork([entry]);
    return pattern
      ? { ...pattern, remarks: [[`Agents looked it up in ${sessions} sessions.`]], doubts: ["it was done once"] }
      : [];
  });
}
