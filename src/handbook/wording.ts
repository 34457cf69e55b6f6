// How the terminal and the site speak of a handbook's lines.
import type { Draft } from "../../vault-schema/contents.ts";
import type { HandbookSection } from "../../vault-schema/finding.ts";
import { counted } from "../text/wording.ts";

export function sectionTitle(section: HandbookSection): string {
  return section.replace(/^./, (letter) => letter.toUpperCase());
}

export function addedText({ archived }: Draft): string {
  const day = archived?.at ? ` on ${archived.at.slice(0, 10)}` : "";
  return `added by ${archived?.by === "person" ? "you" : "the curator"}${day}`;
}

/** What a line rests on. */
export function groundsOf(note: Draft | undefined): string {
  if (!note) return "typed or edited by you";
  const facts = [
    note.confidence !== undefined && `confidence ${note.confidence}`,
    note.occurrences > 0 && counted(note.occurrences, "session"),
    addedText(note),
  ];
  return facts.filter(Boolean).join(" · ");
}
