// The curator's rules, in order. The first that fits decides. A draft that cannot be read never gets here.

import { appliesTo, type Draft, isRetirement, type Lesson } from "../../vault-schema/contents.ts";
import { firstDoubtIn } from "../../vault-schema/evidence.ts";
import { daysSince } from "../../vault-schema/time.ts";
import { isHandbook } from "../handbook/read.ts";
import { counted } from "../text/wording.ts";
import { duplicateReason, mergeObstacle } from "./duplicates.ts";
import {
  asLine,
  canBeSkill,
  closedHandbook,
  dismissedBefore,
  fullReason,
  malformed,
  namesWhatIsGone,
  obstacleTo,
  saidAlready,
} from "./lines/rules.ts";
import { objectionTo } from "./objections.ts";
import { lastActive, shortfall, waitingReason } from "./readiness.ts";
import type { Ruling, RunState } from "./verdict.ts";

type Rule = (draft: Draft, state: RunState) => Ruling | undefined;

interface Twin {
  skill: Lesson;
  why: string;
  ours: boolean;
}

function findTwin(draft: Draft, { contents, installed, promoted, settings }: RunState): Twin | undefined {
  const candidates = [
    ...contents.skills
      .filter((skill) => !isHandbook(skill))
      .map((skill) => ({ skill, ours: skill.ours && skill.origin !== "imported" })),
    ...promoted.map(({ draft: skill }) => ({ skill, ours: true })),
    ...installed.map((skill) => ({ skill, ours: false })),
  ];
  const twins = candidates.flatMap(({ skill, ours }): Twin[] => {
    const why = duplicateReason(draft, skill, settings.curator.duplicate_keywords);
    return why ? [{ skill, why, ours }] : [];
  });
  return twins.find(({ skill }) => skill.name === draft.name) ?? twins[0];
}

function rejected(draft: Draft): Ruling | undefined {
  if (draft.status !== "rejected") return undefined;
  return { action: "archive", cause: "rejected", by: "person", reason: "you dismissed it" };
}

/** Nothing if it does not fit, and can be a skill instead. */
function approvedLine(draft: Draft, state: RunState): Ruling | undefined {
  const obstacle = obstacleTo(draft, state.contents);
  if (obstacle) return { action: "hold", reason: obstacle };
  const added = asLine(draft, state, { action: "promote", by: "person", reason: "you promoted it" });
  if (added || canBeSkill(draft)) return added;
  return { action: "hold", reason: fullReason(draft, "person") };
}

/** What a person's approval does with a draft. */
export function approval(draft: Draft, state: RunState): Ruling {
  const line = draft.handbook && !draft.revises ? approvedLine(draft, state) : undefined;
  if (line) return line;
  const revised = state.contents.skills.find(({ name }) => name === draft.revises);
  if (isRetirement(draft)) {
    if (revised) return { action: "merge", into: revised, by: "person", reason: "you agreed to archive it" };
    return { action: "archive", cause: "superseded", by: "person", reason: `${draft.revises} is gone already` };
  }
  if (revised)
    return { action: "merge", into: revised, by: "person", reason: `you promoted this text for ${revised.name}` };
  // An imported skill stays whole, whatever it resembles.
  const twin = draft.origin === "imported" ? undefined : findTwin(draft, state);
  if (!twin?.ours) return { action: "promote", by: "person", reason: "you promoted it" };
  const reason = `you promoted it, and it duplicates the skill ${twin.skill.name} (${twin.why})`;
  return { action: "merge", into: twin.skill, by: "person", reason };
}

function approved(draft: Draft, state: RunState): Ruling | undefined {
  return draft.status === "approved" ? approval(draft, state) : undefined;
}

function waiting(draft: Draft, state: RunState): Ruling | undefined {
  const reason = waitingReason(draft, state);
  return reason ? { action: "hold", reason: `waits for you: ${reason}` } : undefined;
}

function duplicate(draft: Draft, state: RunState): Ruling | undefined {
  const twin = findTwin(draft, state);
  if (!twin) return undefined;
  const reason = `duplicates the skill ${twin.skill.name} (${twin.why})`;
  if (!twin.ours)
    return { action: "archive", cause: "duplicate", reason: `${reason}, which is not Wellworn's to change` };
  const obstacle = mergeObstacle(draft, twin.skill, state.refused);
  if (obstacle) return { action: "hold", reason: `${reason}, but merging would ${obstacle}` };
  return { action: "merge", into: twin.skill, reason };
}

