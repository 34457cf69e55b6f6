import { stripControl } from "./control.ts";
import { credentials, joinSpans, searchable } from "./credentials.ts";
import type { SecretKind, Span } from "./span.ts";
import { isExample, looksLikeCredential } from "./values.ts";

export interface FoundSecret {
  kind: SecretKind;
  /** From 1. */
  line: number;
}

/** A false alarm stops a person's work, so this asks for more proof than redaction does. */
function isConvincing(text: string, { kind, start, end, evidence }: Span): boolean {
  const value = text.slice(start, end);
  if (evidence === "guess" || (kind !== "private-key" && isExample(value))) return false;
  if (evidence === "shape") return !/^(?:\.\.\.|…)/.test(text.slice(end, end + 3));
  return (
    value.length >= 6 &&
    !/[\s<]/.test(value.slice(0, 200)) &&
    looksLikeCredential(value.slice(0, 200), kind === "password")
  );
}

/** The credentials in a note that a person wrote. Addresses and hosts are theirs to include. */
export function findSecrets(note: string): FoundSecret[] {
  const text = searchable(stripControl(note));
  let line = 1;
  let position = 0;
  return joinSpans(credentials(text).filter((span) => isConvincing(text, span))).map(({ kind, start }) => {
    line += text.slice(position, start).split("\n").length - 1;
    position = start;
    return { kind, line };
  });
}
