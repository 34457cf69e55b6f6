export type SecretKind = "token" | "password" | "secret" | "key" | "private-key" | "jwt" | "cookie" | "email" | "host";

/** A stretch of text to hide. */
export interface Span {
  kind: SecretKind;
  start: number;
  end: number;
  /**
   * `shape`: only a credential looks like this. `context`: its surroundings say so. `guess`: it is redacted, but stops no
   * note. A new rule must be a guess, or a note that an earlier release accepted could no longer be read.
   */
  evidence: "shape" | "context" | "guess";
}

export interface PatternRule {
  kind: SecretKind;
  /** With the flags `dg`. The group that matched is the secret, or the whole match if it has none. */
  pattern: RegExp;
  /** A quicker test, which every text that `pattern` matches passes. */
  hint?: RegExp;
  accept?: (value: string, match: RegExpExecArray) => boolean;
}

export function spansOf(text: string, rules: PatternRule[], evidence: Span["evidence"]): Span[] {
  const spans: Span[] = [];
  for (const { kind, pattern, hint, accept } of rules) {
    if (hint && !hint.test(text)) continue;
    pattern.lastIndex = 0;
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      const [start, end] = match.indices?.[1] ?? match.indices?.[2] ?? [match.index, pattern.lastIndex];
      if (!accept || accept(text.slice(start, end), match)) spans.push({ kind, start, end, evidence });
    }
  }
  return spans;
}
