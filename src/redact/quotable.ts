import { mayHoldPassword, namesSecret } from "./call-values.ts";

/** Whether a sentence from the ledger may be copied into a draft: it has no secret, and nothing that may be one. */
export function isQuotable(text: string): boolean {
  return (
    !text.includes("<redacted") && !mayHoldPassword(text.replace(/[.!?]+(?=\s|$)|[()`]/g, " ")) && !namesSecret(text)
  );
}
