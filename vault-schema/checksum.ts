// How a mined draft shows whether a person has touched it, from the file alone.
import { shortHash } from "./short-hash.ts";

/** Fields that Wellworn itself changes on any draft, and that the checksum therefore leaves out. */
export const COUNTER_FIELDS = [
  "confidence",
  "occurrences",
  "generated_at",
  "updated_at",
  "queued_at",
  "mined_confidence",
  "checksum",
  "archived_as",
  "archived_at",
  "archived_by",
  "archived_reason",
] as const;

/** Blind to what editors do on saving: trailing spaces and blank lines. */
export function digest(text: string): string {
  const lines = text.split("\n").flatMap((line) => line.trimEnd() || []);
  return shortHash(lines.join("\n"), 8);
}
