// The lines of the handbooks follow what mining finds.
import { type Change, type Commit, write } from "../../../vault-schema/change.ts";
import type { Draft, Lesson } from "../../../vault-schema/contents.ts";
import { parseDraft } from "../../../vault-schema/draft.ts";
import type { Finding } from "../../../vault-schema/finding.ts";
import { withRole } from "../../../vault-schema/passages.ts";
import { lineOf } from "../../handbook/read.ts";
import { isCuratorsOwn } from "../lines/room.ts";
import { archiveFields, moveDraft } from "./archive.ts";
import { decisionCommit, type Grounds } from "./decision.ts";
import { type Handbooks, removeLine, retirement } from "./handbooks.ts";
import { ifChanged, refreshedText, type UnlessCurrent, withEvidenceOf } from "./refresh.ts";

export interface Mined {
  /** By the draft, skill or note that each has become. */
  findings: Map<Lesson, Finding>;
  /** The projects whose lines may leave. */
  projects: string[];
  now: number;
  unlessCurrent: UnlessCurrent;
}

function quotedIn(draft: Draft): string {
  return JSON.stringify(withRole(draft, "line").flatMap(({ code }) => code));
}

/** Other words for the same commands are no reason to change a line that agents have been told. */
function hasNewForm(note: Draft, finding: Finding, now: number): boolean {
  return quotedIn(parseDraft(note.path, refreshedText(finding, note, [], now))) !== quotedIn(note);
}

/** The new form is a draft, so that it is judged before it goes out. */
function redraft(note: Draft, finding: Finding, grounds: Grounds, handbooks: Handbooks): Commit {
  const changes = removeLine(note, undefined, grounds, handbooks).map((change) => {
    if (change.kind !== "write" || !change.path.startsWith("drafts/")) return change;
    return write(change.path, refreshedText(finding, parseDraft(change.path, String(change.content)), [], grounds.now));
  });
  return decisionCommit("retire", note, grounds, changes);
}

/** The notes' new evidence, and a decision for each of the curator's lines that history no longer bears out. */
export function followLines(handbooks: Handbooks, mined: Mined): Commit[] {
  const [changes, decisions, { notes }]: [Change[], Commit[], Handbooks] = [[], [], handbooks];
  for (const note of notes) {
    const finding = mined.findings.get(note);
    const mayLeave = isCuratorsOwn(note) && note.projects.some((project) => mined.projects.includes(project));
    const grounds = (reason: string): Grounds => ({ by: "curator", reason, now: mined.now + decisions.length });
    // Two projects that were joined may each have had a note for one line.
    const isTwin = (other: Draft): boolean =>
      mined.findings.has(other) && lineOf(other) === lineOf(note) && other.projects[0] === note.projects[0];
    if (finding && mayLeave && mined.unlessCurrent(finding, note, "form", () => hasNewForm(note, finding, mined.now))) {
      decisions.push(redraft(note, finding, grounds("later sessions do it another way"), handbooks));
    } else if (finding) {
      const text = mined.unlessCurrent(finding, note, "evidence", () =>
        ifChanged(note, withEvidenceOf(finding, note, mined.now)),
      );
      if (text) changes.push(write(note.path, text));
    } else if (mayLeave && notes.some(isTwin)) {
      changes.push(...moveDraft(note, note.path, archiveFields("merged", grounds("another note has its line"))));
    } else if (mayLeave) {
      decisions.push(retirement(note, "superseded", grounds("history no longer bears it out"), handbooks));
    }
  }
  return [{ kind: "scan", summary: "evidence of handbook lines", changes }, ...decisions];
}
