// The best that a session has for each figure.

import type { ToolCall } from "../../hosts/events.ts";
import { classify } from "../../steps/classify.ts";
import { parseShell } from "../../steps/shell/parse.ts";
import { everyCommand } from "../../steps/shell/simple-command.ts";
import { changesCode } from "../edits.ts";
import type { Seen } from "../session.ts";
import { finderOf, type Mention } from "./evidence.ts";
import type { Figure } from "./figures.ts";
import { roundingTo } from "./precision.ts";
import { relevanceOf, SURE } from "./relevance.ts";
import { isHearsay, isTyped, type Source, sourcesIn } from "./sources.ts";
import { passedIn } from "./totals.ts";

export interface Support {
  figure: Figure;
  /** The relevance of its best source, if it has one. */
  strength?: number;
  /** What an agent has said of it since that source. */
  hearsay?: { relevance: number; source: Source };
  isReported?: boolean;
  isStale?: boolean;
}

/** A total of tests may be that of a few neighbouring runs, one for each package. */
const RUNS_ADDED_UP = 3;
/** What hearsay may add to a source's relevance, unless it came straight after it. */
const MAX_HEARSAY = 3;
/** Past this many sources in all, the next one of each figure will do. It bounds the time that a dump of numbers takes. */
const MAX_WEIGHED = 10_000;

function runsTests({ tool }: ToolCall): boolean {
  if (tool.kind !== "shell") return false;
  return everyCommand(parseShell(tool.command, tool.shell).commands).some(
    (command) => classify(command).check === "test",
  );
}

/** A later reply or report tells what a bare number was about, and so speaks for a source. It never replaces one. */
function strengthOf(mention: Mention, { hearsay }: Support): number {
  if (isTyped(mention.source)) return Infinity;
  const relevance = relevanceOf(mention);
  if (!hearsay) return relevance;
  const isReadOff = hearsay.source.seen.kind === "reply" && mention.source.age - hearsay.source.age <= 1;
  return Math.max(relevance, Math.min(hearsay.relevance, isReadOff ? Infinity : relevance + MAX_HEARSAY));
}

/** Leaves out the figures whose source is beyond doubt. The search ends when all have one. */
export function weakSupportFor(figures: Figure[], session: Seen[], trustsSubagents: boolean): Support[] {
  const open = new Map<Figure, Support>(figures.map((figure) => [figure, { figure }]));
  const find = finderOf(figures, roundingTo);
  const lastEdit = figures.some(({ isTestResult }) => isTestResult)
    ? session.findLastIndex(({ kind, call }) => kind === "call" && call && changesCode(call.tool))
    : -1;
  const ofTests = figures.filter(({ isAboutTests }) => isAboutTests);
  for (const source of sourcesIn(session.filter(({ kind }) => kind === "report"))) {
    for (const { figure } of find(source)) (open.get(figure) as Support).isReported = true;
  }
  let totals: number[] = [];
  let weighed = 0;
  for (const source of sourcesIn(session)) {
    const { kind, call, bySubagent } = source.seen;
    const passed = ofTests.length > 0 && call?.tool.kind === "shell" ? passedIn(source.text) : 0;
    if (passed > 0) totals = [0, ...totals.slice(0, RUNS_ADDED_UP - 1)].map((later) => later + passed);
    const added = ofTests
      .filter(({ value }) => passed > 0 && totals.includes(value))
      .map((figure) => ({ figure, source, value: figure.value, before: "", after: " tests passed" }));
    for (const mention of [...find(source), ...added]) {
      const { figure } = mention;
      const support = open.get(figure);
      if (!support || (figure.isTestResult && kind === "call")) continue;
      // The agent knows of its subagent's output only through the report.
      if (bySubagent && !trustsSubagents && !support.isReported) continue;
      if (isHearsay(source)) {
        support.hearsay = {
          relevance: Math.max(support.hearsay?.relevance ?? -Infinity, relevanceOf(mention)),
          source,
        };
      } else if (figure.isTestResult && source.index < lastEdit && call && runsTests(call)) support.isStale = true;
      else {
        support.strength = Math.max(support.strength ?? -Infinity, strengthOf(mention, support));
        if (support.strength >= SURE || ++weighed > MAX_WEIGHED) open.delete(figure);
      }
    }
    if (open.size === 0) break;
  }
  return [...open.values()];
}
