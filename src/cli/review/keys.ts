import { readKey } from "../ask.ts";
import { type Span, screenWidth } from "../terminal.ts";

/** Whoever thinks "approve" or "reject", as a draft's `status` has it, finds a key too. */
const SYNONYMS: Record<string, string> = { a: "p", r: "d" };

/** One of `keys`, among which are `p` to promote and `d` to dismiss. */
export async function readDecisionKey(keys: string[], ...prompt: Span[]): Promise<string | undefined> {
  const key = await readKey([...keys, ...Object.keys(SYNONYMS)], ...prompt);
  return key && (SYNONYMS[key] ?? key);
}

/** On one row if they fit with the typed key, or else on two. */
export function keyRows(labels: string[]): string[] {
  const half = Math.ceil(labels.length / 2);
  const fits = `${labels.join("  ")}  p`.length <= screenWidth();
  return (fits ? [labels] : [labels.slice(0, half), labels.slice(half)]).map((row) => row.join("  "));
}
