import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import type { SecretLintRuleContext, SecretLintSourceCode } from "@secretlint/types";
import { once } from "es-toolkit/function";
import { ALPHANUMERIC, hasRun } from "./runs.ts";
import type { Span } from "./span.ts";

/**
 * `filter-comments` would let input switch the others off, `gcp` reads files, and `aws` reports a wrong range.
 * The rest of these hide a whole URL where we hide only its password, or are covered for cut text too.
 */
const LEFT_OUT = /-(?:filter-comments|gcp|aws|basicauth|database-connection-string|privatekey)$/;

/** Each remaining rule looks for a long generated string, which most text lacks. */
const LONG_RUN = 14;
const NOT_A_WORD = /[A-Za-z]\d|\d[A-Za-z]|[a-z][A-Z]{2}|(?<![A-Za-z])[A-Za-z]{30}/;

let reported: Span[] = [];

// The rules are synchronous; only secretlint's runner is not. Of its context they use these two functions.
const context = {
  createTranslator: () => () => ({}),
  report: ({ range: [start, end] }: { range: [number, number] }): void => {
    reported.push({ kind: "token", start, end, evidence: "shape" });
  },
} as unknown as SecretLintRuleContext;

/** Most commands meet no such string, and then never load the library. */
const handlers = once(() =>
  rules.filter((rule) => !LEFT_OUT.test(rule.meta.id)).map((rule) => rule.create(context, {})),
);

export function secretlintSpans(text: string): Span[] {
  if (!hasRun(text, ALPHANUMERIC, LONG_RUN) || !NOT_A_WORD.test(text)) return [];
  reported = [];
  for (const handler of handlers()) handler.file?.({ content: text } as SecretLintSourceCode);
  return reported;
}
