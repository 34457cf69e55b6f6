import { byConfidence, type Contents, type Draft } from "../../vault-schema/contents.ts";
import { stem } from "../../vault-schema/layout.ts";
import { faultText } from "../../vault-schema/user-error.ts";
import { lineOf } from "../handbook/read.ts";
import { duplicateReason, mergeObstacle } from "./duplicates.ts";
import { displacedReason } from "./lines/room.ts";
import { plannedLines } from "./lines/rules.ts";
import { waitingReason } from "./readiness.ts";
import { approval, ruleOn } from "./rules.ts";
import type { PlanItem, Ruling, RunState, Situation, Verdict } from "./verdict.ts";

/** Folds each near-duplicate into the stronger draft. Those that a person has a say in stay apart. */
function mergeTwins(drafts: Draft[], situation: Situation): Verdict[] {
  const open = drafts.filter(
    (draft) => draft.status === "draft" && !draft.handbook && !waitingReason(draft, situation),
  );
  const [kept, verdicts]: [Draft[], Verdict[]] = [[], []];
  for (const draft of open) {
    const [verdict] = kept.flatMap((into): Verdict[] => {
      const why = duplicateReason(draft, into, situation.settings.curator.duplicate_keywords);
      if (!why || mergeObstacle(draft, into, situation.refused)) return [];
      return [{ draft, action: "merge", into, reason: `duplicates the draft ${into.name} (${why})` }];
    });
    if (verdict) verdicts.push(verdict);
    else kept.push(draft);
  }
  return verdicts;
}

function decideEach(
  drafts: Draft[],
  situation: Situation,
  decide: (draft: Draft, state: RunState) => Ruling,
  retired: Verdict[] = [],
): Verdict[] {
  const state: RunState = { ...situation, promoted: [], lines: plannedLines(situation.contents) };
  function drop(notes: Draft[]): void {
    state.lines = state.lines.filter(({ note }) => !note || !notes.includes(note));
  }
  drop(retired.map(({ draft }) => draft));
  return drafts.map((draft) => {
    const ruling = decide(draft, state);
    if (ruling.action === "promote" && ruling.displaces) {
      drop(ruling.displaces);
      state.lines.push({ project: draft.projects[0], text: lineOf(draft) ?? "", note: draft });
    } else if (ruling.action === "promote") state.promoted.push({ draft, automatic: ruling.by !== "person" });
    return { ...ruling, draft };
  });
}

/** A verdict for every readable draft, in the order in which they are carried out. The lines that are `retired` leave first. */
export function planCuration(situation: Situation, retired: Verdict[] = []): Verdict[] {
  // A line that the person approved gets its room before the curator's own do.
  const isFirst = ({ handbook, status }: Draft): number => Number(!!handbook && status === "approved");
  const drafts = situation.contents.drafts.toSorted((a, b) => isFirst(b) - isFirst(a) || byConfidence(a, b));
  const merged = mergeTwins(drafts, situation);
  const rest = drafts.filter((draft) => !merged.some((verdict) => verdict.draft === draft));
  return [...retired, ...merged, ...decideEach(rest, situation, ruleOn, retired)];
}

/** The verdicts for drafts that a person approves, whatever they say of themselves. */
export function planApproval(drafts: Draft[], situation: Situation): Verdict[] {
  return decideEach(drafts, situation, approval);
}

function itemsOf(verdict: Verdict): PlanItem[] {
  const { draft, action, reason } = verdict;
  const displaced = (verdict.action === "promote" && verdict.displaces) || [];
  return [
    ...displaced.map(({ name }): PlanItem => ({ name, action: "retire", reason: displacedReason(draft) })),
    { name: draft.name, action, reason },
  ];
}

export function planItems(verdicts: Verdict[], { unreadable }: Contents): PlanItem[] {
  const broken = unreadable.filter(({ path }) => path.startsWith("drafts/"));
  return [
    ...verdicts.flatMap(itemsOf),
    ...broken.map(
      (fault): PlanItem => ({ name: stem(fault.path), action: "keep", reason: `cannot be read: ${faultText(fault)}` }),
    ),
  ];
}
