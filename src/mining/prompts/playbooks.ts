// A request, or a series of them, that the person keeps typing out.
import { addTo, commonest, countSessions, unique } from "../../../vault-schema/tally.ts";
import { isQuotable } from "../../redact/quotable.ts";
import { stemsOf } from "../../text/clearest-wording.ts";
import { cluster } from "../../text/cluster.ts";
import { type CommonWording, commonWording } from "../../text/common-wording.ts";
import { titleFrom } from "../../text/title.ts";
import { capitalize } from "../../text/wording.ts";
import { withCode } from "../draft/inert.ts";
import { type Pattern, sightingOf } from "../pattern.ts";
import { newPattern, type Project, recencyOf } from "../project.ts";
import { isButton, MIN_SESSIONS, quoted, type Typed } from "./typed.ts";

type Wording = CommonWording<Typed>;

const SAME_REQUEST = 0.6;
/** With fewer fixed words, typing it is as quick as calling a skill. With fewer telling ones, any agent would do it so. */
const [MIN_WORDS, MIN_TELLING] = [7, 3];
/** A "yes" or a small correction may come between two requests of a series. */
const MAX_GAP = 3;

export function playbookOf(project: Project, series: Wording[], stems: string[]): Pattern {
  const [first] = series;
  const sightings = (first?.said ?? []).map(({ entry, session }) => sightingOf(entry, session));
  const asked = (first?.text ?? "").replace(/`(<[\w-]+>)`/g, "…").split(/(?<=[.!?])\s|[\n。]/, 1)[0] ?? "";
  const title = titleFrom(asked.replace(/(?: (?:of|for|from|in|on|to|about))? ?#?…/g, ""));
  const saysMore = stemsOf(series.map(({ text }) => text).join(" ")).length >= MIN_WORDS;
  const values = Object.assign({}, ...series.map((wording) => wording.values));
  return newPattern(project, "domain-pattern", stems.map((stem) => `ask ${stem}`).sort(), {
    title,
    trigger: [`when called by name, or when the user says "${titleFrom(asked).replaceAll('"', "'")}"`],
    sign:
      Object.keys(values).length > 0 ? ["Fill each blank from the request, and ask if it does not say."] : undefined,
    instructions: series.map(({ text }) => withCode(capitalize(text))),
    remarks: quoted(first?.said.map(({ text }) => text).reverse() ?? []),
    values,
    sightings,
    doubts: saysMore ? [] : ["it says little more than its name"],
    merits: {
      consistency: saysMore ? 1 : 0.5,
      success: 1,
      recency: recencyOf(project, sightings),
      specificity: saysMore ? 0.9 : 0.5,
    },
  });
}

function recurringRequests(all: Typed[]): Typed[][] {
  const uses = new Map<string, Typed[]>();
  for (const typed of all) for (const { stem, kind } of typed.words) if (kind !== "function") addTo(uses, stem, typed);
  const recurring = new Set([...uses].flatMap(([stem, typed]) => (countSessions(typed) >= MIN_SESSIONS ? stem : [])));
  // What fills a blank seldom recurs, and so does not keep two requests apart.
  const requests = all.flatMap((typed) => {
    const keywords = new Set(typed.words.map(({ stem }) => stem).filter((stem) => recurring.has(stem)));
    return keywords.size > 0 && !typed.text.endsWith("…") ? { typed, keywords } : [];
  });
  const groups = cluster(requests, SAME_REQUEST).map((group) => group.map(({ typed }) => typed));
  return groups.filter((group) => countSessions(group) >= MIN_SESSIONS);
}

/** The playbooks, and the prompts that they account for. */
export function findPlaybooks(project: Project, all: Typed[]): { patterns: Pattern[]; used: Set<Typed> } {
  const requests = recurringRequests(all)
    .flatMap((said) => commonWording(said, isQuotable) ?? [])
    // "Continue" is no step of a series.
    .filter(({ fixed }) => fixed.length > 2 || fixed.some(({ kind }) => kind === "telling"));
  const place = ({ entry, position }: Typed, gap = 0): string => `${entry.session} ${position + gap}`;
  const at = new Map(requests.flatMap((request) => request.said.map((typed) => [place(typed), request] as const)));
  function nextOf(request: Wording): Wording | undefined {
    const followers = request.said.flatMap((typed) => {
      const near = Array.from({ length: MAX_GAP }, (_, gap) => at.get(place(typed, gap + 1)));
      return { session: typed.session, next: near.find((other) => other && other !== request) };
    });
    const usual = commonest(followers, ({ next }) => next);
    const next = usual[0]?.next;
    const either = Math.max(countSessions(request.said), countSessions(next?.said ?? []));
    return countSessions(usual) >= Math.max(MIN_SESSIONS, SAME_REQUEST * either) ? next : undefined;
  }
  const used = new Set<Typed>();
  // Requests are in the order of their first use, so a series is met at its beginning.
  const patterns = requests.flatMap((first) => {
    if (first.said.some((typed) => used.has(typed))) return [];
    const series = [first];
    for (let next = nextOf(first); next && !series.includes(next); next = nextOf(next)) series.push(next);
    const words = series.flatMap(({ fixed }) => fixed).filter(({ kind }) => kind !== "function");
    const stems = unique(words.flatMap(({ stem, kind }) => (kind === "telling" ? stem : [])));
    const isFixed = series.length === 1 && isButton(first.said);
    if (words.length < MIN_WORDS || stems.length < MIN_TELLING) return [];
    for (const typed of series.flatMap(({ said }) => said)) used.add(typed);
    return isFixed ? [] : playbookOf(project, series, stems);
  });
  return { patterns, used };
}
