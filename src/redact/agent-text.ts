// Text on its way to an agent, and back.
import { homedir } from "node:os";
import { UserError } from "../../vault-schema/user-error.ts";
import { grouped } from "../text/wording.ts";
import { redact, shortenPaths } from "./index.ts";

/** The specification advises 5,000 tokens for a skill, which this is many times over. */
export const MAX_TEXT_LENGTH = 100_000;

/** Plain line ends, and no secret, private address or home folder. */
export function cleaned(text: string): string {
  return shortenPaths(redact(text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n")), { home: homedir(), command: true });
}

export function countRedactions(text: string): number {
  return text.split("<redacted:").length - 1;
}

/** What each line, code span and word of a text looked like to the agent, where only one of them looked so. */
function masksOf(original: string): [masked: string, plain: string][] {
  const lines = original.split(/\r?\n/).filter((line) => cleaned(line) !== line);
  const pieces = lines.flatMap((line) => [line.trim(), ...(line.match(/`[^`]+`/g) ?? []), ...line.split(/\s+/)]);
  const pairs = [...new Set(pieces)].map((plain): [string, string] => [cleaned(plain), plain]);
  return pairs
    .filter(([masked]) => countRedactions(masked) > 0 && pairs.filter(([other]) => other === masked).length === 1)
    .sort(([a], [b]) => b.length - a.length);
}

/**
 * An agent's text, cleaned. A person may have put an address or a host into `original`, which the agent saw redacted;
 * where it repeats such a passage, theirs is put back.
 */
export function received(text: string, original = ""): string {
  if (text.length > MAX_TEXT_LENGTH) {
    throw new UserError(`the text is over ${grouped(MAX_TEXT_LENGTH)} characters; shorten or split it`);
  }
  return masksOf(original)
    .filter(([masked, plain]) => text.includes(masked) || text.includes(plain))
    .reduce((result, [masked, plain]) => result.split(masked).join(plain), cleaned(text));
}
