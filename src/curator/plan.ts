import { byConfidence, type Contents, type Draft } from "../../vault-schema/contents.ts";
import { stem } from "../../vault-schema/layout.ts";
import { faultText } from "../../vault-schema/user-error.ts";
import { duplicateReason, mergeObstacle } from "./duplicates.ts";
import { waitingReason } from "./readiness.ts";
import { approval, type RunState, ruleOn } from "./rules.ts";
import type { PlanItem, Ruling, Situation, Verdict } from "./verdict.ts";

/** Folds each near-duplicate into the stronger draft. Those that a person has a say in stay apart. */
function mergeTwins(drafts: Draft[], situation: Situation): Verdict[] {
  const open = drafts.filter((draft) => draft.status === "draft" && !waitingReason(draft, situation));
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
): Verdict[] {
  const state: RunState = { ...situation, promoted: [] };
  return drafts.map((draft) => {
    const ruling = decide(draft, state);
    if (ruling.action === "promote") state.promoted.push({ draft, automatic: ruling.by !== "person" });
    return { ...ruling, draft };
  });
}

/** A verdict for every readable draft, in the order in which they are carried out. */
export function planCuration(situation: Situation): Verdict[] {
  const drafts = situation.contents.drafts.toSorted(byConfidence);
  const merged = mergeTwins(drafts, situation);
  const rest = drafts.filter((draft) => !merged.some((verdict) => verdict.draft === draft));
  return [...merged, ...decideEach(rest, situation, ruleOn)];
}

/** The verdicts for drafts that a person approves, whatever they say of themselves. */
export function planApproval(drafts: Draft[], situation: Situation): Verdict[] {
  return decideEach(drafts, situation, approval);
}

export function planItems(verdicts: Verdict[], { unreadable }: Contents): PlanItem[] {
  const broken = unreadable.filter(({ path }) => path.startsWith("drafts/"));
  return [
    ...verdicts.map(({ draft, action, reason }) => ({ name: draft.name, action, reason })),
    ...broken.map(
      (fault): PlanItem => ({ name: stem(fault.path), action: "keep", reason: `cannot be read: ${faultText(fault)}` }),
    ),
  ];
}
