import type { RootContent } from "mdast";
import type { EvidenceRun, Finding } from "../../../vault-schema/finding.ts";
import { code, list, paragraph } from "../../../vault-schema/markdown.ts";
import { compareText, countSessions, groupBy } from "../../../vault-schema/tally.ts";
import { isWindowsOnly } from "../../steps/index.ts";
import { codeSeries } from "../../text/series.ts";
import { shorten } from "../../text/wording.ts";
import type { Pattern, Sighting } from "../pattern.ts";
import { bodyOf } from "./body.ts";
import { confidenceOf } from "./confidence.ts";
import { descriptionOf, nameOf } from "./description.ts";
import { programsOf, serversOf } from "./effects.ts";
import { disarm, inertCommand, inertProse } from "./inert.ts";

const MAX_RUNS_LISTED = 20;
const LONGEST_VALUE = 70;
const SUGGEST_SCOPE_AT = 3;

/** One line for each ledger entry, and each session has one before any has a second. */
function runsOf(newestFirst: Sighting[]): EvidenceRun[] {
  const perEntry = [...groupBy(newestFirst, ({ path }) => path).values()].flatMap((same) => same.slice(0, 1));
  const firsts = [...groupBy(perEntry, ({ session }) => session).values()].flatMap((same) => same.slice(0, 1));
  const listed = new Set([...new Set([...firsts, ...perEntry])].slice(0, MAX_RUNS_LISTED));
  return perEntry
    .filter((sighting) => listed.has(sighting))
    .map(({ path, label, steps, places }) => ({ path, label: inertProse(label), steps, places }));
}

function evidenceOf({ values, projects, remarks = [] }: Pattern, account: string, name: string): RootContent[] {
  const seen = Object.entries(values).map(([placeholder, own]) =>
    paragraph(
      code(`<${placeholder}>`),
      " was ",
      ...codeSeries(
        own.map((value) => shorten(value, LONGEST_VALUE)),
        "or",
      ),
    ),
  );
  const widen = paragraph(
    `Seen in ${projects.length} projects. To use it in all of yours: `,
    code(`wellworn scope ${name}`),
  );
  return [
    paragraph(account),
    ...(projects.length >= SUGGEST_SCOPE_AT ? [widen] : []),
    ...remarks.map((remark) => paragraph(...remark)),
    ...(seen.length > 0 ? [list(seen)] : []),
  ];
}

export function findingOf(pattern: Pattern): Finding {
  const { id, signature, origin, category, projects, related, steps } = pattern;
  const sightings = pattern.sightings.toSorted(
    (a, b) => compareText(b.started, a.started) || compareText(a.path, b.path),
  );
  const { value, account } = confidenceOf(pattern);
  const name = nameOf(pattern);
  return {
    id,
    signature: signature.map(inertProse),
    origin,
    name,
    description: descriptionOf(pattern),
    category,
    handbook: pattern.line?.section,
    about: pattern.line?.about,
    confidence: value,
    occurrences: countSessions(sightings),
    projects,
    sourceSession: sightings.at(-1)?.session ?? "",
    requires: [...programsOf(steps), ...serversOf(steps).map((server) => `mcp:${server}`)],
    platforms: steps.some(({ kind, text }) => kind === "shell" && isWindowsOnly(text)) ? ["windows"] : undefined,
    related,
    // The patterns are cached, and must not be changed.
    body: disarm(structuredClone(bodyOf(pattern))),
    evidence: disarm(evidenceOf(pattern, account, name)),
    runs: runsOf(sightings),
    countedSteps: sightings.some((run) => run.steps.length > 0) ? steps.map(({ text }) => inertCommand(text)) : [],
  };
}