function needsApproval(draft: Draft, { settings, refused }: RunState): Ruling | undefined {
  if (shortfall(draft, settings)) return undefined;
  const objection = objectionTo(draft, refused);
  if (objection) return { action: "hold", reason: `ready, but ${objection.text}`, isRisky: objection.isRisk };
  return settings.promotion === "ask" ? { action: "hold", reason: "ready, and promotion is set to ask" } : undefined;
}

/** With no project, only what applies everywhere is counted. */
function lackOfRoom(project: string | undefined, state: RunState): string | undefined {
  const { max_promotions, promotion_days, max_skills } = state.settings.curator;
  const count = (scoped: Pick<Lesson, "projects">[]): number => scoped.filter((one) => appliesTo(one, project)).length;
  // One that a wrong clock dated far ahead must not take up room until then.
  const recent = state.decisions.filter(
    ({ action, by, at }) =>
      action === "promote" && by === "curator" && Math.abs(daysSince(at, state.now)) < promotion_days,
  );
  const promotions = count([
    ...recent,
    ...state.promoted.flatMap(({ draft, automatic }) => (automatic ? [draft] : [])),
  ]);
  const hot = state.contents.skills.filter((skill) => skill.ours && skill.tier === "hot" && !isHandbook(skill));
  const visible = count([...hot, ...state.promoted.map(({ draft }) => draft)]);
  const where = project ?? "the vault";
  if (promotions >= max_promotions)
    return `${where} has had ${promotions} automatic promotions in ${promotion_days} days`;
  return visible >= max_skills ? `${where} has ${visible} of Wellworn's skills already` : undefined;
}

function noRoom(draft: Draft, state: RunState): Ruling | undefined {
  if (shortfall(draft, state.settings)) return undefined;
  const projects = draft.projects.length > 0 ? draft.projects : [undefined];
  const lack = projects.map((project) => lackOfRoom(project, state)).find(Boolean);
  return lack ? { action: "keep", queued: true, reason: `ready, but ${lack}` } : undefined;
}

function weakOrOld(draft: Draft, { settings, history, now }: RunState): Ruling | undefined {
  const { archive_confidence, archive_days } = settings.curator;
  if ((draft.confidence ?? 0) < archive_confidence) {
    return {
      action: "archive",
      cause: "weak",
      reason: `confidence ${draft.confidence} is under ${archive_confidence}`,
    };
  }
  const since = lastActive(draft, history);
  const isQueued = draft.queuedAt !== undefined && !shortfall(draft, settings);
  if (!since || isQueued || daysSince(since, now) <= archive_days) return undefined;
  return {
    action: "archive",
    cause: "expired",
    reason: `no new evidence for ${Math.floor(daysSince(since, now))} days`,
  };
}

function ready(draft: Draft, { settings }: RunState): Ruling | undefined {
  if (shortfall(draft, settings)) return undefined;
  const seen = draft.occurrences > 0 ? `, seen in ${counted(draft.occurrences, "session")}` : "";
  return { action: "promote", reason: `confidence ${draft.confidence}${seen}, nothing risky` };
}

const FOR_SKILLS: Rule[] = [duplicate, needsApproval, noRoom, weakOrOld, ready];

/** A line is outside the quota and the count of skills. Only the size of its handbook limits it. */
function readyLine(draft: Draft, state: RunState): Ruling | undefined {
  const ruling = ready(draft, state);
  const added = ruling && asLine(draft, state, ruling);
  if (!ruling || added) return added;
  if (!canBeSkill(draft)) return { action: "keep", queued: true, reason: `ready, but ${fullReason(draft)}` };
  const asSkill = firstRuling(FOR_SKILLS, draft, state);
  return { ...asSkill, reason: `${asSkill.reason}; ${fullReason(draft)}` };
}

/** One that names what is gone ages like any other. */
function goneLine(draft: Draft, state: RunState): Ruling | undefined {
  const kept = namesWhatIsGone(draft, state);
  return kept && (weakOrOld(draft, state) ?? kept);
}

const FOR_LINES: Rule[] = [
  malformed,
  closedHandbook,
  dismissedBefore,
  saidAlready,
  goneLine,
  needsApproval,
  weakOrOld,
  readyLine,
];

function firstRuling(rules: Rule[], draft: Draft, state: RunState): Ruling {
  for (const rule of rules) {
    const ruling = rule(draft, state);
    if (ruling) return ruling;
  }
  const doubt = draft.edited.confidence ? undefined : firstDoubtIn(draft.text);
  return { action: "keep", reason: `not ready: ${doubt ?? shortfall(draft, state.settings)}` };
}

export function ruleOn(draft: Draft, state: RunState): Ruling {
  return firstRuling([rejected, approved, waiting, ...(draft.handbook ? FOR_LINES : FOR_SKILLS)], draft, state);
}
