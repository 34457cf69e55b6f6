// Findings become draft files: new ones are written, known ones follow their evidence, decided ones are left alone.

import { type Change, type Commit, type CommitMessage, write } from "../../../vault-schema/change.ts";
import type { Contents, Draft, Skill } from "../../../vault-schema/contents.ts";
import { parseDraft } from "../../../vault-schema/draft.ts";
import type { Finding } from "../../../vault-schema/finding.ts";
import { draftPath, stem } from "../../../vault-schema/layout.ts";
import { writeMinedDraft } from "../../../vault-schema/mined-draft.ts";
import { timestamp } from "../../../vault-schema/time.ts";
import { matchFindings } from "../matching.ts";
import { freePlaces, type Places } from "../places.ts";
import type { FixGist } from "../refused-fixes.ts";
import { archiveDraft, reviveDraft } from "./archive.ts";
import { followLines } from "./follow-lines.ts";
import { openHandbooks } from "./handbooks.ts";
import { ifChanged, isUntouched, refreshedText, type UnlessCurrent } from "./refresh.ts";
import { withoutRefusedPitfalls } from "./refused-pitfalls.ts";

export interface DraftingInput {
  findings: Finding[];
  contents: Contents;
  /** Rejected drafts that a person has since cleared out of the archive. */
  cleared: Draft[];
  refused: FixGist[];
  /** The projects that were mined. */
  projects: string[];
  /** While the curator is paused, no line leaves a handbook. */
  isPaused?: boolean;
  now: number;
}

/** Names of drafts, by what the scan did with them. */
export type Drafted = Record<"written" | "updated" | "revived" | "superseded", string[]>;

function isRevived({ archived, occurrences }: Draft, finding: Finding): boolean {
  if (archived?.by !== "curator") return false;
  if (archived.cause === "superseded") return true;
  return (archived.cause === "weak" || archived.cause === "expired") && finding.occurrences > occurrences;
}

function revive(finding: Finding, draft: Draft, related: string[], places: Places, now: number): Change[] {
  return reviveDraft(draft, now, places).map((change) => {
    if (change.kind !== "write") return change;
    return write(change.path, refreshedText(finding, parseDraft(change.path, String(change.content)), related, now));
  });
}

/** A new draft takes no name that a skill, or a draft in the archive, might want back. */
function nameFindings(
  findings: Finding[],
  matches: Map<Finding, Draft | Skill>,
  contents: Contents,
): Map<string, string> {
  const inUse = [...contents.drafts, ...contents.skills, ...contents.archive].map(({ name }) => `drafts/${name}`);
  const places = freePlaces(contents, inUse);
  return new Map(
    findings.map((finding) => [
      finding.id,
      matches.get(finding)?.name ?? places("drafts", finding.name, finding.projects[0]),
    ]),
  );
}

function summarize(drafted: Drafted): CommitMessage {
  const groups = Object.entries(drafted).filter(([, names]) => names.length > 0);
  return {
    kind: "scan",
    summary: `drafts, ${groups.map(([what, names]) => `${names.length} ${what}`).join(", ")}`,
    body: groups.flatMap(([what, names]) => names.map((name) => `${what} ${name}`)).join("\n"),
  };
}

export interface DraftingPlan {
  commit: Commit;
  drafted: Drafted;
  /** What follows for the lines of the handbooks. */
  lineCommits: Commit[];
  /** The mined skills that no finding matches. */
  unfound: Skill[];
}

export function planDrafts(
  input: DraftingInput,
  unlessCurrent: UnlessCurrent = (_finding, _note, _question, find) => find(),
): DraftingPlan {
  const { contents, cleared, projects, now } = input;
  const findings = input.findings
    .map((finding) => withoutRefusedPitfalls(finding, input.refused))
    .filter(
      ({ id, name }) => !contents.unreadable.some((note) => note.id === id || (!note.id && stem(note.path) === name)),
    );
  const matches = matchFindings(findings, [...contents.drafts, ...contents.skills, ...contents.archive, ...cleared]);
  const names = nameFindings(findings, matches, contents);
  const places = freePlaces(contents);
  const drafted: Drafted = { written: [], updated: [], revived: [], superseded: [] };
  const changes: Change[] = [];
  function record(what: keyof Drafted, name: string, made: Change[]): void {
    drafted[what].push(name);
    changes.push(...made);
  }

  const isCleared = (finding: Finding): boolean => cleared.some((draft) => draft === matches.get(finding));
  const isOffered = (finding: Finding): boolean => !matches.get(finding)?.archived && !isCleared(finding);
  for (const finding of findings.filter((one) => !isCleared(one))) {
    const [known, name = finding.name] = [matches.get(finding), names.get(finding.id)];
    const related = findings.flatMap((other) =>
      finding.related.includes(other.id) && isOffered(other) ? (names.get(other.id) ?? []) : [],
    );
    const question = `text beside ${related}`;
    if (!known) {
      const text = writeMinedDraft(finding, { id: finding.id, name, generatedAt: timestamp(now) }, related);
      // It is current as it is written.
      unlessCurrent(finding, { path: draftPath(name), text }, question, () => false);
      record("written", name, [write(draftPath(name), text)]);
    } else if (known.kind === "draft" && !known.archived) {
      const refresh = (): string | false => ifChanged(known, refreshedText(finding, known, related, now));
      const text = unlessCurrent(finding, known, question, refresh);
      if (text) record("updated", name, [write(known.path, text)]);
    } else if (known.kind === "draft" && isRevived(known, finding)) {
      record("revived", name, revive(finding, known, related, places, now));
    }
  }

  const found = new Set(matches.values());
  const grounds = { by: "curator", reason: "it is no longer among the best patterns of its project", now } as const;
  const isUnfound = (lesson: Draft | Skill): boolean =>
    lesson.origin === "mined" && lesson.projects.some((project) => projects.includes(project)) && !found.has(lesson);
  for (const draft of contents.drafts.filter(isUnfound).filter(isUntouched))
    record("superseded", draft.name, archiveDraft(draft, "superseded", grounds, places));
  const lineCommits = followLines(openHandbooks(contents, places), {
    findings: new Map([...matches].map(([finding, lesson]) => [lesson, finding])),
    projects: input.isPaused ? [] : projects,
    now,
    unlessCurrent,
  });
  const unfound = input.isPaused ? [] : contents.skills.filter(isUnfound);
  return { commit: { ...summarize(drafted), changes }, drafted, lineCommits, unfound };
}
