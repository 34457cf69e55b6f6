// What is kept of an MCP call's arguments: every name, and the values that are short.
import { cleanArgument, cleanName } from "./clean.ts";

/** No tool declares more. A call that has them uses names as data. */
const MAX_ARGUMENTS = 40;

export function argumentsOf(input: unknown, root: string, keepsValues: boolean): Record<string, string> | undefined {
  if (typeof input !== "object" || input === null || Array.isArray(input)) return undefined;
  const kept = Object.entries(input)
    .slice(0, MAX_ARGUMENTS)
    .map(([name, value]) => [cleanName(name), keepsValues ? cleanArgument(name, value, root) : ""])
    .filter(([name]) => name !== "");
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}
