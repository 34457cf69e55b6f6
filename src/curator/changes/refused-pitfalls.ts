// Takes the mined pitfalls whose fix the person turned down out of findings, drafts and skills.
import type { List } from "mdast";
import { toString as plainText } from "mdast-util-to-string";
import { type Commit, write } from "../../../vault-schema/change.ts";
import type { Draft, Lesson, Skill } from "../../../vault-schema/contents.ts";
import { reseal } from "../../../vault-schema/draft.ts";
import type { Finding } from "../../../vault-schema/finding.ts";
import { serialize } from "../../../vault-schema/markdown.ts";
import { parseNote } from "../../../vault-schema/note.ts";
import { editNote } from "../../../vault-schema/note-edit.ts";
import { markdownOf, readPassages, roleOf } from "../../../vault-schema/passages.ts";
import { isMinedPitfall, procedureOf } from "../../procedure/index.ts";
import { type FixGist, isRefused } from "../refused-fixes.ts";
import { cutItems, itemsOf, sectionWith, withoutBlankEnd } from "./sections.ts";

/** As they are written. */
function refusedPitfalls(lesson: Pick<Lesson, "passages" | "projects">, refused: FixGist[]): string[] {
  return procedureOf(lesson)
    .fixes.filter((fix) => isMinedPitfall(fix) && isRefused(fix, lesson, refused))
    .flatMap(({ pitfall }) => pitfall?.markdown ?? []);
}

export function withoutRefusedPitfalls(finding: Finding, refused: FixGist[]): Finding {
  const at = finding.body.findIndex((node) => node.type === "heading" && roleOf(plainText(node)) === "pitfalls");
  if (at < 0 || refused.length === 0) return finding;
  const note = parseNote("pitfalls.md", `---\n---\n${serialize(finding.body.slice(at, at + 2))}`);
  const passages = readPassages(note);
  const dropped = refusedPitfalls({ passages, projects: finding.projects }, refused);
  const list = finding.body[at + 1] as List;
  const children = list.children.filter((_, index) => !dropped.includes(passages[index]?.markdown ?? ""));
  const body = children.length > 0 ? finding.body.with(at + 1, { ...list, children }) : finding.body.toSpliced(at, 2);
  return { ...finding, body };
}

/** The rejection is in `decisions/` already, so this commit writes no note there. */
export function dropRefusedPitfalls(lessons: (Draft | Skill)[], refused: FixGist[]): Commit {
  const changes = lessons.flatMap((lesson) => {
    const dropped = refusedPitfalls(lesson, refused);
    if (dropped.length === 0) return [];
    const note = parseNote(lesson.path, lesson.text);
    const section = sectionWith(note, "pitfalls");
    const items = itemsOf(section).filter((item) => dropped.includes(markdownOf(note, item)));
    if (!section || items.length === 0) return [];
    const text = withoutBlankEnd(editNote(note, {}, cutItems(note, section, items)));
    return write(lesson.path, lesson.kind === "draft" ? reseal(lesson.path, lesson.text, text) : text);
  });
  return { kind: "settle", summary: "drop the pitfalls whose fix you turned down", changes };
}
