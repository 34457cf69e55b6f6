// Removes forgotten episodes and projects, and what was made from them alone.

import { parseDraft, projectNames, reseal } from "../../vault-schema/draft.ts";
import { readEvidence } from "../../vault-schema/evidence.ts";
import { attachmentsFolder } from "../../vault-schema/layout.ts";
import { ledgerId, ledgerProject, parseEpisode } from "../../vault-schema/ledger-entry.ts";
import { projectField } from "../../vault-schema/mined-draft.ts";
import { type Note, parseNote } from "../../vault-schema/note.ts";
import { editNote } from "../../vault-schema/note-edit.ts";
import { isDraftNote, isForgeRecord, isSkillNote } from "../../vault-schema/note-paths.ts";
import type { Tombstone } from "../../vault-schema/tombstone.ts";
import { ifReadable } from "../../vault-schema/user-error.ts";
import type { Eraser, FileText } from "../vault/eraser.ts";
import { isForgottenName, isOfForgottenProject } from "./episodes.ts";
import { lineEraser } from "./erase-lines.ts";

const ENTRY_PATH = /ledger\/[^\s)]+-([0-9a-f]{12})\.md/g;
const RUN_LINE = /^[-*+] +\[(?:\\.|[^\\\]\n])*\]\((?:\.\.\/)+ledger\/[^\s)]+-([0-9a-f]{12})\.md\).*(?:\r?\n|$)/gm;
const VALUES_LINE = /^- `<[^`]+>` was .*\n/gm;

function metadataOf(note: Note): Record<string, string> {
  return typeof note.data.metadata === "object" ? (note.data.metadata as Record<string, string>) : {};
}

function projectsOf(note: Note): string[] {
  const written = isSkillNote(note.path) ? metadataOf(note).project : note.data.project;
  return projectNames(
    String(written ?? "")
      .split(",")
      .filter((name) => name.trim()),
  );
}

/** The folder that holds a draft's or skill's other files. */
function ownerOf(path: string): string {
  if (isDraftNote(path)) return attachmentsFolder(path);
  return /^.*?\.files(?=\/)|^(?:skills|archive)\/[^/]+/.exec(path)?.[0] ?? "";
}

export function workEraser(tombstones: Tombstone[]): Eraser {
  const ids = new Set(tombstones.flatMap(({ episodes }) => episodes));
  const hasProjects = tombstones.some(({ projects }) => projects.length > 0);
  const isNamed = (name: string): boolean => isForgottenName(name, tombstones);
  /** For each folder of the ledger, whether all in it was of a forgotten project, as under a former name. */
  const wholly = new Map<string, boolean>();
  const isGoneProject = (name: string): boolean => wholly.get(name) === true || isNamed(name);
  /** For the folder and the name of each draft and skill, whether its last version was removed. */
  const [goneFolders, goneNames] = [new Map<string, boolean>(), new Map<string, boolean>()];
  let isAnyGone = false;

  function cites(text: string): boolean {
    return [...text.matchAll(ENTRY_PATH)].some(([, id = ""]) => ids.has(id));
  }

  function isMadeOfForgotten({ path, text }: FileText): boolean {
    const draft = isDraftNote(path) && cites(text) && ifReadable(() => parseDraft(path, text));
    return !!draft && !draft.edited.text && draft.runs.every((run) => ids.has(ledgerId(run.path) ?? ""));
  }

  /** Any of the values under Evidence may have come from the forgotten run. */
  function withoutRuns(note: Note, text: string): string {
    const { start = 0, end = 0 } = readEvidence(note) ?? {};
    const evidence = { start, end, text: note.source.slice(start, end).replace(VALUES_LINE, "") };
    return (cites(text) ? editNote(note, {}, [evidence]) : text)
      .replace(RUN_LINE, (line, id: string) => (ids.has(id) ? "" : line))
      .replace(ENTRY_PATH, (link, id: string) => (ids.has(id) ? "forgotten" : link));
  }

  function withProjects(note: Note, kept: string[]): string {
    const metadata = { ...metadataOf(note), project: kept.join(", ") };
    return editNote(note, isSkillNote(note.path) ? { metadata } : { project: projectField(kept) });
  }

  function rewriteNote(file: FileText, note: Note): FileText | undefined {
    const { path } = file;
    const [projects, name] = [projectsOf(note), String(note.data.name)];
    const kept = projects.filter((project) => !isGoneProject(project));
    const isOnlyTheirs = projects.length > 0 && kept.length === 0;
    if (isDraftNote(path) || isSkillNote(path)) {
      const isGone = isOnlyTheirs || isMadeOfForgotten(file);
      goneFolders.set(ownerOf(path), isGone);
      goneNames.set(name, isGone);
      isAnyGone ||= isGone;
      if (isGone) return undefined;
    } else if (path.startsWith("decisions/") && (isOnlyTheirs || goneNames.get(name))) return undefined;
    // A forge's reports quote its trigger, its skill and the project in which it ran, and cannot be taken apart.
    const isTainted = kept.length < projects.length || goneNames.get(name) || cites(file.text);
    if (isForgeRecord(path) && isTainted) return undefined;
    let text = withoutRuns(note, file.text);
    if (kept.length < projects.length) text = withProjects(parseNote(path, text), kept);
    return { path, text: text !== file.text && isDraftNote(path) ? reseal(path, file.text, text) : text };
  }

  const lines = lineEraser(
    (note) => note.projects.some(isGoneProject) || isMadeOfForgotten(note),
    (text) => hasProjects || cites(text),
  );
  return {
    goesByPath: (path) => !hasProjects && path.startsWith("ledger/"),
    survey({ path, text }) {
      lines.survey({ path, text });
      const [id, project] = [ledgerId(path), ledgerProject(path)];
      if (!hasProjects || !id || !project) return;
      const episode = ifReadable(() => parseEpisode(path, text));
      const isGone = isNamed(project) || (!!episode && isOfForgottenProject(episode, tombstones));
      if (isGone) ids.add(id);
      wholly.set(project, isGone && wholly.get(project) !== false);
    },
    rewrite(given) {
      const file = lines.rewrite(given);
      const { path, text } = file;
      if (path.startsWith("ledger/")) {
        return ids.has(ledgerId(path) ?? "") || isGoneProject(path.split("/")[1] ?? "") ? undefined : file;
      }
      // Until a draft has gone with the entries, only what cites one of them can change, and the rest is not parsed.
      if (!hasProjects && !isAnyGone && !cites(text)) return file;
      const isLesson = isDraftNote(path) || isSkillNote(path);
      if (!isLesson && goneFolders.get(ownerOf(path))) return undefined;
      const note = path.endsWith(".md") && ifReadable(() => parseNote(path, text));
      if (note) return rewriteNote(file, note);
      // A note that cannot be read is of whatever project its version before was.
      if (isLesson && goneFolders.get(ownerOf(path))) return undefined;
      return { path, text: text.replace(RUN_LINE, (line, id: string) => (ids.has(id) ? "" : line)) };
    },
    message: (text) =>
      text
        .replace(ENTRY_PATH, (link, id: string) => (ids.has(id) ? "ledger/forgotten" : link))
        .replace(/(?<=^|[\s/])[\p{L}\p{M}\p{N}-]+(?![\p{L}\p{M}\p{N}_:-])/gmu, (word) => {
          const isGone = goneNames.get(word) || (hasProjects && isGoneProject(word));
          return isGone ? "forgotten" : word;
        }),
  };
}
