// The lines of a handbook that name what is gone from their project.
import type { Contents, Lesson } from "../../../vault-schema/contents.ts";
import { asAdvice } from "../../curator/lines/judged.ts";
import { type Handbook, lineText, liveNotes } from "../../handbook/read.ts";
import type { Vault } from "../../vault/vault.ts";
import { type Examine, examiner } from "./examine.ts";

function missingFor(lesson: Pick<Lesson, "passages" | "projects">, examine: Examine): string | undefined {
  const { state, reasons } = examine({ ...lesson, folder: "", requires: [], platforms: [] });
  return state === "stale" ? reasons.join("; ") : undefined;
}

/**
 * Gives the function that finds them, by the path of a line's draft or note. Only the checkout counts: a program that
 * one machine lacks is no reason to take a line from the others.
 */
export async function goneFinder(vault: Vault): Promise<(contents: Contents) => Map<string, string>> {
  const examine = await examiner(vault, { checkoutsOnly: true });
  return (contents) => {
    const lines = [...contents.drafts.filter(({ handbook }) => handbook), ...liveNotes(contents)];
    return new Map(
      lines.flatMap((line): [string, string][] => {
        const missing = missingFor(line, examine);
        return missing ? [[line.path, missing]] : [];
      }),
    );
  };
}

/** A trap that a person typed quotes the wrong form too, so of their lines only the commands are looked at. */
export function staleLines({ skill, lines }: Handbook, examine: Examine): { line: number; reason: string }[] {
  return lines.flatMap(({ section, text, fileLine, note }) => {
    const typed = skill.passages.filter(({ markdown }) => section === "commands" && lineText(markdown) === text);
    const reason = missingFor({ passages: note?.passages ?? typed.map(asAdvice), projects: skill.projects }, examine);
    return reason ? { line: fileLine, reason } : [];
  });
}
