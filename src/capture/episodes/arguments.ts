// What is kept of an MCP call's arguments: every name, and the values that are short.
import { ledgerId } from "../../../vault-schema/ledger-entry.ts";
import { mayHoldPassword, namesSecret } from "../../redact/index.ts";
import { wordsOf } from "../../steps/verbs.ts";
import { textIn } from "../../text/text-in.ts";
import { cleanArgument, cleanName } from "./clean.ts";

/** No tool declares more. A call that has them uses names as data. */
const MAX_ARGUMENTS = 40;
/** A longer text is content, and no field's label. */
const LONGEST_LABEL = 100;
const ENTERS_TEXT = new Set(["type", "fill", "input", "keys", "paste"]);

/** What is typed into a page or a terminal may be a password, and so may any value beside the name of one. */
function mayEnterSecret(tool: string, input: Record<string, unknown>): boolean {
  const verbs = [tool, textIn(input.action)].flatMap(wordsOf);
  const lines = textIn(input).split("\n");
  return (
    verbs.some((verb) => ENTERS_TEXT.has(verb)) ||
    lines.some((line) => line.length <= LONGEST_LABEL && namesSecret(line))
  );
}

export function argumentsOf(
  tool: string,
  input: unknown,
  root: string,
  keepsValues: boolean,
): Record<string, string> | undefined {
  if (typeof input !== "object" || input === null || Array.isArray(input)) return undefined;
  const isSafe = keepsValues && !mayEnterSecret(tool, { ...input });
  function kept(name: string, value: unknown): string {
    // A ledger entry's path is too long to keep, and its id says as much.
    const entry = typeof value === "string" && value.startsWith("ledger/") && ledgerId(value);
    const text = isSafe ? cleanArgument(name, entry || value, root) : "";
    return mayHoldPassword(text) ? "" : text;
  }
  const entries = Object.entries(input)
    .slice(0, MAX_ARGUMENTS)
    .map(([name, value]) => [cleanName(name), kept(name, value)])
    .filter(([name]) => name !== "");
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}
